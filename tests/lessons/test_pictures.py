"""Pictures in a lesson's text, and passing a lesson on."""

import shutil
import zipfile
from pathlib import Path

import pytest

import muppetnb as mnb
from muppetnb.classes import LiveClass
from muppetnb.classes.backups import make_backup, read_backup, restore
from muppetnb.classes.directory import ClassDirectory
from muppetnb.classes.library import LessonLibrary, read_upload
from muppetnb.errors import Refusal
from muppetnb.lessons.file.faults import FaultyLesson
from muppetnb.lessons.file.folder import zipped
from muppetnb.lessons.file.reader import read_lesson
from muppetnb.lessons.prose import plain
from muppetnb.pages.notebooks import Lesson
from muppetnb.reports.pack import authoring
from muppetnb.storage.place import Folder
from tests.pages.test_home_page import home_page
from tests.widgets.driving import upload, words
from tools.site import write_files

CASES = Path(__file__).parents[1] / "cases"
PNG = (CASES / "sweets.png").read_bytes()
SVG = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9">{}</svg>'


@pytest.fixture
def folder(tmp_path):
    (folder := tmp_path / "lesson").mkdir()
    for name in ("sweets.md", "sweets.png"):
        shutil.copy(CASES / name, folder)
    return folder


def lesson_with(folder, text):
    (file := folder / "mine.md").write_text(f'+++\nid = "mine"\ntitle = "Mine"\n+++\nFirst.\n\n{text}\n')
    return file


@pytest.mark.parametrize(
    ("name", "content", "kind"),
    [
        ("my bag (2).PNG", PNG, "png"),
        ("in/a.jpg", b"\xff\xd8\xff\xe0", "jpeg"),
        ("a.svg", SVG.format('<circle r="3"/>').encode(), "svg+xml"),
    ],
)
def test_a_picture_shows_in_text_and_in_a_question(folder, name, content, kind):
    (folder / name).parent.mkdir(exist_ok=True)
    (folder / name).write_bytes(content)
    picture = f'![A "bag" <b>]({name})'
    plan = authoring.checked(
        lesson_with(folder, f"{picture}\n```check\nid = 1\nask = '{picture} Red?'\nanswer = 1\n```"), False
    )
    (pages := Lesson(plan).pages()).go_to("1")
    assert words(pages).count(f'src="data:image/{kind};base64,') == 2
    assert 'alt="A &#34;bag&#34; &lt;b&gt;"' in plan.pages[0].blocks[0].html
    assert plain(plan.step("1").prompt) == 'A "bag" <b> Red?'


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("gone.png", None, "no picture gone.png"),
        ("../outside.png", PNG, "not in the lesson's folder"),
        ("%2e%2e/outside.png", None, "not in the lesson's folder"),
        ("https://example.org/a.png", None, "not in the lesson's folder"),
        ("C:\\pictures\\a.png", None, "not in the lesson's folder"),
        ("a.gif", b"GIF89a", "has to be a .png"),
        ("a.png", b"<html>", "not really a PNG"),
        pytest.param("a.png", PNG + bytes(1_000_000), "too big", id="big"),
        ("a.svg", SVG.format("<script>1</script>").encode(), "holds a script"),
        ("a.svg", SVG.format('<g onload="1"/>').encode(), "holds a script"),
        ("a.svg", b"<svg", "not an SVG"),
    ],
)
def test_one_that_cannot_be_shown_stays_text_and_check_says_why(folder, name, content, cause):
    if content:
        (folder / name).write_bytes(content)
    file = lesson_with(folder, f"![A bag]({name})")
    assert "<img" not in (shown := read_lesson(file).pages[0].blocks[0].html)
    assert "<i>[A bag]</i>" in shown
    with pytest.raises(FaultyLesson, match=f"line 7: .*{cause}"):
        authoring.checked(file, trust=False)


def test_a_link_out_of_the_folder_and_missing_alt_text(folder):
    (folder.parent / "outside.png").write_bytes(PNG)
    (folder / "link.png").symlink_to(folder.parent / "outside.png")
    with pytest.raises(FaultyLesson, match=r"(?s)leads out of.*Say what the picture shows"):
        authoring.checked(lesson_with(folder, "![A](link.png)\n![](sweets.png)\n`![code](x.png)`"), False)


