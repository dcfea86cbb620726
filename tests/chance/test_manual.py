import re
from fractions import Fraction
from pathlib import Path

import pytest

DOCS = Path(__file__).parents[2] / "docs"


@pytest.mark.parametrize("page", ["lab.md", "counting.md"])
def test_the_manuals_examples_run_and_give_the_fractions_it_shows(page):
    code = "\n".join(re.findall(r"```python\n(.*?)```", (DOCS / page).read_text(encoding="utf-8"), re.DOTALL))
    names = {"Fraction": Fraction}
    exec(code, names)
    claims = re.findall(r"^(\S.*?) +# (Fraction\(.*?\))", code, re.MULTILINE)
    assert len(claims) > 5
    for question, answer in claims:
        assert eval(question, names) == eval(answer, names), question
