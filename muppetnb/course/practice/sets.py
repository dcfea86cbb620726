"""Venn diagrams, the addition rule, and independence."""

from fractions import Fraction
from typing import NamedTuple

from muppetnb.chance import Spinner
from muppetnb.course.practice.equipment import a_go, hundredths, overlapping_go
from muppetnb.course.practice.wording import added, dec, saying
from muppetnb.language import N_, tr
from muppetnb.lessons.templates import Draws, Illustration, Problem, asks

TWICE = N_("That counts the overlap twice.")
PAIRS = {
    "moves": (N_("turns of The Muppet Show Game"), N_("a Set could move"), N_("a Muppet could move")),
    "well": (N_("games of Fraggle Rock"), N_("Gobo used the well"), N_("Gobo won")),
    "start": (N_("games of The Muppet Show Game"), N_("red started"), N_("red won")),
}
REGIONS = {
    "A": (N_("inside A"), {"A", "AB"}),
    "B′": (N_("outside B"), {"A", ""}),
    "A ∪ B": (N_("in A or B or both"), {"A", "AB", "B"}),
    "A ∩ B": (N_("in both A and B"), {"AB"}),
    "A ∩ B′": (N_("in A but not in B"), {"A"}),
    "A′ ∩ B": (N_("in B but not in A"), {"B"}),
    "(A ∪ B)′": (N_("in neither A nor B"), {""}),
    "A ∪ B′": (N_("in A, or outside B, or both"), {"A", "AB", ""}),
}


class Pair(NamedTuple):
    """Two events, in words, and the things in which they may happen."""

    things: str
    a: str
    b: str

    def about_a_venn(self, notation: str) -> str:
        say = saying(pair=self, notation=notation)
        return say(
            "The Venn diagram counts some {pair.things}. A is the event that {pair.a}, and B that {pair.b}. "
            "One of them is picked at random. Find P({notation})."
        )


def _a_pair(rng: Draws) -> Pair:
    return Pair(*map(tr, rng.one_of(PAIRS)))


def _counts(rng: Draws) -> dict[str, int]:
    return dict(zip(["A", "AB", "B", ""], rng.sample(range(3, 25), 4), strict=True))


def _venn(counts: dict[str, int], pair: Pair) -> Illustration:
    def svg() -> str:
        names, total = [pair.a, pair.b], sum(counts.values())
        return Spinner(counts).venn({"A", "AB"}, {"B", "AB"}, names=names, out_of=total).svg

    words = N_("A Venn diagram. A only: {a}. Both: {both}. B only: {b}. Neither: {neither}.")
    return Illustration(tr(words, a=counts["A"], both=counts["AB"], b=counts["B"], neither=counts[""]), svg)


def _read_a_venn(rng: Draws, notation: str) -> Problem:
    pair, counts, (place, parts) = _a_pair(rng), _counts(rng), REGIONS[notation]
    meaning = tr(place)
    total, inside = sum(counts.values()), [count for part, count in counts.items() if part in parts]
    chances = {name: Fraction(sum(counts[at] for at in each), total) for name, (_, each) in REGIONS.items()}
    p, in_circles = chances.pop(notation), Fraction(sum(inside), total - counts[""])
    return Problem(
        pair.about_a_venn(notation),
        p,
        tr("{notation} is everything {meaning}.", notation=notation, meaning=meaning),
        tr("Count what is {meaning}, out of all {total}:", meaning=meaning, total=total)
        + f" {added(inside)} ÷ {total}",
        *(
            (name, other, tr("That is P({name}). You want what is {meaning}.", name=name, meaning=meaning))
            for name, other in chances.items()
        ),
        ("circles-only", in_circles, tr("The total includes those outside both circles.")),
        picture=_venn(counts, pair),
    )


@asks("venn", 1)
def a_plain_region(rng: Draws) -> Problem:
    return _read_a_venn(rng, rng.choice(["A", "A ∩ B", "A ∪ B"]))


@asks("venn", 2)
def a_region_with_a_complement(rng: Draws) -> Problem:
    return _read_a_venn(rng, rng.choice([name for name in REGIONS if "′" in name]))


@asks("venn", 2)
def sort_the_outcomes(rng: Draws) -> Problem:
    go = overlapping_go(rng)
    return go.ask(
        tr(
            "For one {go.noun}, A is getting {go.a} and B is getting {go.b}. Draw a Venn diagram, and find "
            "P(A ∩ B′).",
            go=go,
        ),
        go.chance(go.a.ways - go.overlap),
        tr("Fill in the overlap first. You want the part of A that is outside B."),
        tr("A has {go.a.ways} outcomes, with {go.overlap} in B as well:", go=go)
        + f" ({go.a.ways} − {go.overlap}) ÷ {go.size}",
        ("with-overlap", go.a.p, tr("Leave out the overlap.")),
        ("not-missed", go.chance(go.overlap), tr("That is P(A ∩ B). B′ means not B.")),
        with_b=True,
    )