def test_an_open_lesson_follows_its_picture_and_marks_outlast_it(folder):
    lesson, book = Lesson(read_lesson(file := folder / "sweets.md")), mnb.markbook("8B", lessons=[file])
    lesson.answer("first", "{red}/{0}".format(sum(lesson.values.values()), **lesson.values))
    pages = lesson.pages()
    shutil.rmtree(folder)
    book.add(lesson.code)
    assert [row.score.right for row in book.tally("sweets").rows.values()] == [1]
    folder.mkdir()
    shutil.copy(CASES / "sweets.md", folder)
    (folder / "sweets.png").write_bytes(b"\xff\xd8\xff\xe0")
    lesson.catch_up()
    assert "image/jpeg" in words(pages)


def test_one_file_opens_as_it_is(folder, tmp_path):
    authoring.share(read_lesson(folder / "sweets.md"), replace=False)
    file = Path(shutil.move(folder / "sweets.zip", tmp_path))
    assert zipfile.ZipFile(file).namelist() == ["sweets.md", "sweets.png"]
    assert "image/png" in words(Lesson(authoring.checked(file, trust=False)).pages())
    assert mnb.markbook("8B", lessons=[file]).plan("sweets").pictures["sweets.png"].content == PNG
    file.write_bytes(file.read_bytes()[:-40])
    with pytest.raises(Refusal, match="damaged"):
        read_lesson(file)


def test_pupils_and_the_site_get_the_pictures_and_no_notes(folder, tmp_path):
    (folder / "solved.png").write_bytes(PNG + b"1")
    (file := folder / "sweets.md").write_text(
        file.read_text() + "```notes\nWatch Bo. ![Solved](solved.png)\n```\n"
    )
    authoring.build(plan := authoring.checked(file, trust=False), replace=False)
    write_files(tmp_path / "site", [plan])
    for place in (folder / "sweets-for-pupils", tmp_path / "site"):
        assert sorted(each.name for each in place.glob("s[wo]*")) == [
            "sweets.ipynb",
            "sweets.md",
            "sweets.png",
        ]
        assert "Watch Bo" not in (place / "sweets.md").read_text()
        assert read_lesson(place / "sweets.md").doubts == []
    assert [
        (folder / f"sweets-{name}.html").read_text().count("image/png")
        for name in ("guide", "worksheet", "key")
    ] == [2, 4, 4]


def test_an_uploaded_lesson_keeps_its_pictures_and_so_does_a_backup(folder, tmp_path):
    files, page = authoring.lesson_files(read_lesson(folder / "sweets.md")), home_page()
    upload(page, "Add a lesson's file", {"sweets.md": files["sweets.md"]})
    assert "There is no picture" in words(page)
    upload(page, "Add a lesson's file", {"sweets.zip": zipped(files)})
    other = {"a/b.md": files["sweets.md"].replace(b'id = "sweets"', b'id = "b"'), "a/sweets.png": PNG + b"1"}
    upload(page, "Add a lesson's file", {"b.zip": zipped(other)})
    restore(
        elsewhere := ClassDirectory(tmp_path / "new"), read_backup("it", make_backup(page.view.directory))
    )
    for directory in (page.view.directory, elsewhere):
        plans = LessonLibrary(directory).plans()
        assert {id: [*plan.picture_files.values()] for id, plan in plans.items()} == {
            "sweets": [PNG],
            "b": [PNG + b"1"],
        }


@pytest.mark.parametrize("how", ["file", "zip", "library"])
def test_a_restored_class_has_its_lessons_pictures_and_translations(folder, tmp_path, how):
    (folder / "sweets.es.po").write_bytes(catalogue := b'msgid "Sweets"\nmsgstr "Caramelos"\n')
    files, home = (
        authoring.lesson_files(read_lesson(file := folder / "sweets.md")),
        ClassDirectory(folder / "data"),
    )
    if how != "file":
        (file := folder / "sweets.zip").write_bytes(zipped(files))
    if how == "library":
        (library := LessonLibrary(home)).keep("sweets", *read_upload(file.name, file.read_bytes())[1:])
        file = library.file_of("sweets")
    (live := LiveClass(Folder(folder), "8B")).found()
    live.offer("sweets", file)
    live.plan("sweets")
    home.remember(folder)
    backup = read_backup("it", make_backup(home))
    restore(home, backup)
    assert home.find("8B").live().plan("sweets").source.path == file
    shutil.rmtree(folder)
    for name in ("new", "newer"):
        restore(elsewhere := ClassDirectory(tmp_path / name), backup)
        plan = elsewhere.find("8B").live().plan("sweets")
        assert ([*plan.picture_files.values()], plan.source.translations) == ([PNG], (("es", catalogue),))
        backup = read_backup("it", make_backup(elsewhere))
        shutil.rmtree(elsewhere.path)
