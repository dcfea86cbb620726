"""Paints a picture's shapes on an ipycanvas."""

import threading
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from ipycanvas import Canvas, MultiCanvas
from ipycanvas.canvas import _CANVAS_MANAGER, COMMANDS, _CanvasManager

from muppetnb.engine.art.shapes import Circle, Layer, Line, Picture, Polygon, Rect, Shape, Text
from muppetnb.language import bidi
from muppetnb.scope import current_scope
from muppetnb.widgets.bare import DisplayLayout
from muppetnb.widgets.clock import later
from muppetnb.widgets.panel import in_click
from muppetnb.widgets.parts import styled

SHARPNESS = 2  # canvas pixels for each picture unit; CSS scales it back down
FONT = '"Trebuchet MS", "DejaVu Sans", sans-serif'
SECONDS_TO_DRAIN = 3

_one_batch_at_a_time = threading.Lock()  # a page's canvases share one queue of commands
_backdrops = deque[tuple[Layer, list[Any], list[Any]]](maxlen=8)
"""The latest back layers, each with its commands and their buffers."""


class Painter(MultiCanvas):
    """One canvas layer for each layer of the picture. Only the layers that changed are painted again."""

    def __init__(self, picture: Picture) -> None:
        scope = current_scope()
        manager = scope.own(_CanvasManager, _CanvasManager) if scope.is_served else _CANVAS_MANAGER
        shared = {"width": picture.width * SHARPNESS, "height": picture.height * SHARPNESS}
        shared["_canvas_manager"] = manager
        layers = [Canvas(layout=DisplayLayout(), **shared) for _ in picture.layers]
        # MultiCanvas's own constructor would give its layers the process's manager, and not this page's.
        super(MultiCanvas, self).__init__(_canvases=layers, **shared)
        self.on_msg(self[-1]._handle_frontend_event)
        styled(self, "board")
        self.picture = picture
        self._clicked: Callable[[float, float], object] = lambda x, y: None
        self.on_mouse_down(lambda x, y: self._clicked(x / SHARPNESS, y / SHARPNESS))
        self.repaint()

    def on_click(self, callback: Callable[[float, float], object]) -> None:
        """Set what a click calls. It gets the place in picture units."""
        self._clicked = callback

    def click(self, across: float, down: float) -> None:
        """Click at a place given in fractions of the width and the height."""
        self._clicked(across * self.picture.width, down * self.picture.height)

    def paint(self, picture: Picture) -> None:
        before, self.picture = self.picture, picture
        if picture[:2] != before[:2]:
            self.width, self.height = picture.width * SHARPNESS, picture.height * SHARPNESS
            self.repaint()
        else:
            changed = {i: layer for i, layer in enumerate(picture.layers) if layer != before.layers[i]}
            self._paint_layers(changed, page_may_be_new=not in_click())

    def repaint(self) -> None:
        """Paint everything, as a browser that has just connected has nothing."""
        self._paint_layers(dict(enumerate(self.picture.layers)), page_may_be_new=True)

    def close(self) -> None:
        super().close()
        # A command for a layer that is already closed would stop every canvas on the page.
        if not later(SECONDS_TO_DRAIN, self._close_layers):
            self._close_layers()

    def _close_layers(self) -> None:
        for layer in self._canvases:
            layer.layout.close()
            layer.close()

    def _paint_layers(self, layers: dict[int, Layer], page_may_be_new: bool) -> None:
        with _one_batch_at_a_time, _batched(self._canvas_manager):
            # ipycanvas names a canvas only when it changes, but a reloaded page has forgotten the last one.
            # Naming it costs the browser a redraw, which a page that has just sent a click can be spared.
            if page_may_be_new:
                self._canvas_manager._current_canvas = None
            for index, layer in layers.items():
                brush = _Brush(self[index])
                (brush.draw_all if index else brush.draw_backdrop)(layer)


@contextmanager
def _batched(manager: _CanvasManager) -> Iterator[None]:
    """What `hold_canvas` does, for any manager."""
    was_batching, manager._caching = manager._caching, True
    try:
        yield
    finally:
        manager.flush()
        manager._caching = was_batching


class _Brush:
    """Clears one layer and draws on it, sending each setting only when it changes."""

    def __init__(self, canvas: Canvas) -> None:
        self._canvas = canvas
        self._settings: dict[str, object] = {}
        canvas.set_transform(SHARPNESS, 0, 0, SHARPNESS, 0, 0)
        canvas.clear()
        self._set(line_cap="round", line_join="round", text_baseline="middle")

    def draw_all(self, layer: Layer) -> None:
        for shape in layer:
            self.draw(shape)

    def draw_backdrop(self, layer: Layer) -> None:
        """It has most of a board's shapes, and a whole class opens the same one."""
        manager = self._canvas._canvas_manager
        commands, buffers = manager._commands_cache, manager._buffers_cache
        if known := next((each for each in _backdrops if each[0] is layer), None):
            commands += known[1]
            buffers += known[2]
        else:
            first_command, first_buffer = len(commands), len(buffers)
            self.draw_all(layer)
            _backdrops.append((layer, commands[first_command:], buffers[first_buffer:]))

    def draw(self, shape: Shape) -> None:
        canvas = self._canvas
        match shape:
            case Text(x, y, text, size, fill, bold, align, max_width):
                self._set(fill_style=fill, text_align=align, font=f"{'bold ' * bold}{size:.1f}px {FONT}")
                words = bidi.as_a_line(bidi.maths_isolated(text)) if bidi.is_right_to_left() else text
                canvas.fill_text(words, x, y, max_width)
            case Line(points, stroke, line):
                self._set(stroke_style=stroke, line_width=line)
                canvas.stroke_lines(list(points))
            case Polygon(points):
                self._fill_and_stroke(shape, canvas.fill_polygon, canvas.stroke_polygon, list(points))
            case Circle(x, y, radius):
                self._fill_and_stroke(shape, canvas.fill_circle, canvas.stroke_circle, x, y, max(radius, 0))
            case Rect(x, y, width, height, radius=0):
                self._fill_and_stroke(shape, canvas.fill_rect, canvas.stroke_rect, x, y, width, height)
            case Rect():
                self._trace_rounded(shape)
                self._fill_and_stroke(shape, canvas.fill, canvas.stroke)

    def _fill_and_stroke(
        self,
        shape: Rect | Circle | Polygon,
        fill: Callable[..., None],
        stroke: Callable[..., None],
        *where: object,
    ) -> None:
        if shape.fill:
            self._set(fill_style=shape.fill)
            fill(*where)
        if shape.stroke:
            self._set(stroke_style=shape.stroke, line_width=shape.line)
            stroke(*where)

    def _trace_rounded(self, rect: Rect) -> None:
        left, top, right, bottom = rect.x, rect.y, rect.x + rect.width, rect.y + rect.height
        radius = max(0, min(rect.radius, rect.width / 2, rect.height / 2))
        corners = [(right, top), (right, bottom), (left, bottom), (left, top)]
        self._canvas.begin_path()
        self._canvas.move_to(left + radius, top)
        for corner, onward in zip(corners, corners[1:] + corners[:1], strict=True):
            self._canvas.arc_to(*corner, *onward, radius)
        self._canvas.close_path()

    def _set(self, **settings: object) -> None:
        """As setting the canvas's attributes does, without checking each colour, which is half the work."""
        canvas = self._canvas
        for name, value in settings.items():
            if self._settings.get(name) != value:
                self._settings[name] = value
                canvas._canvas_manager.send_command(canvas, [COMMANDS["set"], [canvas.ATTRS[name], value]])
