"""The editor, worked by its forms as a teacher works it."""

import io
import os
import random
import zipfile
from pathlib import Path
from unittest import mock

import pytest
from PIL import Image

import muppetnb as mnb
from muppetnb.classes.backups import make_backup, read_backup, restore
from muppetnb.classes.directory import ClassDirectory
from muppetnb.classes.lessons import plan_of
from muppetnb.classes.library import LessonLibrary
from muppetnb.course import FILES, plan
from muppetnb.errors import Refusal, SaveError
from muppetnb.lessons.file.drafts import LessonDraft, draft_of
from muppetnb.lessons.file.reader import own_lesson
from muppetnb.lessons.file.writer import LessonDocument
from muppetnb.lessons.registry import registered_kinds
from muppetnb.lessons.screens import screens
from muppetnb.pages.editor.forms import KeysForm
from muppetnb.pages.editor.inputs import Composite, LineInput
from muppetnb.pages.editor.notation import typed_form, value_of
from muppetnb.pages.editor.outline import menus_for
from muppetnb.pages.editor.page import HELD_BACK, SAVED, UNSAVED
from muppetnb.reports.pack import authoring
from tests.pages.test_home_page import home_page, only_book
from tests.widgets.driving import downloaded, fill, find, on_show, press, upload, words

BY_HAND = """+++
id = "mine"   # never change this
title = "Mine"

[vary]
red = [3, 4]  # small
+++

You have @red red sweets.

```check
# the first
id = "one"
ask = "One?"   # short
answer = "1/2"
wrong."1/3" = "Thirds."  # half the class
wrong."1/5" = "Fifths."  # a few
```

```check
id = "two"
needs = ["one"]
ask = "Two?"
answer = "1/4"
```
"""


@pytest.fixture(autouse=True)
def in_a_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def editor():
    FILE.write_text(BY_HAND)
    return mnb.edit(FILE)


FILE = Path("mine.md")


def enter(editor, **values):
    for label, value in values.items():
        fill(editor._form, **{label: value})
    assert [each.error.text for each in on_show(editor) if hasattr(each, "error") and each.error.text] == []


def by_hand(old, new):
    assert old in FILE.read_text()
    FILE.write_text(FILE.read_text().replace(old, new))


def png(size=(4, 4)):
    pixels = random.Random(1).randbytes(size[0] * size[1] * 3)
    Image.frombytes("RGB", size, pixels).save(content := io.BytesIO(), "PNG")
    return content.getvalue()


def test_a_lesson_is_written_with_no_toml():
    editor = mnb.edit("mine")
    enter(editor, Title="Sweets", Vary_1_name="red", Vary_1_values="3 to 5")
    press(editor, "Picture")
    upload(editor, "Choose a picture", {"My bag (1).PNG": png()})
    assert "Fill this in" in words(editor._form)
    enter(editor, What_it_shows="A bag [of sweets]")
    press(editor, "Text")
    enter(editor, Text_words='It has @red "red" ones.\n\nAnd 6 green.')
    press(editor, "Experiment")
    enter(editor, Bag_1_item="red", Bag_1_how_many="@red", Bag_2_item="green", Bag_2_how_many="6", Take="2")
    press(editor, "Number question")
    enter(editor, Ask=r"Find $P(\text{same})$.", Marks="3", Hints_1="Add.", Hints_2="Two paths.")
    find(editor, "Answer: work it out from an experiment").value = True
    enter(editor, Answer_event_1_condition="all are the same")
    assert "Answer: " in editor.preview._key.value
    press(editor, "Multiple choice")
    enter(editor, Ask="Which?", Option_1_text="Red", Option_2_text="Green", Option_2_right=True)
    fill(editor, Add="tree")
    enter(editor, Ask="Complete it.")
    lesson = own_lesson(FILE)
    check, choice, tree = lesson.questions
    assert (lesson.title, lesson.values, lesson.all_faults) == ("Sweets", {"red": 3}, [])
    assert (check.mark("1/2").right, check.marks, check.hints) == (True, 3, ("Add.", "Two paths."))
    assert (choice.solution, choice.mark("Red").right, tree.block_name) == ("Green", False, "tree")
    assert SAVED in words(editor)
    assert "](picture:" in screens(lesson)[0].blocks[0].text
    assert screens(lesson)[0].steps == [check]
    names = zipfile.ZipFile(io.BytesIO(downloaded(editor, "Download to share")[1])).namelist()
    assert names == ["mine.md", *lesson.pictures]
    assert len(names) == 2

    editor.open_piece(6)
    enter(editor, Ask="Which colour?", Option_1_text="", Option_3_text="Blue")
    enter(editor, Option_1_text="Crimson")
    again = own_lesson(FILE).questions[1]
    assert [again.key, *(each.id for each in again.options[:2])] == [
        choice.key,
        *(each.id for each in choice.options),
    ]


