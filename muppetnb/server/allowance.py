"""How often somebody may do a thing."""

import time


class Allowance:
    """`burst` at once, and then `per_second`."""

    def __init__(self, burst: float, per_second: float) -> None:
        self._burst, self._per_second = burst, per_second
        self._left, self._checked = burst, time.monotonic()

    @property
    def used(self) -> float:
        now = time.monotonic()
        self._left = min(self._burst, self._left + (now - self._checked) * self._per_second)
        self._checked = now
        return self._burst - self._left

    def spend(self, cost: float = 1) -> bool:
        """False, with nothing spent, if there is too little left."""
        if self.used + cost > self._burst:
            return False
        self._left -= cost
        return True


class Allowances:
    """One for each of any number of people. Those who have been quiet take no memory."""

    def __init__(self, burst: float, per_second: float) -> None:
        self._terms = burst, per_second
        self._each: dict[str, Allowance] = {}

    def of(self, person: str) -> Allowance:
        if person not in self._each:
            self._each = {who: allowance for who, allowance in self._each.items() if allowance.used}
            self._each[person] = Allowance(*self._terms)
        return self._each[person]
