"""The skills that lessons teach and that practice asks about."""

from muppetnb.errors import Refusal
from muppetnb.text import suggestion

SKILLS = {
    "scale": "The probability scale",
    "sample-space": "Listing outcomes",
    "complement": "The chance of not",
    "relative-frequency": "Relative frequency",
    "expected-frequency": "Expected frequency",
    "intervals": "Margins of error",
    "multiply": "Multiplying chances",
    "trees": "Tree diagrams",
    "re-rolls": "Rolling again",
    "conditional": "Conditional probability",
    "independence": "Independence",
    "at-least-one": "At least one",
    "expected-value": "Expected value",
    "geometric": "Waiting for a success",
    "binomial": "The binomial distribution",
    "two-way-tables": "Two-way tables",
    "frequency-trees": "Frequency trees",
    "bayes": "Reversing a condition",
    "chains": "Step-by-step journeys",
    "sample-size": "Sample size",
    "fairness": "Fair games",
    "without-replacement": "Without replacement",
    "counting": "Counting with nCr",
    "venn": "Venn diagrams",
    "addition-rule": "The addition rule",
    "random-variables": "Random variables",
    "standard-deviation": "Standard deviation",
    "sums": "Sums and multiples",
    "normal": "The normal curve",
    "p-value": "P-values",
    "errors": "Type I and Type II errors",
}
"""Each skill's id, which stored work refers to and so never changes, with the name that pupils see."""


def checked_skill(skill: object) -> str:
    """The id of a skill, or a refusal that names the likely one."""
    if isinstance(skill, str) and skill in SKILLS:
        return skill
    hint = suggestion(str(skill), SKILLS) or f" The skills are: {', '.join(SKILLS)}."
    raise Refusal(f"There is no skill called {skill!r}.{hint}")
