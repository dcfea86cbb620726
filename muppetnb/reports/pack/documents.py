"""Our own documents, as pages of the pack."""

import re
from collections.abc import Mapping

from markdown_it import MarkdownIt
from markdown_it.token import Token
from markupsafe import Markup

from muppetnb.lessons.passages import translated_passages
from muppetnb.lessons.printed import printed_page
from muppetnb.markup import html
from muppetnb.storage.shipped import shipped

FRONT_PAGE, GUIDES, GUIDES_CATALOGUE = "index.html", ("getting-started", "assignments"), "guides.po"
_MARKDOWN = MarkdownIt("commonmark", {"html": False}).enable("table")


def guide_page(name: str) -> str:
    return document_page(_guide(name), translated_passages(GUIDES_CATALOGUE, name))


def guide_passages(name: str) -> list[str]:
    """What there is to translate: each heading, paragraph, item and cell."""
    return [each.content for each in _tokens(_guide(name)) if each.type == "inline" and each.content]


def document_page(markdown: str, translations: Mapping[str, str] = {}) -> str:
    tokens = _tokens(markdown)
    for at, token in enumerate(tokens):
        if token.type == "inline":
            [tokens[at]] = _MARKDOWN.parseInline(translations.get(token.content, token.content))
    back = html(
        '<p class="screen"><a href="{{ to }}">{{ tr_html("← The teacher\'s pack") }}</a></p>', to=FRONT_PAGE
    )
    title, body = tokens[1].content, Markup(_MARKDOWN.renderer.render(tokens, _MARKDOWN.options, {}))
    return printed_page(title, back + body, "td:first-child { min-width: 6.6em; }")


def _guide(name: str) -> str:
    return shipped(f"docs/teachers/{name}.md").read_text("utf-8")


def _tokens(markdown: str) -> list[Token]:
    """Pictures, and links to documents outside the pack, are left out."""
    text = re.sub(r"!\[.*?\]\(.*?\)", "", markdown)
    text = re.sub(r"\((assignments|curriculum)\.md", r"(\1.html", text)
    tokens = _MARKDOWN.parse(re.sub(r"\[([^\]]*)\]\([^):]*\.md[^)]*\)", r"\1", text))
    for token in (each for each in tokens if each.type == "inline"):
        token.content = re.sub(r"\s*\n\s*", " ", token.content)  # wrapped anew, it keeps its translation
    return tokens
