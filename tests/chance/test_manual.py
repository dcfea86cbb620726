import re
from fractions import Fraction
from pathlib import Path

MANUAL = Path(__file__).parents[2] / "docs" / "lab.md"


def test_the_manuals_examples_run_and_give_the_fractions_it_shows():
    code = "\n".join(re.findall(r"```python\n(.*?)```", MANUAL.read_text(encoding="utf-8"), re.DOTALL))
    names = {"Fraction": Fraction}
    exec(code, names)
    claims = re.findall(r"^(\S.*?) +# (Fraction\(.*?\))", code, re.MULTILINE)
    assert len(claims) > 5
    for question, answer in claims:
        assert eval(question, names) == eval(answer, names), question
