"""A finished picture with its description."""

import base64
import html
import io
from dataclasses import dataclass
from os import PathLike
from pathlib import Path
from typing import Any, Self

from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from matplotlib.text import Text
from PIL import Image

from muppetnb.art.charts.style import PIXELS_PER_INCH
from muppetnb.errors import Refusal

_SHARPNESS = 2  # image pixels to a screen pixel


@dataclass(frozen=True, repr=False)
class Chart:
    """Shows itself as a cell's value. Its repr is its description, so it is the same on every machine."""

    png: bytes
    description: str
    width: int  # on screen, in pixels

    @classmethod
    def of(cls, figure: Figure, description: str) -> Self:
        """Paint a figure made by `style.plot` or `style.sheet`. No text in it is ever read as maths."""
        for text in figure.findobj(Text):
            text.set_parse_math(False)
        figure.set_dpi(PIXELS_PER_INCH * _SHARPNESS)
        pixels, size = FigureCanvasAgg(figure).print_to_buffer()  # type: ignore[no-untyped-call]
        file = io.BytesIO()
        image = Image.frombytes("RGBA", size, pixels).convert("RGB")
        image.quantize(method=Image.Quantize.MAXCOVERAGE).save(file, "png")  # a third of the size
        return cls(file.getvalue(), description, size[0] // _SHARPNESS)

    def html(self) -> str:
        """An <img> with the description as its alt text. It shrinks to fit."""
        return (
            f'<img src="data:image/png;base64,{self._base64}" alt="{html.escape(self.description)}" '
            f'width="{self.width}" style="max-width:100%;height:auto">'
        )

    def save(self, path: str | PathLike[str]) -> None:
        """Write the picture to a .png file."""
        if Path(path).suffix.lower() != ".png":
            raise Refusal(f"A chart is saved as a PNG picture. Name the file {Path(path).stem}.png.")
        Path(path).write_bytes(self.png)

    @property
    def _base64(self) -> str:
        return base64.b64encode(self.png).decode("ascii")

    def __repr__(self) -> str:
        return self.description

    def _repr_mimebundle_(self, **options: Any) -> tuple[dict[str, Any], dict[str, Any]]:
        # JupyterLab gives a bare PNG no alt text, so the HTML goes along with it.
        data = {"text/plain": self.description, "image/png": self._base64, "text/html": self.html()}
        return data, {"image/png": {"width": self.width, "alt": self.description}}