def test_only_the_changed_words_of_a_file_change(editor):
    enter(editor, Vary_1_values="3, 4, 5")
    editor.open_piece(2)
    enter(editor, Ask="")
    enter(editor, Ask="First?", Wrong_1_reply="No.")
    wanted = BY_HAND.replace("3, 4]", "3, 4, 5]").replace("One?", "First?").replace("Thirds.", "No.")
    assert FILE.read_text() == wanted
    enter(editor, Wrong_3_wrong_answer="1/7", Wrong_3_reply="Sevenths.", Wrong_1_wrong_answer="1/9")
    assert '"Fifths."  # a few' in FILE.read_text()
    assert list(LessonDocument(FILE).record("one").wrong) == ["1/9", "1/5", "1/7"]


def test_a_fault_shows_at_its_field(editor):
    editor.open_piece(2)
    enter(editor, Wrong_2_wrong_answer="2/4")
    assert [name for name, each in editor._form._faults.items() if each.text] == ["wrong"]
    assert "to finish" in editor._outline.drawing
    enter(editor, Wrong_2_wrong_answer="1/@red")  # only some draws make it the answer
    enter(editor, Answer="1/4", Wrong_1_wrong_answer="1/9")
    assert "With red = 4" in editor._form._faults["wrong"].text
    enter(editor, Wrong_2_wrong_answer="1/5", Answer="0.333")
    assert "1/3" in editor._form._faults["answer"].text
    assert "to check" in editor._outline.drawing
    enter(editor, Answer='"3/8"')
    assert own_lesson(FILE).questions[0].answer == 3 / 8


def test_a_half_finished_step_reaches_no_class_and_is_not_lost(editor):
    press(editor, "Number question")
    enter(editor, Ask="Three?")
    assert FILE.read_text() == BY_HAND
    assert HELD_BACK in words(editor)
    editor.open_piece(2)
    enter(editor, Ask="First?")
    assert "First?" in words(editor.preview)
    assert FILE.read_text() == BY_HAND.replace("One?", "First?")
    editor.close()
    by_hand("Two?", "Second?")
    editor = mnb.edit(FILE)
    editor.open_piece(4)
    enter(editor, Answer="1/8")
    assert [each.prompt for each in own_lesson(FILE).questions] == ["First?", "Second?", "Three?"]
    assert not draft_of(FILE).exists()


def prompts():
    return [each.prompt for each in own_lesson(FILE).questions]


def test_a_class_keeps_the_last_finished_form_of_each_piece(editor):
    editor.open_piece(2)
    enter(editor, Answer="", Ask="Changed?")
    press(editor, "Move up")
    editor.open_piece(2)
    enter(editor, Text_words="You have @rde red sweets.")
    editor.open_piece(1)
    press(editor, "Text")
    enter(editor, Text_words="Some more words.")
    editor.open_piece(0)
    enter(editor, Title="Ours")
    assert (own_lesson(FILE).title, prompts()) == ("Ours", ["One?", "Two?"])
    assert FILE.read_text().replace("Some more words.\n\n", "") == BY_HAND.replace("Mine", "Ours")
    assert "Some more words." in FILE.read_text()
    assert LessonDraft(FILE).text == editor.draft.text


