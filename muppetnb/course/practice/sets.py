"""Venn diagrams, the addition rule, and independence."""

from fractions import Fraction

from muppetnb.chance import Spinner
from muppetnb.course.practice.equipment import a_go, hundredths, overlapping_go
from muppetnb.course.practice.wording import added, dec
from muppetnb.lessons.templates import Draws, Illustration, Problem, asks

TWICE = "That counts the overlap twice."
PAIRS = {
    "moves": ("turns of The Muppet Show Game", "a Set could move", "a Muppet could move"),
    "well": ("games of Fraggle Rock", "Gobo used the well", "Gobo won"),
    "start": ("games of The Muppet Show Game", "red started", "red won"),
}
REGIONS = {
    "A": ("inside A", {"A", "AB"}),
    "B′": ("outside B", {"A", ""}),
    "A ∪ B": ("in A or B or both", {"A", "AB", "B"}),
    "A ∩ B": ("in both A and B", {"AB"}),
    "A ∩ B′": ("in A but not in B", {"A"}),
    "A′ ∩ B": ("in B but not in A", {"B"}),
    "(A ∪ B)′": ("in neither A nor B", {""}),
    "A ∪ B′": ("in A, or outside B, or both", {"A", "AB", ""}),
}


def _counts(rng: Draws) -> dict[str, int]:
    return dict(zip(["A", "AB", "B", ""], rng.sample(range(3, 25), 4), strict=True))


def _venn(counts: dict[str, int], *names: str) -> Illustration:
    def svg() -> str:
        return (
            Spinner(counts).venn({"A", "AB"}, {"B", "AB"}, names=list(names), out_of=sum(counts.values())).svg
        )

    return Illustration(
        "A Venn diagram. A only: {}. Both: {}. B only: {}. Neither: {}.".format(*counts.values()), svg
    )


def _read_a_venn(rng: Draws, notation: str) -> Problem:
    (things, a, b), counts, (meaning, parts) = rng.one_of(PAIRS), _counts(rng), REGIONS[notation]
    total, inside = sum(counts.values()), [count for part, count in counts.items() if part in parts]
    chances = {name: Fraction(sum(counts[at] for at in each), total) for name, (_, each) in REGIONS.items()}
    p, in_circles = chances.pop(notation), Fraction(sum(inside), total - counts[""])
    return Problem(
        f"The Venn diagram counts some {things}. A is the event that {a}, and B that {b}. One of them is "
        f"picked at random. Find P({notation}).",
        p,
        f"{notation} is everything {meaning}.",
        f"Count what is {meaning}, out of all {total}: {added(inside)} ÷ {total}",
        *(
            (name, other, f"That is P({name}). You want what is {meaning}.")
            for name, other in chances.items()
        ),
        ("circles-only", in_circles, "The total includes those outside both circles."),
        picture=_venn(counts, a, b),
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
        f"For one {go.noun}, A is getting {go.a} and B is getting {go.b}. Draw a Venn diagram, and find P(A "
        "∩ B′).",
        go.chance(go.a.ways - go.overlap),
        "Fill in the overlap first. You want the part of A that is outside B.",
        f"A has {go.a.ways} outcomes, with {go.overlap} in B as well: ({go.a.ways} − {go.overlap}) ÷ "
        f"{go.size}",
        ("with-overlap", go.a.p, "Leave out the overlap."),
        ("not-missed", go.chance(go.overlap), "That is P(A ∩ B). B′ means not B."),
    )


@asks("venn", 3)
def find_the_overlap(rng: Draws) -> Problem:
    (things, a, b), (only_a, both, only_b, neither) = rng.one_of(PAIRS), _counts(rng).values()
    in_a, in_b, total = only_a + both, only_b + both, only_a + both + only_b + neither
    return Problem(
        f"In {total} {things}, {a} in {in_a}, {b} in {in_b}, and neither happened in {neither}. One of them "
        "is picked at random. What is the probability that exactly one of the two things happened?",
        Fraction(only_a + only_b, total),
        "Call the overlap x. The four regions must add up to the total.",
        f"The overlap is {in_a} + {in_b} + {neither} − {total} = {both}. Take it from each circle: "
        f"({only_a} + {only_b}) ÷ {total}",
        ("counted-twice", Fraction(in_a + in_b, total), TWICE),
        ("with-overlap", Fraction(total - neither, total), "That includes the overlap, where both happened."),
        ("overlap", Fraction(both, total), "That is the overlap. You want the rest of the circles."),
    )


