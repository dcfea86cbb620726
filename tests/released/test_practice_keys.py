import json

from tests.released.practice_keys import PINNED, digests


def test_no_template_is_renamed_or_removed_or_changes_its_numbers_or_keys():
    """Stored tries are marked again from their numbers. A question that has to change needs a new name."""
    assert digests() == json.loads(PINNED.read_text())