def test_a_change_that_would_break_another_piece_waits_alone(editor):
    enter(editor, Vary_1_name="green")
    editor.open_piece(3)
    enter(editor, Ask="Second?")
    assert FILE.read_text() == BY_HAND.replace("Two?", "Second?")


def test_a_new_lesson_opens_although_its_first_question_is_unfinished():
    editor = mnb.edit(FILE)
    for keys in ({"Ask": "One?"}, {"Ask": "Two?", "Answer": "1/2"}):
        press(editor, "Number question")
        enter(editor, **keys)
    assert prompts() == ["Two?"]


@pytest.mark.parametrize("writes", range(3))
def test_a_save_that_is_cut_short_loses_and_doubles_nothing(writes):
    FILE.write_text(BY_HAND)
    draft, replace, left = LessonDraft(FILE), os.replace, iter(range(writes))
    draft.change(before := BY_HAND.replace("One?", "").replace('answer = "1/2"\n', ""))

    def dying(*paths):
        if next(left, None) is None:
            raise KeyboardInterrupt
        replace(*paths)

    with mock.patch("os.replace", dying), pytest.raises(KeyboardInterrupt):
        draft.change(after := before.replace("sweets.\n", "sweets.\n\nMore.\n"))
    assert prompts() == ["One?", "Two?"]
    assert LessonDraft(FILE).text == (after if writes else before)
    assert ("More." in FILE.read_text(), list(Path().glob("*aside*"))) == (writes > 0, [])


@pytest.mark.parametrize(
    ("piece", "typed", "told"),
    [
        (0, {"Vary_2_name": "red", "Vary_2_values": "5, 6"}, "Two lines are both"),
        (2, {"Wrong_3_wrong_answer": "1/3", "Wrong_3_reply": "Again."}, "Two lines are both"),
        (4, {"Bag_2_item": "red", "Bag_2_how_many": "7"}, "Two lines are both"),
        (5, {"Answer_event_2_outcomes": "blue"}, "the same condition"),
        (5, {"Answer_experiment": 0, "Answer_event_1_outcomes": "blue"}, "Choose the experiment"),
        (6, {"What_it_shows": "A bag"}, "Now choose the picture"),
    ],
)
def test_what_no_lesson_could_hold_is_there_after_a_reload(piece, typed, told):
    FILE.write_text(
        text := BY_HAND
        + '\n```experiment\nid = "bag"\nbag = { red = 2 }\n```\n\n```check\nid = "three"\nask = "Three?"\n'
        + 'answer = { experiment = "bag", event = "red" }\n```\n'
    )
    (editor := mnb.edit(FILE)).open_piece(piece)
    if piece == 6:
        press(editor, "Picture")
    enter(editor, **typed)
    (editor := mnb.edit(FILE)).open_piece(piece)
    assert {label: find(editor._form, label.replace("_", " ")).value for label in typed} == typed
    assert (told in words(editor._form), FILE.read_text()) == (True, text)


def test_typing_that_never_arrived_is_taken_up_once_and_overwrites_no_later_edit(editor):
    def came_back(typed):
        (again := mnb.edit(FILE))._holder.receive({"place": place, "typed": typed}, [])
        return again

    editor.open_piece(2)
    press(editor, "Text")
    place = editor._holder.place
    for _ in range(2):
        editor = came_back({"Text words": "Between."})
    assert [each.text for each in editor.draft.document.pieces].index("Between.") == 3
    assert FILE.read_text().count("Between.") == 1
    editor.open_piece(4)
    place = editor._holder.place
    by_hand("You have", "Moved down.\n\nYou have")
    came_back({"Ask": "Second?", "Answer": "1/9"})
    assert (prompts(), own_lesson(FILE).questions[1].mark("1/9").right) == (["One?", "Second?"], True)
    assert "mine-set-aside-1.txt" in words(came_back({"Ask": "Stale?"}))
    assert (prompts()[1], Path("mine-set-aside-1.txt").read_text()) == ("Second?", "Stale?")


