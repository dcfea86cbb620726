"""The commands that write things for a teacher: her pack, her own lessons, and worksheets.

Each imports what it needs when it runs, so that the other commands start quickly.
"""

import argparse
import webbrowser
from pathlib import Path

from muppetnb.errors import Refusal
from muppetnb.launch.course import kept_versions
from muppetnb.launch.servers import made_folder, open_lab
from muppetnb.text import counted

PACK_FOLDER = "muppetnb-teacher"


def add_language(command: argparse.ArgumentParser) -> None:
    command.add_argument(
        "--language", default="en", metavar="TAG", help="of what is written: es or es-MX (en)"
    )


def _add_pack_options(command: argparse.ArgumentParser) -> None:
    add = command.add_argument
    add("folder", nargs="?", type=Path, metavar="DIR", help=f"for the pack ({PACK_FOLDER})")
    add("--lesson", type=Path, nargs="+", action="extend", default=[], metavar="FILE", help="add own lessons")
    add("--trust", action="store_true", help="run the Python files beside own lessons")
    add("--results", action="store_true", help="open the markbook in JupyterLab")
    add("--open", action="store_true", help="open the front page, as is done with no DIR")
    add("--no-browser", action="store_true", help="only print the link")


def _open_pack(options: argparse.Namespace) -> None:
    from muppetnb.reports.pack.documents import FRONT_PAGE
    from muppetnb.reports.pack.pack import RESULTS, write_pack, write_results

    with made_folder(options.folder or Path(PACK_FOLDER)) as folder:
        if options.results and not options.lesson and (folder / FRONT_PAGE).is_file():
            pack = write_results(folder, options.trust)
        else:
            print("Writing the teacher's pack...", flush=True)
            pack = write_pack(folder, options.lesson, options.trust)
            print(f"It is in {folder}\nIt holds the answers, so keep it from the pupils.")
            print(f"{counted(len(pack.written), 'file')} written.")
    print(kept_versions(pack.kept), end="")
    if options.results:
        open_lab(folder, "127.0.0.1", ["--no-browser"] * options.no_browser, RESULTS)
        return
    print(f"Front page: {(folder / FRONT_PAGE).as_uri()}", flush=True)
    if (options.open or not options.folder) and not options.no_browser:
        webbrowser.open((folder / FRONT_PAGE).as_uri())


def _add_lesson_options(command: argparse.ArgumentParser) -> None:
    actions = command.add_subparsers(dest="action", required=True)
    new = actions.add_parser("new", help="start a lesson file from a short example")
    copy = actions.add_parser("copy", help="start one from a lesson of the course")
    check = actions.add_parser("check", help="list a lesson file's faults")
    build = actions.add_parser("build", help="write its notebook, guide and worksheet beside it")
    share = actions.add_parser("share", help="write it and its pictures as one zip file")
    copy.add_argument("number", type=int, metavar="NUMBER")
    for action in (new, copy):
        action.add_argument("file", type=Path, metavar="NAME")
    for action in (check, build, share):
        action.add_argument("file", type=Path, metavar="FILE")
        action.add_argument("--trust", action="store_true", help="run the Python file beside it")
    for action in (build, share):
        action.add_argument("--replace", action="store_true", help="replace files that you have changed, too")
    add_language(build)
    build.add_argument("--versions", type=int, metavar="N", help="of the worksheet, if its numbers vary (4)")


def _work_on_lesson(options: argparse.Namespace) -> None:
    from muppetnb.reports.pack import authoring

    file = options.file.expanduser()
    match options.action:
        case "new":
            print(authoring.start_lesson(file))
        case "copy":
            print(authoring.copy_lesson(options.number, file))
        case "check":
            print(authoring.summary(authoring.checked(file, options.trust)))
        case "build":
            print(authoring.build(authoring.checked(file, options.trust), options.replace, options.versions))
        case "share":
            print(authoring.share(authoring.checked(file, options.trust), options.replace))


def _add_worksheet_options(command: argparse.ArgumentParser) -> None:
    add = command.add_argument
    add("skills", nargs="*", metavar="SKILL", help="such as venn; give none to list them")
    add("--lesson", metavar="N", help="also the skills of this lesson, or lesson file")
    add("--test", action="store_true", help="an end test, with marks")
    add("--level", type=int, help="1, 2 or 3 (by default the questions get harder)")
    add("--questions", type=int, metavar="N", help="how many (6, or one for each skill)")
    add("--versions", type=int, default=3, metavar="N", help="how many (3)")
    add("--class", dest="class_name", metavar="NAME", help="a version for each pupil of this class, by name")
    add("--seed", type=int, help="to get the same numbers as on an earlier sheet")
    add("--to", type=Path, default=Path(), metavar="DIR", help="where to write it (here)")


def _pupils_of(class_name: str) -> list[str]:
    from muppetnb.reports.classes import markbook

    if not (names := [str(pupil["name"]) for pupil in markbook(class_name).pupils()]):
        raise Refusal(
            f"No class called {class_name!r} has pupils in this folder. Run this in your class's folder."
        )
    return names


def _write_worksheet(options: argparse.Namespace) -> None:
    from muppetnb.exercises import sheets
    from muppetnb.exercises.choosing import skills_of
    from muppetnb.lessons.skills import SKILLS

    skills = [name for word in options.skills for name in word.replace(",", " ").split()]
    if lesson := options.lesson:
        skills += skills_of(int(lesson) if lesson.isdecimal() else lesson)
    if not (skills or options.test):
        lines = [f"  {skill:<22}{name}" for skill, name in SKILLS.items()]
        raise Refusal("\n".join(["Name one or more skills, as in `muppetnb worksheet venn trees`:", *lines]))
    sheet = (sheets.end_test if options.test else sheets.worksheet)(
        skills or sheets.FIRST_TEST,
        options.level,
        questions=options.questions,
        versions=options.versions,
        seed=options.seed,
        pupils=_pupils_of(options.class_name) if options.class_name else None,
    )
    questions, key = sheet.save(options.to)
    print(f"Open these in a browser, and print them.\n  Questions: {questions}\n  Key: {key}")


COMMANDS = {
    "teacher": (_add_pack_options, _open_pack, "write the teacher's pack, and open it"),
    "lesson": (_add_lesson_options, _work_on_lesson, "start, check or build a lesson of your own"),
    "worksheet": (_add_worksheet_options, _write_worksheet, "write a practice sheet or a test, with its key"),
}
