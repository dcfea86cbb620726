"""Whatever happens in a class, every report agrees with a plain model of it, and so with the others."""

import csv
import io
import os
import re
from html import unescape

import openpyxl
import pytest

from muppetnb.lessons.skills import SKILLS
from muppetnb.pages.notebooks import view_of
from muppetnb.widgets.live_sheet import LiveSheet
from tests.reports.plain_class import FIRST, LATER, NOT_TRIED, total
from tests.reports.random_class import KEYS, RandomClass, random_history
from tests.widgets.driving import on_show, press

SKILL_OF = {"match": "trees", "sure": "venn"}


def begun(model):
    return [pupil for pupil in model.pupils if model.events(pupil)]


def expected_rows(run):
    rows = {(pupil.name, key): run.model.row(pupil, key) for pupil in begun(run.model) for key in KEYS}
    for (_, key), row in rows.items():
        for column in ("first_answer", "last_answer") if key == "sure" else ():
            row[column] = run.options.get(row[column], "")
    return rows


def by_pupil_and_question(rows):
    found = {(row["name"], row["question"]): row for row in rows}
    assert len(found) == len(rows)
    return found


def check_rows(run):
    found, expected = by_pupil_and_question(run.book.rows()), expected_rows(run)
    assert sorted(found) == sorted(expected)
    for at, row in expected.items():
        assert {column: found[at][column] for column in row} == row, at


def check_goes(run):
    model, tally = run.model, run.book.tally("socks")
    assert tally.pooled == model.pooled()
    assert sorted(tally.dots) == model.dots()
    scores = {pupil.name: model.score(pupil) for pupil in begun(model)} | model.typed
    assert {group.name: group.score for group in tally.groups} == scores
    assert not tally.lost_outcomes


def read_csv(content):
    rows = csv.DictReader(io.StringIO(content.decode("utf-8-sig")))
    return [{column: cell.removeprefix("'") for column, cell in row.items()} for row in rows]


def check_csv(run):
    as_text = [
        {key: "" if cell is None else str(cell) for key, cell in row.items()} for row in run.book.rows()
    ]
    assert read_csv(run.book.as_file(".csv")) == as_text
    goes = read_csv(run.book.tally("socks").csv)
    assert total((int(row["Successes"]), int(row["Tries"])) for row in goes) == run.model.pooled()


def first_times(model):
    """For each pupil and skill that she has met, whether she was right first time."""
    states = {
        (pupil.name, SKILL_OF[key]): model.state(pupil, key) for pupil in begun(model) for key in SKILL_OF
    }
    return {at: state == FIRST for at, state in states.items() if state != NOT_TRIED}


def check_skill_rows(run):
    rows = run.book.skill_rows()
    found = {(row["name"], row["skill"]): (row["lessons_first_try"], row["lessons_tried"]) for row in rows}
    assert found == {at: (is_first, 1) for at, is_first in first_times(run.model).items()}


def check_sheets(run):
    model, workbook = run.model, openpyxl.load_workbook(io.BytesIO(run.book.as_file(".xlsx")))
    pupils, rows = begun(model), expected_rows(run)

    def sheet(title):
        headings, *lines = workbook[title].values if title in workbook else [()]
        return [dict(zip(headings, line, strict=True)) for line in lines]

    scores = {
        name: tuple(cells[:2]) for name, *cells in map(dict.values, sheet("Lessons")) if cells[0] is not None
    }
    assert scores == {
        each.name: (model.count(each, FIRST, LATER), model.count(each, FIRST)) for each in pupils
    }

    ids = {name: id for id, name in SKILLS.items()}
    shares = {
        (next(iter(line.values())), ids[heading]): share
        for line in sheet("Skills")
        for heading, share in line.items()
        if heading in ids and share is not None
    }
    assert shares == first_times(model)

    columns = {
        "Tries": "tries",
        "Hints": "hints",
        "First answer": "first_answer",
        "Last answer": "last_answer",
    }
    questions = {(line["Pupil"], KEYS[line["Number"] - 1]): line for line in sheet("Questions")}
    states = {(pupil.name, key): model.state(pupil, key) for pupil in pupils for key in KEYS[:3]}
    assert {at: line["Result"] for at, line in questions.items()} == states
    for at, line in questions.items():
        assert [line[heading] or None for heading in columns] == [
            rows[at][key] or None for key in columns.values()
        ]

    written = {name: cells[3:] for name, *cells in map(dict.values, sheet("Written answers"))}
    assert written == {
        each.name: written_line(model, each)
        for each in pupils
        if model.written(each) or model.standing_mark(each)
    }

    goes = sheet("Goes")
    assert total((line["Successes"], line["Tries"]) for line in goes) == model.pooled()
    own = {pupil.name: model.score(pupil)[1] for pupil in pupils if model.goes(pupil)}
    assert {line["Group"]: line["Tries"] + line["Shared (counted above)"] for line in goes} == own | {
        name: tries for name, (_, tries) in model.typed.items()
    }


def written_line(model, pupil):
    text, mark = model.written(pupil), model.standing_mark(pupil)
    if not mark:
        return [text, None, None, None]
    return [text or None, mark.mark, mark.comment, None if mark.text == text else mark.text]


