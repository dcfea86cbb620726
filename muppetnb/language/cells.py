"""The line by which a notebook sets its language."""

import re

from muppetnb.language import ENGLISH, current_language

IMPORT = "import muppetnb as mnb"


def with_language(code: str) -> str:
    """A cell that imports the package also sets the current language, unless that is English."""
    setting = "" if (language := current_language()) is ENGLISH else f'\nmnb.set_language("{language.tag}")'
    return code.replace(IMPORT, IMPORT + setting, 1)


def without_language(code: str) -> str:
    return re.sub(rf'(?<={IMPORT})\nmnb\.set_language\("[\w-]+"\)$', "", code, flags=re.MULTILINE)
