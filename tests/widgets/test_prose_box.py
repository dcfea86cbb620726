from muppetnb.lessons.widgets.looks import ProseBox


def test_markdown_and_maths_are_drawn_from_the_start_and_after_a_change():
    box = ProseBox("Is $x$ **red**?")
    assert "<math" in box.value
    assert "<strong>red</strong>" in box.value
    box.say("*Blue*")
    assert "<em>Blue</em>" in box.value
