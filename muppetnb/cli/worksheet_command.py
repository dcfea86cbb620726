"""`muppetnb worksheet`: practice questions to print."""

import argparse
from pathlib import Path

from muppetnb.errors import Refusal


def add_worksheet_options(command: argparse.ArgumentParser) -> None:
    command.add_argument("skills", nargs="*", metavar="SKILL", help="such as venn; give none to list them")
    command.add_argument("--lesson", metavar="N", help="also the skills of this lesson, or lesson file")
    command.add_argument("--test", action="store_true", help="an end test, with marks")
    command.add_argument("--level", type=int, help="1, 2 or 3 (by default the questions get harder)")
    command.add_argument("--questions", type=int, metavar="N", help="how many (6, or one for each skill)")
    command.add_argument("--versions", type=int, default=3, metavar="N", help="how many (3)")
    command.add_argument("--seed", type=int, help="to get the same numbers as on an earlier sheet")
    command.add_argument("--to", type=Path, default=Path(), metavar="DIR", help="where to write it (here)")


def write_worksheet(options: argparse.Namespace) -> None:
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
    )
    questions, key = sheet.save(options.to)
    print(f"Open these in a browser, and print them.\n  Questions: {questions}\n  Key: {key}")
