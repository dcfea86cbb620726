"""A finished picture with its description."""

from __future__ import annotations

import base64
import io
from functools import cached_property
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self

from muppetnb import markup
from muppetnb.charts import fonts
from muppetnb.charts.style import PIXELS_PER_INCH
from muppetnb.errors import Refusal

if TYPE_CHECKING:
    from matplotlib.figure import Figure
    from matplotlib.text import Text

_SHARPNESS = 2  # a PNG's pixels to a screen pixel
_FORMATS = ("svg", "pdf", "png")
_IMAGE = (
    '<img src="data:image/svg+xml;base64,{{ data }}" alt="{{ words }}" width="{{ width }}" '
    'style="max-width:100%;height:auto">'
)
_IN_WORDS = "<details><summary>{{ tr('The picture in words') }}</summary><pre>{{ words }}</pre></details>"


class Chart:
    """Shows itself as a cell's value. Its repr is its description, so it is the same on every machine."""

    def __init__(self, figure: Figure, description: str) -> None:
        self._figure, self.description = figure, fonts.printable(description)
        self.width = round(figure.get_figwidth() * PIXELS_PER_INCH)  # on screen, in pixels

    @classmethod
    def of(cls, figure: Figure, description: str) -> Self:
        """From a figure made by `style.plot` or `style.sheet`. No text in it is ever read as maths."""
        chart = cls(figure, description)
        for text in chart._texts:
            text.set_text(fonts.printable(text.get_text()))
            text.set_parse_math(False)
            text.set_usetex(False)
        return chart

    @cached_property
    @fonts.quietly()
    def svg(self) -> str:
        """Its words are kept as text, so whatever opens it draws them, in any script."""
        from matplotlib import rc_context
        from matplotlib.backends.backend_svg import FigureCanvasSVG

        self._use_fonts([fonts.FONT])
        file = io.StringIO()
        metadata = dict.fromkeys(["Creator", "Date", "Format", "Type"])
        with rc_context({"svg.fonttype": "none", "svg.hashsalt": "chart"}):
            FigureCanvasSVG(self._figure).print_svg(file, metadata=metadata)  # type: ignore[no-untyped-call]
        look = f"<style>text{{font-family:{fonts.BROWSER_FONTS}!important;white-space:pre}}</style></svg>"
        return fonts.isolated(file.getvalue().replace("</svg>", look))

    @cached_property
    @fonts.quietly()
    def png(self) -> bytes:
        from matplotlib.backends.backend_agg import FigureCanvasAgg
        from PIL import Image

        self._use_fonts(fonts.families_for(self._words))
        self._figure.set_dpi(PIXELS_PER_INCH * _SHARPNESS)
        pixels, size = FigureCanvasAgg(self._figure).print_to_buffer()  # type: ignore[no-untyped-call]
        file = io.BytesIO()
        image = Image.frombytes("RGBA", size, pixels).convert("RGB")
        image.quantize(method=Image.Quantize.MAXCOVERAGE).save(file, "png")  # a third of the size
        return file.getvalue()

    @cached_property
    @fonts.quietly()
    def pdf(self) -> bytes:
        from matplotlib.backends.backend_pdf import FigureCanvasPdf

        self._use_fonts(fonts.families_for(self._words))
        file = io.BytesIO()
        canvas = FigureCanvasPdf(self._figure)
        canvas.print_pdf(file, metadata={"CreationDate": None})  # type: ignore[no-untyped-call]
        return file.getvalue()

    def html(self) -> str:
        """An <img> with the description as its alt text. It shrinks to fit."""
        data = base64.b64encode(self.svg.encode()).decode("ascii")
        return str(markup.html(_IMAGE, data=data, words=self.description, width=self.width))

    def save(self, path: str | PathLike[str]) -> None:
        """Write the picture to a .svg, .pdf or .png file."""
        file = Path(path)
        kind = file.suffix.lower().removeprefix(".")
        if kind not in _FORMATS:
            raise Refusal(f"Name the file {file.stem}.svg, {file.stem}.pdf or {file.stem}.png.")
        content = self.svg.encode() if kind == "svg" else getattr(self, kind)
        try:
            file.write_bytes(content)
        except OSError as error:
            raise Refusal(f"The chart can't be saved as {file}: {error.strerror}.") from error

    @property
    def _texts(self) -> list[Text]:
        from matplotlib.text import Text

        return self._figure.findobj(Text)

    @cached_property
    def _words(self) -> str:
        return "".join(text.get_text() for text in self._texts)

    def _use_fonts(self, families: list[str]) -> None:
        for text in self._texts:
            text.set_fontfamily(families)

    def __repr__(self) -> str:
        return self.description

    def _repr_mimebundle_(self, **options: Any) -> tuple[dict[str, Any], dict[str, Any]]:
        data = {"text/plain": self.description}
        if fonts.needs_browser(self._words):
            return data | {"image/svg+xml": self.svg}, {}
        data["image/png"] = base64.b64encode(self.png).decode("ascii")
        return data, {"image/png": {"width": self.width, "alt": self.description}}

    def _ipython_display_(self) -> None:
        """JupyterLab gives a picture no alt text, so the words follow it.

        They are kept apart, as nbval compares HTML, and a picture's bytes differ between computers.
        """
        from IPython.display import publish_display_data

        publish_display_data(*self._repr_mimebundle_())  # type: ignore[no-untyped-call]
        words = str(markup.html(_IN_WORDS, words=self.description))
        publish_display_data({"text/html": words})  # type: ignore[no-untyped-call]
