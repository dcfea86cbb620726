"""The templates of the practice questions. Importing this enters them all."""

from muppetnb.course.practice import (  # noqa: F401
    averages,
    cards,
    combining,
    conditions,
    distributions,
    frequencies,
    inference,
    normal,
    one_go,
    positions,
    sets,
    significance,
    spread,
    surveys,
)
