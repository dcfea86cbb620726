"""The words in which reading.js says maths aloud. A voice says digits by itself."""

from muppetnb.language import cached_by_language, trc, trn

_MOST_PARTS = 12
"""With more parts than this, a fraction is one number over another."""


@cached_by_language()
def spoken_maths() -> dict[str, dict[str, str]]:
    fractions = {f"{n}/{d}": words for n in range(1, _MOST_PARTS + 1) for d, words in _parts(n).items()}
    return {"fractions": fractions, "signs": _signs(), "phrases": _phrases()}


def _parts(n: int) -> dict[int, str]:
    return {
        2: trn("one half", "{n} halves", n),
        3: trn("one third", "{n} thirds", n),
        4: trn("one quarter", "{n} quarters", n),
        5: trn("one fifth", "{n} fifths", n),
        6: trn("one sixth", "{n} sixths", n),
        7: trn("one seventh", "{n} sevenths", n),
        8: trn("one eighth", "{n} eighths", n),
        9: trn("one ninth", "{n} ninths", n),
        10: trn("one tenth", "{n} tenths", n),
        12: trn("one twelfth", "{n} twelfths", n),
        100: trn("one hundredth", "{n} hundredths", n),
    }


def _signs() -> dict[str, str]:
    return {
        "+": trc("aloud", "plus"),
        "−": trc("aloud", "minus"),
        "±": trc("aloud", "plus or minus"),
        "×": trc("aloud", "times"),
        "÷": trc("aloud", "divided by"),
        "=": trc("aloud", "equals"),
        "≠": trc("aloud", "is not equal to"),
        "≈": trc("aloud", "is about"),
        "<": trc("aloud", "is less than"),
        ">": trc("aloud", "is greater than"),
        "≤": trc("aloud", "is less than or equal to"),
        "≥": trc("aloud", "is greater than or equal to"),
        "%": trc("aloud", "per cent"),
        "|": trc("aloud", "given"),
        "∩": trc("aloud", "intersection"),
        "∪": trc("aloud", "union"),
        "′": trc("aloud, as in A′", "dash"),
        "~": trc("aloud", "has the distribution"),
        "√": trc("aloud", "the square root of"),
        "∑": trc("aloud", "the sum of"),
        "↻": trc("aloud", "turn symbol"),
        "μ": trc("aloud", "mu"),
        "σ": trc("aloud", "sigma"),
        "ξ": trc("aloud", "xi"),
        "Φ": trc("aloud", "phi"),
    }


def _phrases() -> dict[str, str]:
    """The script fills in {a} and {b}."""
    return {
        "P": trc("aloud", "the probability of {a}"),
        "E": trc("aloud", "the expected value of {a}"),
        "Var": trc("aloud", "the variance of {a}"),
        "choose": trc("aloud", "{a} choose {b}"),
        "brackets": trc("aloud", "open bracket, {a}, close bracket"),
        "over": trc("aloud, in a fraction", "over"),
        "ratio": trc("aloud, in a ratio", "{a} to {b}"),
        "factorial": trc("aloud", "factorial"),
        "^2": trc("aloud", "squared"),
        "^3": trc("aloud", "cubed"),
        "^": trc("aloud", "to the power {a}"),
        ".": trc("aloud, in a decimal", "point"),
        ",": trc("aloud, in a decimal", "comma"),
    }
