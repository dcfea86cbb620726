"""The skills that lessons teach and that practice asks about."""

from muppetnb.errors import Refusal
from muppetnb.language import N_, tr
from muppetnb.text import suggestion

SKILLS = {
    "scale": N_("The probability scale"),
    "sample-space": N_("Listing outcomes"),
    "complement": N_("The chance of not"),
    "relative-frequency": N_("Relative frequency"),
    "expected-frequency": N_("Expected frequency"),
    "intervals": N_("Margins of error"),
    "multiply": N_("Multiplying chances"),
    "trees": N_("Tree diagrams"),
    "re-rolls": N_("Rolling again"),
    "conditional": N_("Conditional probability"),
    "independence": N_("Independence"),
    "at-least-one": N_("At least one"),
    "expected-value": N_("Expected value"),
    "geometric": N_("Waiting for a success"),
    "binomial": N_("The binomial distribution"),
    "two-way-tables": N_("Two-way tables"),
    "frequency-trees": N_("Frequency trees"),
    "bayes": N_("Reversing a condition"),
    "chains": N_("Step-by-step journeys"),
    "sample-size": N_("Sample size"),
    "fairness": N_("Fair games"),
    "without-replacement": N_("Without replacement"),
    "counting": N_("Counting with nCr"),
    "venn": N_("Venn diagrams"),
    "addition-rule": N_("The addition rule"),
    "random-variables": N_("Random variables"),
    "standard-deviation": N_("Standard deviation"),
    "sums": N_("Sums and multiples"),
    "normal": N_("The normal curve"),
    "p-value": N_("P-values"),
    "errors": N_("Type I and Type II errors"),
}
"""Each skill's id, which stored work refers to and so never changes, with its name, which `tr` shows."""


def checked_skill(skill: object) -> str:
    """The id of a skill, or a refusal that names the likely one."""
    if isinstance(skill, str) and skill in SKILLS:
        return skill
    hint = suggestion(str(skill), SKILLS) or " " + tr("The skills are: {ids}.", ids=", ".join(SKILLS))
    raise Refusal(tr("There is no skill called {skill!r}.", skill=skill) + hint)
