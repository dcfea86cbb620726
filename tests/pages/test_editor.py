"""The editor, worked by its forms as a teacher works it."""

import io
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
    enter(editor, Answer_experiment=1, Answer_event_1_condition="all are the same")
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


def test_a_half_finished_step_reaches_no_class_and_is_not_lost(editor):
    press(editor, "Number question")
    enter(editor, Ask="Three?")
    assert FILE.read_text() == BY_HAND
    assert HELD_BACK in words(editor)
    editor.open_piece(2)
    enter(editor, Ask="First?")
    assert "First?" in words(editor.preview)
    editor.close()
    by_hand("Two?", "Second?")
    editor = mnb.edit(FILE)
    editor.open_piece(4)
    enter(editor, Answer="1/8")
    assert [each.prompt for each in own_lesson(FILE).questions] == ["First?", "Second?", "Three?"]
    assert not draft_of(FILE).exists()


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
    last = editor.draft.text
    for button, wanted in (("Undo", BY_HAND), ("Redo", last)):
        while not find(editor, button).disabled:
            press(editor, button)
        assert LessonDraft(FILE).text == wanted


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
