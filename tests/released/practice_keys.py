"""A digest of what each practice template draws, and of the keys that follow. No wording goes into it.

To pin new templates: python -m tests.released.practice_keys
"""

import json
from itertools import islice
from pathlib import Path
from random import Random

from muppetnb.exercises.variants import MAX_DRAWS
from muppetnb.lessons.kinds.choice import MultipleChoice
from muppetnb.lessons.templates import TEMPLATES, Draws, Problem
from muppetnb.storage import stable_id

PINNED = Path(__file__).with_name("practice-keys.json")
QUESTIONS_EACH = 6


def rounded(number):
    """The last digits of a float may differ between machines."""
    return number if isinstance(number, str) else f"{float(number):.9g}"


def key_of(part):
    if isinstance(part, Problem):
        return part.kind, rounded(part.answer), rounded(part.within)
    if isinstance(part, MultipleChoice):
        return sorted((option.id, not option.reply) for option in part.options)
    return [(place, rounded(part.slots[place].value)) for place in part.places]


def questions_of(template):
    rng = Random(template.__name__)
    for _ in range(MAX_DRAWS):
        if problem := template(draws := Draws(rng)):
            yield [*map(rounded, draws.numbers)], len(problem.before), [*map(key_of, problem.parts)]


def digests():
    return {
        f"{skill}.{level}.{each.__name__}": stable_id(*islice(questions_of(each), QUESTIONS_EACH))[:8]
        for (skill, level), templates in TEMPLATES.items()
        for each in templates
    }


if __name__ == "__main__":
    PINNED.write_text(json.dumps(digests() | json.loads(PINNED.read_text()), indent=0, sort_keys=True) + "\n")
