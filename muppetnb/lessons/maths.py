"""TeX as MathML, which browsers draw by themselves, with no script and no internet."""

import re
from html import unescape
from xml.etree.ElementTree import Element

from latex2mathml.converter import convert_to_element
from markupsafe import Markup

from muppetnb.errors import Refusal
from muppetnb.language import N_, tr
from muppetnb.markup import html
from muppetnb.text import quoted

MAX_TEX = 1_000
MATHS = re.compile(
    r"""\$\$(?P<displayed>(?:\\.|[^\\$])+)\$\$
    | \\\[(?=[^\]]*[\\^_=+<>/]\s*[^\]\s]|\s*[a-z]\s*\\\])(?P<displayed_in_brackets>.{1,1001}?)\\\]
    | \\\((?P<inline_in_brackets>.{1,1001}?)\\\)
    | (?P<displayed_lines>\\begin\{(align(?:ed|\*)?)\}.{1,1001}?\\end\{\5\})
    | (?:(?<!\d)|(?=\$[\\^_]))\$(?!\s)
      (?!\d[\d.,]*+[;:?!]?(?:\s[^\W\d]{2,}[,.]?)*\s\d[\d.,]*\$)
      (?P<inline>(?:\\.|[^\\$\n]|\n(?!\n))+)(?<!\s)\$(?!\d)""",
    re.DOTALL | re.VERBOSE,
)
"""The TeX is the last group that matched. A single $ hugs its maths, and has no digit on its outer side.
So "$5 and $10" and "3$-4$" are money. So is "$10 or 3$", where only words stand between two amounts."""

_TIGHT_COMMA = "٫"  # stands in for the {,} of 0{,}4, after which a browser would leave a gap
_ELEMENT = """<{{ tag }}{{ attributes | xmlattr }}>{{ text }}{{ children | join }}</{{ tag }}>"""
_LAYOUT = re.compile(  # no links, styles or ids
    "display|displaystyle|scriptlevel|mathvariant|stretchy|fence|form|separator|accent|largeop|movablelimits"
    "|minsize|maxsize|lspace|rspace|width|linethickness|columnalign|notation"
)
_SIGNS = {"mfrac": "{}/{}", "msup": "{}^{}", "msub": "{}_{}", "msubsup": "{}_{}^{}"}


def mathml(tex: str, displayed: bool = False) -> Markup:
    r"""
    >>> print(mathml(r"\frac{1}{2}"))
    <math display="inline"><mrow><mfrac><mrow><mn>1</mn></mrow><mrow><mn>2</mn></mrow></mfrac></mrow></math>
    """
    return _markup(_parsed(tex, displayed))


def on_one_line(tex: str) -> str:
    r"""For places that can hold only plain text.

    >>> on_one_line(r"P(A \cap B) = \frac{1+2}{6}")
    'P(A ∩ B) = (1 + 2)/6'
    """
    return " ".join(_line(_parsed(tex, False)).split())


def _parsed(tex: str, displayed: bool) -> Element:
    if len(tex) > MAX_TEX:
        raise Refusal(tr("A piece of maths can have {most:,} characters at most.", most=MAX_TEX))
    tight = re.sub(r"(?<=\d)\{,\}(?=\d)", _TIGHT_COMMA, tex)
    try:
        root = convert_to_element(_with_known_lines(tight), display="block" if displayed else "inline")
    except Exception:  # the converter's errors have no common base
        root = None
    braces = re.sub(r"\\.", "", tex)
    if root is None or braces.count("{") != braces.count("}") or not _is_whole(root):
        raise Refusal(tr("The maths {maths} can't be read. Check its braces.", maths=quoted(tex)))
    if unknown := [mi.text for mi in root.iter("mi") if (mi.text or "").startswith("\\")]:
        raise Refusal(tr("{command} is not a command that maths here knows.", command=unknown[0]))
    if any(mi.text == "&" for mi in root.iter("mi")):
        message = N_(r"In maths, & lines up the rows of {rows}. For the sign itself, write \&.")
        raise Refusal(tr(message, rows=r"\begin{aligned}"))
    for each in (each for each in root.iter() if _TIGHT_COMMA in (each.text or "")):
        each.text = (each.text or "").replace(_TIGHT_COMMA, ",")
    for power in root.iter("msup"):
        if unescape(power[1].text or "") == "′":  # raised already, and without a maths font too small to see
            power.tag = "mrow"
    return root


def _with_known_lines(tex: str) -> str:
    """The converter lines rows up under only one of the names that TeX has for that, or else numbers them."""
    return re.sub(r"(\\(?:begin|end))\{align(?:ed)?\}", r"\1{align*}", tex)


def _is_whole(element: Element, depth: int = 0) -> bool:
    parts = _SIGNS.get(element.tag, "").count("{}")
    return depth < 40 and parts in (0, len(element)) and all(_is_whole(each, depth + 1) for each in element)


def _markup(element: Element) -> Markup:
    return html(
        _ELEMENT,
        tag=element.tag,
        attributes={name: value for name, value in element.items() if _LAYOUT.fullmatch(name)},
        text=unescape(element.text or ""),
        children=[_markup(child) for child in element],
    )


def _line(element: Element) -> str:
    text, parts = unescape(element.text or ""), [_line(child) for child in element]
    if element.get("linethickness") == "0":
        return tr("{n} choose {r}", n=parts[0], r=parts[-1])
    if element.tag in _SIGNS:
        return _SIGNS[element.tag].format(*(f"({p})" if re.search("[ /]", p.strip()) else p for p in parts))
    if element.tag == "mtable":
        return "; ".join(parts)
    if element.tag == "msqrt":
        return f"√({''.join(parts)})"
    return f" {text} " if element.tag == "mo" and text not in "()[]{},.!′/¯" else text + "".join(parts)
