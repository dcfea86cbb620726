import pytest

from muppetnb.errors import Refusal
from muppetnb.lessons.prose import check_maths, notebook_markdown, phrase, plain, prose


@pytest.mark.parametrize(
    "text",
    [
        "$5-$10, 3$ or 4$",
        "Pay $2.50 or win 10$.",
        "3$-4$, or 5$/6$",
        "3*4*5",
        "2**3**4 and (1/2)*(1/3)*0.5",
        "n*p*(1-p) and 2*x*y",
    ],
)
def test_money_and_products_stay_as_written(text):
    assert plain(text) == text
    assert "<math" not in prose(text)


@pytest.mark.parametrize(
    "text", ["$3$", "$1, 2, 3$", "$2 + 3$", "$2 x 3$", r"5$^\circ$", r"\(x\)", r"\( 5 \)"]
)
def test_inline_maths(text):
    assert '<math display="inline">' in phrase(text)


def test_emphasis_and_escaped_brackets_still_work():
    assert phrase("*P*(A), **3** and *3*4*") == "<em>P</em>(A), <strong>3</strong> and <em>3*4</em>"
    assert plain(r"\[wrong\]") == "[wrong]"
    assert '<math display="block">' in prose(r"\[ x^2 \]")


@pytest.mark.parametrize("signs", ["$$", ""])
@pytest.mark.parametrize("name", ["aligned", "align", "align*"])
def test_aligned_rows_are_lined_up(name, signs):
    text = rf"{signs}\begin{{{name}}} x &= 1 + 2 \\ &= 3 \end{{{name}}}{signs}"
    assert prose(text).count("<mtr>") == 2
    assert "&amp;" not in prose(text) + notebook_markdown(text)
    assert plain(text) == "x = 1 + 2; = 3"


@pytest.mark.parametrize("text", ["$a & b$", r"\(\frac{1}{2\)", r"$\begin{lined} a &= 1 \end{lined}$"])
def test_maths_that_would_show_wrongly_is_a_fault(text):
    check_maths(r"$a \& b$")
    with pytest.raises(Refusal):
        check_maths(text)
