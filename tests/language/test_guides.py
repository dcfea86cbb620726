import pytest
from babel.messages import Message

from muppetnb.language import speaking
from muppetnb.lessons.passages import has_its_code_and_links
from muppetnb.reports.pack import documents
from muppetnb.storage.shipped import shipped


def test_a_guide_is_translated_with_its_title_links_and_tables():
    with speaking("es"):
        page = documents.guide_page("getting-started")
    assert "<title>Primeros pasos, para docentes" in page
    assert '<a href="assignments.html">tareas y exámenes</a>' in page
    assert "<td>Falta memoria</td>" in page


def test_only_a_changed_passage_shows_in_english(tmp_path, monkeypatch):
    english = shipped("docs/teachers/assignments.md").read_text("utf-8")
    changed = english.replace("For extra time", "For more time").replace("Both are ", "Both\nare ")
    (file := tmp_path / "assignments.md").write_text(changed, "utf-8")
    monkeypatch.setattr(documents, "shipped", lambda path: file)
    assert "For more time, press a pupil's name." in documents.guide_passages("assignments")
    with speaking("es"):
        page = documents.guide_page("assignments")
    assert all(words in page for words in ("For more time", "Ambos están en", "Nuevo examen"))


@pytest.mark.parametrize(
    ("translation", "fits"),
    [
        ("[Mira](a.md) `b`", True),
        ("Mira `b`", False),
        ("[Mira](c.md) `b`", False),
        ("[Mira](a.md) `c`", False),
    ],
)
def test_a_translation_keeps_the_code_and_the_links(translation, fits):
    assert has_its_code_and_links(Message("[See](a.md) `b`"), translation) is fits
