from muppetnb.classes.polls import ClassPolls
from tests.pages.teaching import seen
from tests.tasks.school import hand_in, sent
from tests.tasks.test_sitting_a_test import opened, started
from tests.widgets.driving import press, words


def test_a_poll_waits_until_she_has_handed_in(school):
    opened(school)
    ann, bo, teacher = started(school, "Ann Lee"), school.pupil("Bo Diaz"), school.teacher()
    for page in (ann, bo):
        school.live.set_online(page.device, True)
    ClassPolls(school.live).ask("How lucky are you?", "chance")
    assert "How lucky" in words(bo)
    assert "How lucky" not in sent(ann)
    press(teacher, "Ask")
    assert "Still to answer: <bdi>Bo Diaz</bdi>" in seen(teacher)
    hand_in(ann)
    ann._poll()
    assert "How lucky" in words(ann)