def test_a_hand_edit_outlasts_typing_and_undo(editor):
    editor.open_piece(2)
    by_hand("Two?", "Second?")
    enter(editor, Ask="First?")
    press(editor, "Undo")
    assert FILE.read_text() == BY_HAND.replace("Two?", "Second?")
    by_hand("One?", "By hand?")
    enter(editor, Ask="By form?")
    assert "By hand?" in FILE.read_text()
    assert find(editor._form, "Ask").value == "By hand?"
    assert "By form?" in Path("mine-set-aside-1.txt").read_text()
    assert "mine-set-aside-1.txt" in words(editor)


def test_a_backup_holds_what_is_unfinished(tmp_path):
    here, there = (ClassDirectory(tmp_path / name) for name in ("here", "there"))
    LessonLibrary(here).keep("mine", BY_HAND)
    LessonDraft(LessonLibrary(here).file_of("mine")).change(unfinished := BY_HAND.replace("Two?", ""))
    restore(there, read_backup("b", make_backup(here)))
    file = LessonLibrary(there).file_of("mine")
    assert (LessonDraft(file).text, file.read_text()) == (unfinished, BY_HAND)


def test_a_failed_save_is_told_and_tried_again(editor):
    with mock.patch("muppetnb.lessons.file.writer.write_atomically", side_effect=SaveError("Full.")):
        enter(editor, Title="New")
        assert UNSAVED in words(editor)
    editor.catch_up()
    assert own_lesson(FILE).title == "New"


@pytest.mark.parametrize(
    ("old", "new", "label"), [('"One?"', "One?", "Number question words"), ('1/4"\n```', '1/4"', "The file")]
)
def test_a_broken_file_is_mended_as_text(old, new, label):
    FILE.write_text(BY_HAND.replace(old, new))
    editor = mnb.edit(FILE)
    editor.open_piece(2)
    find(editor, label).value = find(editor, label).value.replace(new, old)
    assert len(own_lesson(FILE).questions) == 2


@pytest.mark.parametrize("seed", range(2))
def test_any_history_is_the_list_that_it_should_be_and_can_be_undone(editor, seed):
    rng, model, at = random.Random(seed), ["Mine", "You have @red red sweets.", "One?", "Two?"], 0
    for number in range(14):
        editor.open_piece(at := rng.randrange(len(model)))
        action = rng.choice(["Text", "New page", "Written answer", "Move up", "Move down", "Remove"])
        if action in ("Text", "New page", "Written answer"):
            press(editor, action)
            label = {"Text": "Text_words", "New page": "Page_words"}.get(action, "Ask")
            enter(
                editor,
                **{label: f"N{number}"},
                **({"Model": "M"} if rng.random() < 0.7 and label == "Ask" else {}),
            )
            model.insert(at + 1 if at else len(model), f"N{number}")
        elif at and not find(editor, action).disabled:
            press(editor, action)
            moved = model.pop(at)
            if action != "Remove":
                model.insert(at + (1 if action == "Move down" else -1), moved)
        pieces = LessonDraft(FILE).document.pieces
        assert [(each.table or {}).get("ask", each.text) for each in pieces[1:]] == model[1:]
        assert own_lesson(FILE)
    last = editor.draft.text
    for button, wanted in (("Undo", BY_HAND), ("Redo", last)):
        while not find(editor, button).disabled:
            press(editor, button)
        assert LessonDraft(FILE).text == wanted


def test_the_preview_tells_the_answer_and_an_undone_move_stays_on_its_piece(editor):
    editor.open_piece(2)
    press(editor, "Move up", "Undo")
    assert (find(editor._form, "Ask").value, "Answer: 1/2" in words(editor.preview)) == ("One?", True)


def test_a_lesson_with_no_finished_step_is_listed_by_its_title(tmp_path):
    fill(page := home_page(tmp_path / "data"), Title="Sweets")
    press(page, "Write a lesson")
    press(page, "Number question", "Done")
    assert any("Sweets (unfinished)" in getattr(each, "drawing", "") for each in on_show(page))


