"""The usual mistakes that everyday questions share, each with its reply."""

from muppetnb.language import N_, tr
from muppetnb.lessons.templates import Value, WrongValue

_REPLIES = {
    "added": N_("You added. For one thing and then another, multiply."),
    "added_chances": N_("The chances don't simply add up: that counts some cases more than once."),
    "boundary": N_("Look again at whether the boundary value itself counts."),
    "condition_ignored": N_("Use what you are told: it changes the chance."),
    "counted_twice": N_("That counts the overlap twice."),
    "equally_likely": N_("The cases are not equally likely."),
    "exactly": N_("That is for exactly that number. Other numbers count too."),
    "extra_go": N_("That is one step too many."),
    "independent": N_("That treats the events as independent, and nothing says that they are."),
    "multiplied": N_("You multiplied where you need to divide."),
    "no_limit": N_("That is with no limit on the number of tries."),
    "no_root": N_("You left out the square root."),
    "not_divided": N_("You have not divided yet."),
    "not_squared": N_("Something here has to be squared."),
    "odds": N_("Divide by all of them, not only by the others."),
    "one_go": N_("That is for just one of them."),
    "one_order": N_("That is for one order only. It can happen in other orders."),
    "one_path": N_("That is one way for it to happen. There is another."),
    "one_tail": N_("That is for one tail. Here both tails count."),
    "opposite": N_("That is for the opposite of what is asked."),
    "ordered": N_("The order doesn't matter here, so that counts each choice several times."),
    "other_error": N_("That is the other type of error."),
    "out_of_all": N_("That is out of all the cases. Keep only those that fit what you are told."),
    "overlap": N_("That is only where both happen."),
    "power": N_("That is the power: the chance of rightly rejecting the null hypothesis."),
    "repeats": N_("That lets the same one be used twice."),
    "replaced": N_("That is with replacement. Here there is one fewer to pick from each time."),
    "reversed": N_("That is the condition the other way round."),
    "rounded_down": N_("That is not quite enough, so round up."),
    "same_total": N_("The total changes too."),
    "shifted": N_("Adding a fixed amount doesn't change the spread."),
    "sign": N_("Check the sign: which way does it go?"),
    "spreads_added": N_("Variances add. Standard deviations don't."),
    "subtracted": N_("Variances add, even for a difference."),
    "unfinished": N_("That is a step on the way. Read again what is asked for."),
    "unweighted": N_("A plain average won't do. Weight each value by how likely or how common it is."),
    "width": N_("The margin is half the interval's width. Check which of the two you need."),
    "with_overlap": N_("That includes the overlap, which is not wanted here."),
    "wrong_tail": N_("That is the other side. Check which way the inequality points."),
    "wrong_whole": N_("Check what the fraction is a fraction of."),
}


def slips(**values: Value) -> list[WrongValue]:
    """Each named mistake, with the answer that it leads to."""
    return [(name.replace("_", "-"), value, tr(_REPLIES[name])) for name, value in values.items()]
