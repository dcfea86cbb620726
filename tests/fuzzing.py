"""Hypothesis strategies that damage a good file the way that accidents and editors do."""

import copy

from hypothesis import strategies as st

WORDS = st.sampled_from(["turn", "radish", "heap", "gobo", "red", "a6", "red-1", "own 3", "move", "roll", ""])
ATOMS = (
    st.none()
    | st.booleans()
    | st.integers(-3, 40)
    | st.integers()
    | st.floats()
    | WORDS
    | st.text(max_size=5)
)
VALUES = st.recursive(
    ATOMS, lambda inner: st.lists(inner, max_size=3) | st.dictionaries(WORDS, inner, max_size=2)
)


@st.composite
def edited_text(draw, text):
    start = draw(st.integers(0, len(text)))
    end = draw(st.integers(start, start + 8) | st.just(len(text)))
    return text[:start] + draw(st.text(max_size=4) | WORDS) + text[end:]


def _places(data):
    for key, value in data.items() if isinstance(data, dict) else enumerate(data):
        yield data, key
        if isinstance(value, dict | list):
            yield from _places(value)


@st.composite
def edited_data(draw, data):
    data = copy.deepcopy(data)
    places = list(_places(data))
    holder, key = places[draw(st.integers(0, len(places) - 1))]
    if draw(st.integers(0, 4)):
        holder[key] = draw(VALUES)
    else:
        del holder[key]
    return data
