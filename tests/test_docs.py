"""The examples in the README and docs/ run, and their links lead somewhere."""

import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import muppetnb

pytestmark = pytest.mark.slow

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]


def examples(page):
    return re.findall(r"^```python\n(.*?)^```", page.read_text(encoding="utf-8"), re.MULTILINE | re.DOTALL)


@pytest.mark.parametrize("page", [page for page in PAGES if examples(page)], ids=lambda page: page.name)
def test_a_pages_examples_run_in_order(page, tmp_path):
    for example in ROOT.glob("examples/*.py"):
        shutil.copy(example, tmp_path)
    for lesson in re.findall(r"^````markdown\n(.*?)^````", page.read_text(encoding="utf-8"), re.M | re.S):
        (tmp_path / f"{re.search(r'id = .([a-z-]+)', lesson)[1]}.md").write_text(lesson, encoding="utf-8")
    run = subprocess.run(
        [sys.executable, "-c", "\n".join(examples(page))], cwd=tmp_path, capture_output=True, text=True
    )
    assert run.returncode == 0, run.stderr


def test_the_excerpts_of_pig_are_as_they_stand_in_its_file():
    page = (ROOT / "docs/adding-a-game.md").read_text(encoding="utf-8")
    excerpts = re.findall(r"^```python examples/pig.py\n(.*?)^```", page, re.MULTILINE | re.DOTALL)
    source = (ROOT / "examples/pig.py").read_text(encoding="utf-8")
    assert excerpts
    assert [excerpt for excerpt in excerpts if excerpt not in source] == []


@pytest.mark.parametrize(
    "page", [*PAGES, *sorted(ROOT.glob("notebooks/*.ipynb"))], ids=lambda page: page.name
)
def test_links_lead_to_files(page):
    links = re.findall(
        r"\]\((?!https?:|#)([\w./-]+)[)#]", re.sub(r"`!\[.*?`", "", page.read_text(encoding="utf-8"))
    )
    assert [link for link in links if not (page.parent / link).exists()] == []


def anchors(page):
    prose = re.sub(r"^(`{3,}).*?^\1$", "", page.read_text(encoding="utf-8"), flags=re.M | re.S)
    headings = re.findall(r"^#+ (.*)", prose, re.M)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_to_headings(page):
    links = re.findall(r"\]\(([\w./-]*)#([\w-]+)\)", page.read_text(encoding="utf-8"))
    assert [(file, to) for file, to in links if to not in anchors(page.parent / (file or page.name))] == []


def test_the_readme_lists_every_page():
    listed = (ROOT / "README.md").read_text(encoding="utf-8").partition("\n## Docs\n")[2]
    assert [page.name for page in PAGES[1:] if f"({page.relative_to(ROOT).as_posix()})" not in listed] == []


def test_the_api_page_has_every_public_name():
    page = (ROOT / "docs/api.md").read_text(encoding="utf-8")
    assert [name for name in muppetnb.__all__ if not re.search(rf"(`|mnb\.){name}\b", page)] == []
