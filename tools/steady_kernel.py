"""The start-up file of the kernels that `make notebooks` and nbval use, so that the two see the same."""


def _steady() -> None:
    import atexit
    import math
    import os
    import shutil
    import tempfile
    from typing import Any

    from IPython.core.getipython import get_ipython

    from muppetnb.chance import progress

    progress.QUIET_SECONDS = math.inf  # whether a bar appears would depend on the computer's speed

    formatter: Any = get_ipython().display_formatter  # type: ignore[union-attr]
    usual_format = formatter.format

    def without_pictures_in_html(*arguments: object, **options: object) -> tuple[dict[str, object], object]:
        """nbval compares HTML byte for byte, and a picture's bytes differ from one computer to the next."""
        data, metadata = usual_format(*arguments, **options)
        if "data:image/" in data.get("text/html", ""):
            del data["text/html"]
        return data, metadata

    formatter.format = without_pictures_in_html

    scratch = tempfile.mkdtemp()  # files that a notebook saves stay out of the checkout
    atexit.register(shutil.rmtree, scratch, ignore_errors=True)
    shutil.copytree(".", scratch, dirs_exist_ok=True)
    os.chdir(scratch)


if __name__ == "__main__":
    _steady()
    del _steady