@asks("venn", 3)
def given_a_region(rng: Draws) -> Problem:
    (things, a, b), counts = rng.one_of(PAIRS), _counts(rng)
    only_a, both, only_b, neither = counts.values()
    return Problem(
        f"The Venn diagram counts some {things}. A is the event that {a}, and B that {b}. One of them is "
        "picked at random. Find P(A | B′).",
        Fraction(only_a, only_a + neither),
        "Cover up circle B. What share of the rest is in A?",
        f"Keep to what is outside B: {only_a} ÷ ({only_a} + {neither})",
        ("out-of-all", Fraction(only_a, sum(counts.values())), "That is P(A ∩ B′)."),
        ("reversed", Fraction(only_a, only_a + both), "That is P(B′ | A)."),
        ("not-missed", Fraction(both, both + only_b), "That is P(A | B)."),
        picture=_venn(counts, a, b),
    )


@asks("addition-rule", 1)
def exclusive_events(rng: Draws) -> Problem | None:
    go = a_go(rng)
    a, b = go.a, go.b
    if go.overlap:
        return None
    return go.ask(
        f"{go.does} once. What is the probability of getting {a} or {b}?",
        a.p + b.p,
        "Can both happen at once?",
        f"The events are mutually exclusive, so add: {a.p} + {b.p}",
        ("multiplied", a.p * b.p, "Multiplying is for one and then the other. For “or”, add."),
    )


@asks("addition-rule", 2)
def overlapping_events(rng: Draws) -> Problem:
    go = overlapping_go(rng)
    a, b, both = go.a, go.b, go.chance(go.overlap)
    return go.ask(
        f"{go.does} once. What is the probability of getting {a} or {b}, or both?",
        go.chance(len(a.places | b.places)),
        "Some outcomes belong to both events. Count them only once.",
        f"P(A ∪ B) = P(A) + P(B) − P(A ∩ B) = {a.p} + {b.p} − {both}",
        ("counted-twice", a.p + b.p, TWICE),
        ("overlap", both, "That is both at once."),
        ("no-overlap", a.p + b.p - 2 * both, "The overlap counts, once."),
    )


def _two_events(rng: Draws) -> tuple[str, Fraction, Fraction]:
    things, a, b = rng.one_of(PAIRS)
    intro = f"One of many {things} is picked at random. A is the event that {a}, and B that {b}."
    return intro, hundredths(rng, 20, 70), hundredths(rng, 20, 70, 10)


@asks("addition-rule", 3)
def overlap_from_neither(rng: Draws) -> Problem | None:
    (intro, a, b), both = _two_events(rng), hundredths(rng, 5, 40)
    either = a + b - both
    if both >= min(a, b) or either >= 1:
        return None
    return Problem(
        f"{intro} P(A) = {dec(a)}, P(B) = {dec(b)} and P(A′ ∩ B′) = {dec(1 - either)}. Find P(A ∩ B).",
        both,
        "A′ ∩ B′ is the complement of A ∪ B.",
        f"P(A ∪ B) = {dec(either)}, so P(A ∩ B) = P(A) + P(B) − P(A ∪ B) = {dec(a)} + {dec(b)} − "
        f"{dec(either)}",
        ("independent", a * b, "Nothing says that A and B are independent."),
        ("unfinished", either, "That is P(A ∪ B). Keep going."),
    )