def grid_of(panel, tab):
    """Each pupil's cells, as (text, title), under the columns' headings."""
    press(panel, tab)
    drawn = "".join(str(each.drawing) for each in on_show(panel) if isinstance(each, LiveSheet))
    grid = "".join(re.findall(r'<div class="mnb-class-grid.*?</table></div>', drawn, re.DOTALL))
    cell = re.compile(
        r'<t[hd][^>]*>\s*<(?:span|button)[^>]* title="([^"]*)"[^>]*>(.*?)</(?:span|button)>', re.DOTALL
    )
    lines = [
        [(unescape(text), unescape(title)) for title, text in cell.findall(line)]
        for line in grid.split("<tr>")
    ]
    headings = [text for text, _ in lines[1]] if lines[1:] else []
    return {
        line[0][1]: dict(zip(headings, line[1:], strict=True))
        for line in lines[2:]
        if len(line) > len(headings)
    }


def check_grids(run, panel):
    model = run.model
    lessons, questions, skills = (grid_of(panel, tab) for tab in ("Lessons", "Questions", "Skills"))
    scores = {name: text for name, cells in lessons.items() for text, _ in cells.values() if text}
    assert scores == {each.name: f"{model.count(each, FIRST, LATER)}/2" for each in begun(model)}

    shares = {
        (name, skill): text for name, cells in skills.items() for skill, (text, _) in cells.items() if text
    }
    assert shares == {(name, SKILLS[id]): f"{first:d}/1" for (name, id), first in first_times(model).items()}

    for pupil in begun(model):
        cells = questions[pupil.name]
        assert cells["Goes"][0] == str(model.score(pupil)[1] or "")
        for number, key in enumerate(KEYS, 1):
            text, title = cells[str(number)]
            if key == "why" and (mark := model.standing_mark(pupil)):
                assert text == f"{mark.mark}{' !' * (mark.text != model.written(pupil))}"
            else:
                state, has_hint = model.state(pupil, key), model.row(pupil, key)["hints"]
                assert title == ("Begun" if state == NOT_TRIED and has_hint else state), (pupil.name, key)


def play(history, folder, monkeypatch, tell=print):
    run = RandomClass(folder, monkeypatch)
    panel = view_of(run.book)  # which stays open, as on the teacher's other screen
    try:
        for action, seed in history:
            if told := run.do(action, seed):
                tell(told)
                check_rows(run)
                check_goes(run)
        check_grids(run, panel)
    finally:
        panel.close()
    check_sheets(run)
    run.restart()
    for check in (check_rows, check_goes, check_csv, check_skill_rows):
        check(run)


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(int(os.environ.get("HISTORIES", 12))))
def test_every_report_agrees_with_the_model(seed, tmp_path, monkeypatch):
    """A failure prints what had happened. For a longer search, set HISTORIES."""
    play(random_history(seed, 90), tmp_path, monkeypatch)


SHORT_HISTORIES = {
    "a removed pupil is on a new list": "join work_live remove set_class_list restore",
    "partners under one name, and then new ids": "set_class_list begin_notebook split_under_one_name "
    "work_in_notebook renumber work_in_notebook:1 delete",
    "a pair's answer is marked while merged": (
        "set_class_list:353 join:893 begin_notebook:600 merge:402 mark:6 undo_merge:713"
    ),
    "a partner is merged into one who is deleted": (
        "join:240 set_class_list:691 begin_notebook:61 merge:478 delete:336"
    ),
    "a wholly new name keeps her id": (
        "begin_notebook:564 merge:281 set_class_list:730 undo_merge:738 renumber:884 set_class_list:98"
    ),
    "partners under one name hand in while merged": (
        "set_class_list:304 join:629 begin_notebook:157 split_under_one_name:355 begin_notebook:478 "
        "merge:109 work_in_notebook:602 rename:582 undo_merge:430"
    ),
    "her other name is on a partner's own work": (
        "set_class_list:63 begin_notebook:508 join:6 split_under_one_name:697 join:951 delete:482 "
        "merge:74 delete:577"
    ),
    "renamed while merged": "begin_notebook merge:1 rename undo_merge",
    "renamed by a list while merged": "begin_notebook set_class_list merge set_class_list:1 undo_merge",
    "on a new device while merged": "set_class_list join join merge split work_live undo_merge",
    "live only while merged": "begin_notebook:1 join merge split work_live undo_merge",
    "handed in while merged": "begin_notebook merge:1 work_in_notebook:1 rename undo_merge",
    "renamed, then handed in while merged": "begin_notebook:1 rename begin_notebook:1 merge:1 "
    "work_in_notebook:1 rename undo_merge",
    "listed after a merge has lent her an id": "join:807 begin_notebook:487 join:700 merge:242 "
    "set_class_list:29 undo_merge begin_notebook:159 delete:360 merge:979 set_class_list:170",
    "the partner of one who was merged is deleted": "begin_notebook:283 join:946 "
    "begin_notebook:550 begin_notebook:531 set_class_list:815 delete:407 merge:637 merge:922 "
    "begin_notebook:500 begin_notebook:151 merge:857 delete:276 split_by_code:98",
}
"""Each action has the seed 0, unless another follows it."""


@pytest.mark.parametrize("name", SHORT_HISTORIES)
def test_a_change_of_mind_loses_nothing(name, tmp_path, monkeypatch):
    words = [each.partition(":") for each in SHORT_HISTORIES[name].split()]
    told = []
    play([(action, int(seed or 0)) for action, _, seed in words], tmp_path, monkeypatch, told.append)
    assert len(told) == len(words)
