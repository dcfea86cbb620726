"""The terms whose meaning a tap shows. Translators take their terms from this module's catalogue.

Commas separate a term's written forms. One that has an everyday sense too names its neighbours in brackets:
"(the/a) mean" must follow one of those words, and "random (!variable)" must not stand before that one.
"""

import re

from muppetnb.language import N_, NC_, cached_by_language, tr

TERMS = {
    NC_("forms", "probability, probabilities"): N_("How likely something is, from 0 (never) to 1 (always)."),
    NC_("forms", "outcome, outcomes"): N_(
        "One of the things that can happen, such as a 4 when you roll a die."
    ),
    NC_("forms", "event, events"): N_(
        "Something that may or may not happen, such as rolling an even number."
    ),
    NC_("forms", "sample space, sample spaces"): N_("A list or table of everything that can happen."),
    NC_("forms", "equally likely"): N_("Each one has the same chance as the others."),
    NC_("forms", "(is/are/as/or/than) certain (!that)"): N_(
        "It happens every time, so its probability is 1."
    ),
    NC_("forms", "impossible"): N_("It can never happen, so its probability is 0."),
    NC_("forms", "at random, randomly"): N_("By luck alone, like taking a name from a hat without looking."),
    NC_("forms", "at least"): N_("That many or more: at least 2 means 2, 3, 4 and so on."),
    NC_("forms", "at most"): N_("That many or fewer: at most 2 means 0, 1 or 2."),
    NC_("forms", "fair (die/dice/coin/coins/spinner/spinners/clapboard), unbiased"): N_(
        "No side or part of it comes up more easily than another of the same size."
    ),
    NC_("forms", "fair (game/games/price), (is/are/be/not/it) fair"): N_(
        "In the long run, no side has an advantage."
    ),
    NC_("forms", "fair test, fair tests"): N_(
        "A test that changes one thing and keeps everything else the same."
    ),
    NC_("forms", "biased, bias"): N_("Some results come up more easily than they should."),
    NC_("forms", "complement, complements"): N_(
        "The event that it does not happen: for a 6, that is not a 6."
    ),
    NC_("forms", "mutually exclusive"): N_("They can't both happen at the same time."),
    NC_("forms", "independent, independently, independence"): N_(
        "Knowing what happened with one does not change the chances for the other."
    ),
    NC_("forms", "dependent"): N_("Knowing what happened with one changes the chances for the other."),
    NC_("forms", "conditional probability, conditional probabilities"): N_(
        "The chance of one thing when you already know that another has happened."
    ),
    NC_("forms", "given that"): N_(
        "You already know that this is true, so count only the cases where it is."
    ),
    NC_("forms", "with replacement"): N_("What you take is put back before you take the next one."),
    NC_("forms", "without replacement"): N_(
        "What you take stays out, so there are fewer left for next time."
    ),
    NC_("forms", "tree diagram, tree diagrams, probability tree"): N_(
        "A drawing with a branch for each thing that can happen at each step."
    ),
    NC_("forms", "frequency tree, frequency trees"): N_(
        "A drawing that splits a group up, and counts each part."
    ),
    NC_("forms", "two-way table, two-way tables"): N_(
        "A table that sorts things one way in rows, another in columns."
    ),
    NC_("forms", "Venn diagram, Venn diagrams"): N_(
        "Circles for groups, which overlap where things are in both."
    ),
    NC_("forms", "(each/one/per) trial, trials"): N_(
        "One go of something that you repeat, such as one roll of a die."
    ),
    NC_("forms", "relative frequency, relative frequencies"): N_(
        "How many times it happened, divided by how many times you tried."
    ),
    NC_("forms", "expected frequency, expected frequencies"): N_(
        "About how many times it should happen if you try a set number of times."
    ),
    NC_("forms", "simulation, simulations, simulate, simulated"): N_(
        "Acting something out many times, often on a computer, to see what tends to happen."
    ),
    NC_("forms", "expected value, expected values"): N_(
        "The average that you would get over very many goes."
    ),
    NC_("forms", "(the/a/its/has/with/same/true/sample) mean, (their/both/two) means"): N_(
        "The average: add up all the values, and divide by how many there are."
    ),
    NC_("forms", "variance, variances"): N_(
        "How spread out values are: the average of their squared distances from the mean."
    ),
    NC_("forms", "standard deviation, standard deviations"): N_(
        "About how far from the mean a value usually is."
    ),
    NC_("forms", "random variable, random variables"): N_(
        "A number that depends on luck, such as a die's score."
    ),
    NC_("forms", "distribution, distributions, probability distribution"): N_(
        "All the values that can come up, each with its chance."
    ),
    NC_("forms", "binomial, binomial distribution"): N_(
        "It counts the successes in a set number of independent goes, each with the same chance."
    ),
    NC_("forms", "geometric, geometric distribution"): N_(
        "It counts the goes up to the first success, when each has the same chance."
    ),
    NC_("forms", "normal distribution, normal curve, normally distributed"): N_(
        "A bell shape: most values are near the mean, and few are far from it on either side."
    ),
    NC_("forms", "combination, combinations"): N_(
        "A choice of some things from a group, where order doesn't matter."
    ),
    NC_("forms", "sample, samples"): N_("The few that you look at, to learn about all the rest."),
    NC_("forms", "margin of error, margins of error"): N_(
        "How far from the truth an estimate could easily be."
    ),
    NC_("forms", "confidence interval, confidence intervals, 95% interval, 95% intervals"): N_(
        "A range round an estimate, made in a way that usually catches the true value."
    ),
    NC_("forms", "hypothesis test, hypothesis tests"): N_(
        "A way to judge whether luck alone could explain a result."
    ),
    NC_("forms", "null hypothesis"): N_(
        "What you assume until the results give you good reason to doubt it."
    ),
    NC_("forms", "alternative hypothesis"): N_("What you suspect is true, in place of the null hypothesis."),
    NC_("forms", "p-value, p-values"): N_(
        "The chance of a result at least as extreme as yours, if the null hypothesis is true."
    ),
    NC_("forms", "significance level, significance levels"): N_(
        "How small the p-value must be for you to reject the null hypothesis."
    ),
    NC_("forms", "critical region, critical regions"): N_(
        "The results that make you reject the null hypothesis."
    ),
}

_FORM = re.compile(r"(?:\((!?)([^()]+)\) )?(.+?)(?: \((!?)([^()]+)\))?")


@cached_by_language()
def glossary() -> list[tuple[str, str]]:
    """Each form as a JavaScript pattern, with its meaning. "sample space" comes before "sample"."""
    forms = [
        (found, tr(meaning))
        for written, meaning in TERMS.items()
        for form in tr(written).split(",")
        if (found := _FORM.fullmatch(form.strip()))
    ]
    return [(_pattern(form), meaning) for form, meaning in sorted(forms, key=lambda each: -len(each[0][3]))]


def _pattern(form: re.Match[str]) -> str:
    not_before, before, words, not_after, after = (
        re.sub(r"[\\^$.*+?()[\]{}|]", r"\\\g<0>", part).replace("/", "|").replace(" ", r"\s+")
        for part in form.groups("")
    )
    behind = before and rf"(?<{not_before or '='}(?<!\p{{L}})(?:{before})\s+)"
    ahead = after and rf"(?{not_after or '='}\s+(?:{after})(?!\p{{L}}))"
    return f"{behind}(?:{words}){ahead}"