@asks("venn", 3)
def find_the_overlap(rng: Draws) -> Problem:
    pair, (only_a, both, only_b, neither) = _a_pair(rng), _counts(rng).values()
    in_a, in_b, total = only_a + both, only_b + both, only_a + both + only_b + neither
    overlap = f"{in_a} + {in_b} + {neither} − {total} = {both}"
    say = saying(total=total, pair=pair, in_a=in_a, in_b=in_b, neither=neither)
    return Problem(
        say(
            "In {total} {pair.things}, {pair.a} in {in_a}, {pair.b} in {in_b}, and neither happened in "
            "{neither}. One of them is picked at random. What is the probability that exactly one of the two "
            "things happened?"
        ),
        Fraction(only_a + only_b, total),
        tr("Call the overlap x. The four regions must add up to the total."),
        tr("The overlap is {working}. Take it from each circle:", working=overlap)
        + f" ({only_a} + {only_b}) ÷ {total}",
        ("counted-twice", Fraction(in_a + in_b, total), tr(TWICE)),
        (
            "with-overlap",
            Fraction(total - neither, total),
            tr("That includes the overlap, where both happened."),
        ),
        ("overlap", Fraction(both, total), tr("That is the overlap. You want the rest of the circles.")),
    )


@asks("venn", 3)
def given_a_region(rng: Draws) -> Problem:
    pair, counts = _a_pair(rng), _counts(rng)
    only_a, both, only_b, neither = counts.values()
    return Problem(
        pair.about_a_venn("A | B′"),
        Fraction(only_a, only_a + neither),
        tr("Cover up circle B. What share of the rest is in A?"),
        tr("Keep to what is outside B:") + f" {only_a} ÷ ({only_a} + {neither})",
        ("out-of-all", Fraction(only_a, sum(counts.values())), tr("That is P(A ∩ B′).")),
        ("reversed", Fraction(only_a, only_a + both), tr("That is P(B′ | A).")),
        ("not-missed", Fraction(both, both + only_b), tr("That is P(A | B).")),
        picture=_venn(counts, pair),
    )


@asks("addition-rule", 1)
def exclusive_events(rng: Draws) -> Problem | None:
    go = a_go(rng)
    a, b = go.a, go.b
    if go.overlap:
        return None
    return go.ask(
        f"{go.does(1)} " + tr("What is the probability of getting {a} or {b}?", a=a, b=b),
        a.p + b.p,
        tr("Can both happen at once?"),
        tr("The events are mutually exclusive, so add:") + f" {a.p} + {b.p}",
        ("multiplied", a.p * b.p, tr("Multiplying is for one and then the other. For “or”, add.")),
        with_b=True,
    )


@asks("addition-rule", 2)
def overlapping_events(rng: Draws) -> Problem:
    go = overlapping_go(rng)
    a, b, both = go.a, go.b, go.chance(go.overlap)
    return go.ask(
        f"{go.does(1)} " + tr("What is the probability of getting {a} or {b}, or both?", a=a, b=b),
        go.chance(len(a.places | b.places)),
        tr("Some outcomes belong to both events. Count them only once."),
        f"P(A ∪ B) = P(A) + P(B) − P(A ∩ B) = {a.p} + {b.p} − {both}",
        ("counted-twice", a.p + b.p, tr(TWICE)),
        ("overlap", both, tr("That is both at once.")),
        ("no-overlap", a.p + b.p - 2 * both, tr("The overlap counts, once.")),
        with_b=True,
    )


def _two_events(rng: Draws) -> tuple[str, Fraction, Fraction]:
    intro = tr(
        "One of many {pair.things} is picked at random. A is the event that {pair.a}, and B that {pair.b}.",
        pair=_a_pair(rng),
    )
    return intro, hundredths(rng, 20, 70), hundredths(rng, 20, 70, 10)


@asks("addition-rule", 3)
def overlap_from_neither(rng: Draws) -> Problem | None:
    (intro, a, b), both = _two_events(rng), hundredths(rng, 5, 40)
    either = a + b - both
    if both >= min(a, b) or either >= 1:
        return None
    say = saying(a=dec(a), b=dec(b), neither=dec(1 - either))
    return Problem(
        f"{intro} " + say("P(A) = {a}, P(B) = {b} and P(A′ ∩ B′) = {neither}. Find P(A ∩ B)."),
        both,
        tr("A′ ∩ B′ is the complement of A ∪ B."),
        tr("P(A ∪ B) = {either}, so P(A ∩ B)", either=dec(either))
        + f" = P(A) + P(B) − P(A ∪ B) = {dec(a)} + {dec(b)} − {dec(either)}",
        ("independent", a * b, tr("Nothing says that A and B are independent.")),
        ("unfinished", either, tr("That is P(A ∪ B). Keep going.")),
    )