@asks("addition-rule", 3)
def one_go_or_the_next(rng: Draws) -> Problem:
    go = a_go(rng)
    a, b = go.a, go.b
    return go.ask(
        f"{go.does} twice. A is getting {a} the first time, and B is getting {b} the second time. Find P(A "
        "∪ B).",
        1 - a.q * b.q,
        "A and B are about different goes, so both can happen. Find P(A ∩ B) first.",
        f"P(A) + P(B) − P(A ∩ B) = {a.p} + {b.p} − {a.p} × {b.p}",
        ("counted-twice", a.p + b.p, TWICE),
        ("overlap", a.p * b.p, "That is P(A ∩ B)."),
    )


@asks("independence", 1)
def after_a_dry_spell(rng: Draws) -> Problem:
    go, n = a_go(rng), rng.randint(3, 6)
    p, q = go.a.p, go.a.q
    return go.ask(
        f"{go.who} has gone {n} {go.noun}s without getting {go.a}. What is the probability of getting it "
        f"with the next {go.noun}?",
        p,
        "Does anything remember what came before?",
        f"The {go.noun}s are independent, so the past changes nothing: {go.a.ways} ÷ {go.size}",
        ("whole-run", q**n * p, "The misses have happened already."),
        ("due", 1 - q ** (n + 1), "It is never “due”."),
    )


@asks("independence", 1)
def both_if_independent(rng: Draws) -> Problem:
    intro, a, b = _two_events(rng)
    return Problem(
        f"{intro} P(A) = {dec(a)} and P(B) = {dec(b)}. What must P(A and B) be, if A and B are independent?",
        a * b,
        "Independent means that B happens in the same share of A's cases as of all cases.",
        f"For independent events, P(A and B) = P(A) × P(B) = {dec(a)} × {dec(b)}",
        ("added", a + b, "Adding is for “or”."),
        ("exclusive", 0, "That would make them mutually exclusive, which is not the same."),
    )


@asks("independence", 2)
def the_count_for_independence(rng: Draws) -> Problem:
    (things, a, b), share = rng.one_of(PAIRS), Fraction(rng.randint(1, 4), 5)
    in_a, not_a = 5 * rng.randint(3, 12), 5 * rng.randint(3, 12)
    total = in_a + not_a
    return Problem(
        f"In {total} {things}, {a} in {in_a} and {b} in {share * total}. In how many must both have "
        "happened, for the two events to be independent?",
        share * in_a,
        "The second event must take the same share of the first event's cases as of all the cases.",
        f"The second event happens in {share} of them all, so also in {share} of the {in_a}: {share} × "
        f"{in_a}",
        ("exclusive", 0, "That would make them mutually exclusive."),
        ("other-part", share * not_a, "That is the second without the first."),
        kind="count",
    )


@asks("independence", 2)
def either_if_independent(rng: Draws) -> Problem:
    intro, a, b = _two_events(rng)
    return Problem(
        f"{intro} Suppose that they are independent, with P(A) = {dec(a)} and P(B) = {dec(b)}. Find P(A ∪ "
        "B).",
        1 - (1 - a) * (1 - b),
        "Independence gives you P(A ∩ B).",
        f"P(A) + P(B) − P(A) × P(B) = {dec(a)} + {dec(b)} − {dec(a)} × {dec(b)}",
        ("counted-twice", a + b, "Independent events can happen together. " + TWICE),
        ("overlap", a * b, "That is P(A ∩ B)."),
    )


@asks("independence", 3)
def the_other_event(rng: Draws) -> Problem:
    intro, a, b = _two_events(rng)
    either = a + b - a * b
    return Problem(
        f"{intro} Suppose that they are independent, with P(A) = {dec(a)} and P(A ∪ B) = {dec(either)}. "
        "Find P(B).",
        b,
        "Call P(B) x. Then P(A ∩ B) is P(A) × x. Use the addition rule.",
        f"{dec(a)} + x − {dec(a)}x = {dec(either)}, so x = {dec(either - a)} ÷ {dec(1 - a)}",
        ("exclusive", either - a, "That treats them as mutually exclusive."),
        ("or-as-and", either / a, "That treats ∪ as ∩."),
    )