def test_other_numbers_are_other_and_the_preview_stores_nothing(editor, tmp_path):
    editor.open_piece(3)
    before = editor.preview.view.book.plan.values
    press(editor, "Other numbers")
    assert editor.preview.view.book.plan.values != before
    book = editor.preview.view.book
    assert book.needs_of(book.plan.step("two")) == []
    assert book.answer(book.plan.step("two"), "1/4").right
    assert [each.name for each in tmp_path.rglob("*") if each.is_file()] == ["mine.md"]


def touch(entry):
    """Type every box again as it is shown."""
    for inner in [*getattr(entry, "inputs", {}).values(), *getattr(entry, "rows", ())]:
        touch(inner)
    for inner in (each for each in vars(entry).values() if isinstance(each, Composite | LineInput)):
        touch(inner)
    if isinstance(entry, LineInput) and entry.widget.value:
        entry.widget.value += " "


@pytest.mark.parametrize("number", [2, 11])
def test_every_piece_of_one_of_ours_opens_and_can_be_typed_again(number):
    authoring.copy_lesson(number, FILE)
    document = LessonDocument(FILE)
    for at, piece in enumerate(document.pieces):
        if declaration := document.declarations.get(piece.kind):
            form = KeysForm(write := mock.Mock(), declaration, piece.table, menus_for(document, piece.id))
            touch(form._keys)
            assert (form.error.text, form.notice.text) == ("", "")
            document.write(at, write.call_args.args[0])
            form.close()
    document.save()
    mine, ours = own_lesson(FILE), plan(number)
    assert [each.printed_solution(mine) for each in mine.questions] == [
        each.printed_solution(ours) for each in ours.questions
    ]


def test_every_kind_has_a_form(editor):
    for kind in registered_kinds():
        editor.add(kind)
        enter(editor)
    assert FILE.read_text() == BY_HAND


def test_one_of_ours_is_changed_and_taught_with_no_trust(tmp_path):
    page = home_page(tmp_path / "data")
    fill(page, New_class="9C")
    press(page, "Make it")
    fill(page, Title="Our jump", Start_from=2)
    press(page, "Write a lesson")
    [editor], dropped = page.children, plan(2).questions[1].key
    places = {each.id: at for at, each in enumerate(editor.draft.document.pieces)}
    editor.open_piece(places[plan(2).board.key])
    assert [each.block_name for each in editor.preview.view.screen.steps] == ["board"]
    editor.open_piece(places[dropped])
    press(editor, "Remove", "Written answer")
    enter(editor, Ask="Why @WORKS?", Model="Because.")
    press(editor, "Done")
    [mine] = page.view.own_lessons.values()
    live = only_book(page).live
    live.offer(mine.id, mine.source.path)
    assert plan_of(live, mine.id).questions[1].prompt == "Why 2/5?"
    assert dropped not in [each.key for each in mine.steps]
    authoring.build(authoring.checked(mine.source.path, trust=False), replace=False)
    assert mnb.markbook("8B", lessons=[mine.source.path])


def test_a_borrower_runs_no_other_python():
    mnb.edit(FILE, based_on=2)
    by_hand("Gobo has his radish", "@replace")
    with pytest.raises(Refusal, match="has no replace"):
        own_lesson(FILE)
    Path("mine.py").write_text("open('ran', 'w').close()")
    with pytest.raises(Refusal, match="trust"):
        mnb.edit(FILE)
    assert not Path("ran").exists()
    with pytest.raises(Refusal, match="of your own"):
        mnb.edit(FILES[2])


def test_a_big_photo_is_made_small_enough_and_a_false_one_refused(editor):
    press(editor, "Picture")
    upload(editor, "Choose a picture", {"notes.png": b"words"})
    assert "not really a PNG" in words(editor)
    upload(editor, "Choose a picture", {"photo.png": png((1500, 300))})
    [picture] = own_lesson(FILE).pictures.values()
    assert Image.open(io.BytesIO(picture.content)).size == (1400, 280)


@pytest.mark.parametrize(
    "value", [6, "6", "a, b", ["a", 2], [["a", "b"], ["c"]], {"has": "x"}, True, "it's", 0.5]
)
def test_a_value_is_shown_as_it_would_be_typed(value):
    assert value_of(typed_form(value)) == value