@asks("addition-rule", 3)
def one_go_or_the_next(rng: Draws) -> Problem:
    go = a_go(rng)
    a, b = go.a, go.b
    say = saying(a=a, b=b)
    return go.ask(
        f"{go.does(2)} "
        + say("A is getting {a} the first time, and B is getting {b} the second time. Find P(A ∪ B)."),
        1 - a.q * b.q,
        tr("A and B are about different goes, so both can happen. Find P(A ∩ B) first."),
        f"P(A) + P(B) − P(A ∩ B) = {a.p} + {b.p} − {a.p} × {b.p}",
        ("counted-twice", a.p + b.p, tr(TWICE)),
        ("overlap", a.p * b.p, tr("That is P(A ∩ B).")),
        with_b=True,
    )


@asks("independence", 1)
def after_a_dry_spell(rng: Draws) -> Problem:
    go, n = a_go(rng), rng.randint(3, 6)
    p, q = go.a.p, go.a.q
    say = saying(go=go, n=n)
    return go.ask(
        say(
            "{go.who} has gone {n} {go.noun}s without getting {go.a}. What is the probability of getting it "
            "with the next {go.noun}?"
        ),
        p,
        tr("Does anything remember what came before?"),
        say("The {go.noun}s are independent, so the past changes nothing:") + f" {go.a.ways} ÷ {go.size}",
        ("whole-run", q**n * p, tr("The misses have happened already.")),
        ("due", 1 - q ** (n + 1), tr("It is never “due”.")),
    )


@asks("independence", 1)
def both_if_independent(rng: Draws) -> Problem:
    intro, a, b = _two_events(rng)
    say = saying(a=dec(a), b=dec(b))
    return Problem(
        f"{intro} " + say("P(A) = {a} and P(B) = {b}. What must P(A and B) be, if A and B are independent?"),
        a * b,
        tr("Independent means that B happens in the same share of A's cases as of all cases."),
        tr("For independent events, P(A and B)") + f" = P(A) × P(B) = {dec(a)} × {dec(b)}",
        ("added", a + b, tr("Adding is for “or”.")),
        ("exclusive", 0, tr("That would make them mutually exclusive, which is not the same.")),
    )


@asks("independence", 2)
def the_count_for_independence(rng: Draws) -> Problem:
    pair, share = _a_pair(rng), Fraction(rng.randint(1, 4), 5)
    in_a, not_a = 5 * rng.randint(3, 12), 5 * rng.randint(3, 12)
    total = in_a + not_a
    say = saying(total=total, pair=pair, in_a=in_a, in_b=share * total, share=share)
    return Problem(
        say(
            "In {total} {pair.things}, {pair.a} in {in_a} and {pair.b} in {in_b}. In how many must both have "
            "happened, for the two events to be independent?"
        ),
        share * in_a,
        tr("The second event must take the same share of the first event's cases as of all the cases."),
        say("The second event happens in {share} of them all, so also in {share} of the {in_a}:")
        + f" {share} × {in_a}",
        ("exclusive", 0, tr("That would make them mutually exclusive.")),
        ("other-part", share * not_a, tr("That is the second without the first.")),
        kind="count",
    )


@asks("independence", 2)
def either_if_independent(rng: Draws) -> Problem:
    intro, a, b = _two_events(rng)
    say = saying(a=dec(a), b=dec(b))
    return Problem(
        f"{intro} "
        + say("Suppose that they are independent, with P(A) = {a} and P(B) = {b}. Find P(A ∪ B)."),
        1 - (1 - a) * (1 - b),
        tr("Independence gives you P(A ∩ B)."),
        f"P(A) + P(B) − P(A) × P(B) = {dec(a)} + {dec(b)} − {dec(a)} × {dec(b)}",
        ("counted-twice", a + b, tr("Independent events can happen together.") + f" {tr(TWICE)}"),
        ("overlap", a * b, tr("That is P(A ∩ B).")),
    )


@asks("independence", 3)
def the_other_event(rng: Draws) -> Problem:
    intro, a, b = _two_events(rng)
    either = a + b - a * b
    say = saying(a=dec(a), either=dec(either))
    return Problem(
        f"{intro} "
        + say("Suppose that they are independent, with P(A) = {a} and P(A ∪ B) = {either}. Find P(B)."),
        b,
        tr("Call P(B) x. Then P(A ∩ B) is P(A) × x. Use the addition rule."),
        say("{a} + x − {a}x = {either}, so x") + f" = {dec(either - a)} ÷ {dec(1 - a)}",
        ("exclusive", either - a, tr("That treats them as mutually exclusive.")),
        ("or-as-and", either / a, tr("That treats ∪ as ∩.")),
    )
