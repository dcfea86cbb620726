"""Markdown and maths are drawn, and everything else that a lesson holds stays text."""

from html.parser import HTMLParser

import pytest

from muppetnb.lessons.prose import notebook_markdown, phrase, plain, prose

HARMLESS = {"div", "span", "p", "code", "pre", "math", "mrow", "mi", "mo", "mn", "mtext", "mstyle", "mspace"}


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.attributes, self.text = set(), {}, ""
        self.feed(str(html))
        self.close()

    def handle_starttag(self, tag, attributes):
        self.tags.add(tag)
        self.attributes |= attributes

    def handle_data(self, text):
        self.text += text


@pytest.mark.parametrize("render", [prose, phrase, notebook_markdown])
@pytest.mark.parametrize(
    "text",
    [
        "<script>alert(1)</script>",
        '<img src="x" onerror="alert(1)">',
        "[here](javascript:alert(1))",
        "<javascript:alert(1)>",
        "![sock](https://example.org/sock.png)",
        "{{ 7 * 7 }} and {% raw %}",
        "Win $5 and $10, or $3.",
        "1 < 2 & 3 > 2",
    ],
)
def test_it_stays_text(render, text):
    page = Page(render(text))
    assert page.text.strip() == text
    assert page.tags <= HARMLESS


@pytest.mark.parametrize("render", [prose, notebook_markdown])
@pytest.mark.parametrize(
    "tex",
    [
        r"\text{<script>alert(1)</script>}",
        r"\text{&lt;img src=x&gt;}",
        r"\href{javascript:alert(1)}{x}",
        r"\style{background:url(https://example.org)}{x}",
        r'\color{red" onclick="x}{y}',
        r"<b>{{x}}",
    ],
)
def test_nor_does_maths_let_anything_in(render, tex):
    html = render(f"${tex}$")
    page = Page(html)
    assert page.tags <= HARMLESS
    assert set(page.attributes) <= {"class", "display"}
    assert not any(mark in html for mark in ("\\href{", "\\style{", "{{"))


def test_markdown_and_maths_are_drawn():
    text = "**Two** [socks](https://example.org), $a_1 * b * c$\n\n$$\\frac{1}{2}$$\n\n|a|\n|-|\n\n- `$x$`"
    page = Page(prose(text))
    assert page.tags >= {"strong", "a", "msub", "mfrac", "table", "li"}
    assert "em" not in page.tags
    assert "$x$" in page.text
    assert "$$\\frac{1}{2}$$" in notebook_markdown(text)
    assert plain(r"$P(\text{no match}) = \frac{15}{28}$") == "P(no match) = 15/28"
    assert plain("$P(A')$") == "P(A′)"
