"""A lesson's Markdown, with its maths. HTML stays text, and nothing is ever fetched."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import Any

from markdown_it import MarkdownIt
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token
from markupsafe import Markup

from muppetnb.errors import Refusal
from muppetnb.lessons.maths import MATHS, mathml, on_one_line
from muppetnb.lessons.pictures import LOADED, picture_html
from muppetnb.markup import html

_UNTOUCHED = "mnb-prose tex2jax_ignore mathjax_ignore"  # or a page's MathJax would take "$5 and $10"
_TIMES = re.compile(r"(?<=[\d)%!])\*\*?(?=\(|-?\.?\d)")
_TIMES_WITH_LETTERS = re.compile(
    r"(?:(?<=[\d)%!])|(?<=\b[a-zA-Z]))\*(?=\(|-?\.?\d|[a-zA-Z]\b)|" + _TIMES.pattern
)
_DOLLAR = '<span class="tex2jax_ignore mathjax_ignore">&#36;</span>'


class _Markdown(MarkdownIt):
    def validateLink(self, url: str) -> bool:
        return bool(re.match(r"(?i)https?://|mailto:", url))


def _find_maths(state: StateInline, silent: bool) -> bool:
    if not (found := MATHS.match(state.src, state.pos, state.posMax)):
        return False
    if not silent:
        token = state.push("maths", "math", 0)
        form = str(found.lastgroup)
        token.content, token.block = found[form], form.startswith("displayed")
    state.pos = found.end()
    return True


def _keep_times_sign(state: StateInline, silent: bool) -> bool:
    """The stars of 3*4*5 are never emphasis. Those of n*p*q are only where they end some."""
    sign = _TIMES if any(each.open for each in state.delimiters) else _TIMES_WITH_LETTERS
    if found := sign.match(state.src, state.pos, state.posMax):
        state.pending += "" if silent else found[0]
        state.pos = found.end()
    return bool(found)


def _find_picture(state: StateInline, silent: bool) -> bool:
    if not (found := LOADED.match(state.src, state.pos, state.posMax)):
        return False
    if not silent:
        token = state.push("picture", "img", 0)
        token.content, token.info = found["alt"], found["digest"]
    state.pos = found.end()
    return True


def _draw_picture(_: object, tokens: Sequence[Token], index: int, *__: Any) -> str:
    return str(picture_html(plain(tokens[index].content), tokens[index].info))


def _keep_image(state: StateInline, silent: bool) -> bool:
    """One that was not read stays text, or all but its ! would be taken for a link."""
    if found := state.src.startswith("![", state.pos):
        state.pending += "" if silent else "!["
        state.pos += 2
    return found


def _draw_maths(_: object, tokens: Sequence[Token], index: int, *__: Any) -> str:
    try:
        return str(mathml(tokens[index].content, tokens[index].block))
    except Refusal:
        return str(html("<code>{{ tex }}</code>", tex=tokens[index].content))


def _draw_link(_: object, tokens: Sequence[Token], index: int, *__: Any) -> str:
    link = '<a href="{{ url }}" target="_blank" rel="noopener noreferrer">'
    return str(html(link, url=tokens[index].attrs["href"]))


def _draw_cell(renderer: Any, *arguments: Any) -> str:
    """A column's alignment follows the direction of the script."""
    return str(renderer.renderToken(*arguments)).replace(":left", ":start").replace(":right", ":end")


MARKDOWN = _Markdown("commonmark", {"html": False}).enable("table").disable(["image", "reference"])
MARKDOWN.inline.ruler.before("link", "picture", _find_picture)
MARKDOWN.inline.ruler.before("link", "image_as_text", _keep_image)
MARKDOWN.inline.ruler.before("escape", "maths", _find_maths)
MARKDOWN.inline.ruler.before("emphasis", "times_sign", _keep_times_sign)
MARKDOWN.add_render_rule("picture", _draw_picture)
MARKDOWN.add_render_rule("maths", _draw_maths)
MARKDOWN.add_render_rule("link_open", _draw_link)
MARKDOWN.add_render_rule("th_open", _draw_cell)
MARKDOWN.add_render_rule("td_open", _draw_cell)


@lru_cache(maxsize=2_000)
def prose(text: str) -> Markup:
    """Paragraphs, lists and tables, in a <div>."""
    return html(
        '<div class="{{ look }}">{{ body | safe }}</div>', look=_UNTOUCHED, body=MARKDOWN.render(text)
    )


@lru_cache(maxsize=2_000)
def phrase(text: str) -> Markup:
    """To stand in a line, such as a question or a reply. Several paragraphs are set as `prose`.

    >>> print(phrase("**Win** $5 and $10 <b>"))
    <span class="mnb-prose tex2jax_ignore mathjax_ignore"><strong>Win</strong> $5 and $10 &lt;b&gt;</span>
    """
    if "\n" in text.strip() and len(MARKDOWN.parse(text)) > 3:
        return prose(text)
    body = Markup(MARKDOWN.renderInline(text))
    if not re.search(r"[$\\]", text):
        return body
    return html('<span class="{{ look }}">{{ body }}</span>', look=_UNTOUCHED, body=body)


def plain(text: str) -> str:
    r"""One line with no marks, for a menu, a chart or a spreadsheet.

    >>> plain(r"Is it **really** $\frac{1}{2}$?")
    'Is it really 1/2?'
    """
    return " ".join("".join(map(_plain, _spans(MARKDOWN.parseInline(text)))).split())


def notebook_markdown(text: str) -> str:
    """The source of a Markdown cell that reads as `prose` does, whatever a notebook makes of HTML and $.

    It is HTML on one line, so none of it is read as Markdown again. Jupyter draws the maths itself.
    """
    tokens = MARKDOWN.parse(text)
    maths = [token for token in _spans(tokens) if token.type == "maths"]
    for number, token in enumerate(maths):
        token.type, token.content, token.meta = "text", f"\0{number}\0", {"tex": _for_jupyter(token)}
    page = MARKDOWN.renderer.render(tokens, MARKDOWN.options, {}).strip()
    page = re.sub(r"[\n`\\{}@]", lambda sign: f"&#{ord(sign[0])};", page).replace("$", _DOLLAR)
    return "<div>" + re.sub(r"\0(\d+)\0", lambda mark: maths[int(mark[1])].meta["tex"], page) + "</div>"


def _for_jupyter(token: Token) -> str:
    """Only maths that is plainly harmless is left to MathJax, which knows commands that make links."""
    tex, signs = " ".join(token.content.split()), "$$" if token.block else "$"
    if re.search(
        r"[&$`@]|\\text[^}]*[<>]|\\(?:href|url|style|class|css|require|unicode|def|let|new|renew|data|mml|bbox)",
        tex,
    ):
        return str(html("{{ words }}", words=_plain(token))).replace("$", _DOLLAR).replace("\\", "&#92;")
    spaced = re.sub(r"\{(?=[{%#])", "{ ", tex).replace("<", r"\lt ").replace(">", r"\gt ")
    return f"{signs}{spaced}{signs}"


def check_maths(text: str) -> None:
    """Refuse maths that could be shown only as its TeX."""
    for token in _spans(MARKDOWN.parse(text) if MATHS.search(text) else ()):
        if token.type == "maths":
            mathml(token.content)


def _spans(blocks: Sequence[Token]) -> Iterator[Token]:
    return (span for block in blocks for span in block.children or ())


def _plain(token: Token) -> str:
    if token.type != "maths":
        return " " if token.type.endswith("break") else token.content
    try:
        return on_one_line(token.content)
    except Refusal:
        return token.content
