"""The usual mistakes that everyday questions share, each with its reply."""

from muppetnb.lessons.templates import Value, WrongValue

_REPLIES = {
    "added": "You added. For one thing and then another, multiply.",
    "added_chances": "The chances don't simply add up: that counts some cases more than once.",
    "boundary": "Look again at whether the boundary value itself counts.",
    "condition_ignored": "Use what you are told: it changes the chance.",
    "counted_twice": "That counts the overlap twice.",
    "equally_likely": "The cases are not equally likely.",
    "exactly": "That is for exactly that number. Other numbers count too.",
    "extra_go": "That is one step too many.",
    "independent": "That treats the events as independent, and nothing says that they are.",
    "multiplied": "You multiplied where you need to divide.",
    "no_limit": "That is with no limit on the number of tries.",
    "no_root": "You left out the square root.",
    "not_divided": "You have not divided yet.",
    "not_squared": "Something here has to be squared.",
    "odds": "Divide by all of them, not only by the others.",
    "one_go": "That is for just one of them.",
    "one_order": "That is for one order only. It can happen in other orders.",
    "one_path": "That is one way for it to happen. There is another.",
    "one_tail": "That is for one tail. Here both tails count.",
    "opposite": "That is for the opposite of what is asked.",
    "ordered": "The order doesn't matter here, so that counts each choice several times.",
    "other_error": "That is the other type of error.",
    "out_of_all": "That is out of all the cases. Keep only those that fit what you are told.",
    "overlap": "That is only where both happen.",
    "power": "That is the power: the chance of rightly rejecting the null hypothesis.",
    "repeats": "That lets the same one be used twice.",
    "replaced": "That is with replacement. Here there is one fewer to pick from each time.",
    "reversed": "That is the condition the other way round.",
    "rounded_down": "That is not quite enough, so round up.",
    "same_total": "The total changes too.",
    "shifted": "Adding a fixed amount doesn't change the spread.",
    "sign": "Check the sign: which way does it go?",
    "spreads_added": "Variances add. Standard deviations don't.",
    "subtracted": "Variances add, even for a difference.",
    "unfinished": "That is a step on the way. Read again what is asked for.",
    "unweighted": "A plain average won't do. Weight each value by how likely or how common it is.",
    "width": "The margin is half the interval's width. Check which of the two you need.",
    "with_overlap": "That includes the overlap, which is not wanted here.",
    "wrong_tail": "That is the other side. Check which way the inequality points.",
    "wrong_whole": "Check what the fraction is a fraction of.",
}


def slips(**values: Value) -> list[WrongValue]:
    """Each named mistake, with the answer that it leads to."""
    return [(name.replace("_", "-"), value, _REPLIES[name]) for name, value in values.items()]
