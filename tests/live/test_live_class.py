"""A live class's model. Each LiveClass stands for another kernel."""

import pytest

from muppetnb.classes import Hold, LiveClass, OwnLesson, Projection
from muppetnb.errors import Refusal
from muppetnb.reports.classes import of_class
from muppetnb.storage import Store
from muppetnb.storage.place import Folder
from muppetnb.work.entries import Goes, LessonEntry, Tried
from muppetnb.work.work import Work


@pytest.fixture
def kernel(tmp_path):
    LiveClass(Folder(tmp_path), "8B").found()
    return lambda name="8B": LiveClass(Folder(tmp_path), name)


def book_of(live):
    return of_class(Store(live.folder), live.name)


def do(live, device, *entries):
    store = live.store_on(device)
    store.journal("lesson-2", LessonEntry, store.last_open("lesson-2")).add(*entries)


def tries(live, pupil):
    return live.work(pupil.id, "2").answer("exact").tries


def names(live):
    live.refresh()
    return [pupil.name for pupil in live.roster.pupils.values()]


def on_disk(folder):
    return "".join(file.read_text() for file in folder.rglob("*") if file.is_file())


def test_a_class_has_its_markbooks_id_and_lives_beside_others(kernel, tmp_path):
    assert kernel(" 8 b").id == of_class(Store(Folder(tmp_path)), "8B").journal.id
    assert kernel(" 8 b").name == "8B"
    other = kernel("9C")
    assert not other.exists
    other.found()
    other.join("tablet", "Cy")
    kernel().join("tablet", "Ann")
    assert (names(kernel()), names(kernel("9C"))) == (["Ann"], ["Cy"])


def test_other_kernels_hear_of_a_change_once(kernel):
    teacher, pupil = kernel(), kernel()
    assert not pupil.refresh()
    teacher.set_paused()
    assert (pupil.refresh(), pupil.pacing.is_paused, pupil.refresh()) == (True, True, False)


def test_anothers_name_gives_none_of_her_work(kernel):
    live = kernel()
    (ann,) = live.join("laptop", "Ann")
    do(live, "laptop", Tried("exact", "1/2"))
    live.join("desk", "ann (2)")
    (second,) = live.join("tablet", " a\u200bnn ")
    assert (second.name, tries(live, second)) == ("ann (3)", [])
    assert tries(kernel(), ann) == ["1/2"]


@pytest.mark.parametrize("name", ["", "  ", "\u202e\u200d", "x" * 31, "\ud800"])
def test_a_bad_name_lets_nobody_in(kernel, name):
    with pytest.raises(Refusal, match="name"):
        kernel().join("tablet", "Ann", name)
    assert names(kernel()) == []


def test_a_pairs_work_counts_for_each_and_once_for_the_class(kernel):
    live = kernel()
    (ann,) = live.join("laptop", "Ann")
    do(live, "laptop", Tried("exact", "alone"))
    _, bo = live.join("laptop", "Bo")
    do(live, "laptop", Tried("exact", "together"), Goes("board", {"pool": 3}))
    live.sign_in("tablet", bo.id)
    do(live, "tablet", Tried("exact", "his own"))
    later = kernel()
    assert (tries(later, ann), tries(later, bo)) == (["alone", "together"], ["together", "his own"])
    assert Work.merged([later.work(each.id, "2") for each in (ann, bo)]).counts("board") == {"pool": 3}


def test_only_three_share_a_device(kernel):
    live = kernel()
    live.join("laptop", "Ann", "Bo", "Cy")
    (di,) = live.join("tablet", "Di")
    with pytest.raises(Refusal, match="At most 3"):
        live.join("laptop", "Ed")
    with pytest.raises(Refusal, match="At most 3"):
        live.sign_in("laptop", di.id)


def test_merging_keeps_even_what_a_kernel_adds_before_it_hears(kernel):
    teacher, slow = kernel(), kernel()
    (ann,) = teacher.join("laptop", "Ann")
    do(teacher, "laptop", Tried("exact", "1/2"))
    (again,) = slow.join("tablet", "Ann")
    book_of(teacher).merge(again.id, ann.id)
    do(slow, "tablet", Tried("exact", "2/5"))
    teacher.refresh()
    assert sorted(tries(teacher, ann)) == ["1/2", "2/5"]
    assert (names(slow), slow.roster.now_known_as(again.id).id) == (["Ann"], ann.id)
    assert slow.roster.devices_of(ann.id) == ["laptop", "tablet"]
    with pytest.raises(Refusal, match="nobody called"):
        book_of(slow).merge(ann.id, again.id)


def test_renaming_removing_and_restoring(kernel):
    live, other = kernel(), kernel()
    (pupil,) = live.join("laptop", "Rude")
    do(live, "laptop", Tried("exact", "1/2"))
    assert names(other) == ["Rude"]
    book_of(live).rename(pupil.id, "Ann")
    assert names(other) == ["Ann"]
    book_of(live).remove_pupil(pupil.id)
    assert (names(other), other.roster.on("laptop"), other.roster.removed[pupil.id].name) == ([], (), "Ann")
    book_of(live).restore_pupil(pupil.id)
    assert (names(other), tries(other, pupil)) == (["Ann"], ["1/2"])


def test_a_deleted_pupil_leaves_no_name_or_work(kernel, tmp_path):
    live = kernel()
    (ann,), (again,) = live.join("laptop", "Annabel"), live.join("tablet", "Annie")
    live.join("desk", "Bo")
    for device in live.roster.devices:
        do(live, device, Tried("exact", f"typed on the {device}"))
    book_of(live).merge(again.id, ann.id)
    book_of(live).delete_pupil(ann.id, for_good=True)
    assert names(kernel()) == ["Bo"]
    assert [word in on_disk(tmp_path) for word in ("Ann", "the laptop", "the tablet", "the desk")] == [
        0,
        0,
        0,
        1,
    ]


def test_a_deleted_class_is_gone_for_every_kernel(kernel, tmp_path):
    live, pupil, asleep = kernel(), kernel(), kernel()
    pupil.join("laptop", "Ann")
    assert names(asleep) == ["Ann"]
    live.delete()
    with pytest.raises(Refusal, match="deleted"):
        pupil.join("laptop", "Ann")
    assert on_disk(tmp_path) == ""
    live.found()
    live.join("tablet", "Bo")
    assert names(asleep) == ["Bo"]


def test_pacing_is_there_tomorrow(kernel, tmp_path):
    live = kernel()
    live.offer("socks", tmp_path / "mine" / "socks.md")
    live.set_open("socks")
    live.hold("2", 1, 3)
    live.set_revealed("2", "board")
    live.project("explanations", "2", "why")
    pacing = kernel().pacing
    assert pacing.own_lessons == {"socks": OwnLesson("mine/socks.md")}
    assert (pacing.open_lessons, pacing.hold) == (["socks", "2"], Hold("2", 1, 3))
    assert (pacing.revealed, pacing.projection) == (
        {("2", "board")},
        Projection("explanations", ("2", "why")),
    )
    live.set_open("2", False)
    assert (live.pacing.open_lessons, live.pacing.hold) == (["socks"], None)
    with pytest.raises(Refusal, match="first page"):
        live.hold("2", 3, 1)
