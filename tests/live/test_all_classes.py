"""`muppetnb class` with no name: several classes on one port, through the real protocol."""

import json
import os
import re
import shutil
import subprocess
import sys
import urllib.request
from pathlib import Path
from urllib.parse import urljoin, urlsplit

import psutil
import pytest
from jupyter_server.services.kernels.connection.base import deserialize_msg_from_ws_v1

from muppetnb.classes.directory import HOME_VARIABLE, ClassDirectory
from muppetnb.reports.classes import of_class
from muppetnb.server.links import ClassKeys
from tests.browser.jupyter import free_port, wait_until
from tests.live.serving import RunningClasses
from tests.live.wire import WiredDevice
from tests.ways_in.command import MUPPETNB

pytestmark = pytest.mark.slow

COINS = Path(__file__).parent.parent / "cases/coins.md"
HASTY_WINDOWS = """import mimetypes, muppetnb.cli, muppetnb.server.sign_ins as sign_ins
mimetypes.add_type("text/plain", ".js")
sign_ins.IDLE_SECONDS = 4
muppetnb.cli.main()"""
OLD_KEYS = ClassKeys("bcdfghjk", "a" * 32)


@pytest.fixture(scope="module")
def run(tmp_path_factory):
    """8B has the links that it had by itself."""
    folder = tmp_path_factory.mktemp("classes")
    directory, old_port = ClassDirectory(folder / "data"), free_port()
    for name in ("8B", "9C"):
        live = directory.make(name).live()
        live.offer("coins", Path(shutil.copy(COINS, live.path)))
        live.set_open("coins")
    old = {"code": OLD_KEYS.code, "token": OLD_KEYS.token, "port": old_port}
    directory.named("8B")[0].live().store.path("links.json").write_text(json.dumps(old))
    with RunningClasses(folder, command=(sys.executable, "-c", HASTY_WINDOWS)) as running:
        running.old_base = f"http://127.0.0.1:{old_port}/"
        yield running
    assert "Traceback" not in running.log.read_text()


def comm_ids(device):
    frames = (each for each in device.traffic if not each.startswith((b"<!DOCTYPE", b"{")))
    contents = [json.loads(deserialize_msg_from_ws_v1(frame)[1][3]) for frame in frames]
    states = [each["data"]["states"] for each in contents if "states" in each.get("data", {})]
    return {each["comm_id"] for each in contents if "comm_id" in each}.union(*states)


def test_a_browser_is_sent_only_its_own_widgets_and_can_address_no_others(run):
    teacher = run.teacher_of("8B")
    ann, bo, cy = (
        WiredDevice(run.pupils_link(of)).load().join(name)
        for of, name in (("8B", "Annabel"), ("8B", "Boris"), ("9C", "Cyril"))
    )
    for pupil in (ann, bo, cy):
        pupil.press("Fraggle Rock")
        pupil.press("Roll both")
    teacher.wait_for_drawing("Boris")
    ann.tell(teacher.find("Pause everybody"), event="click")
    ann.tell(bo.find("Practice"), event="click")
    for id in (*list(teacher.widgets)[:20], *list(bo.widgets)[:20]):
        ann.ask("comm_msg", {"comm_id": id, "data": {"method": "request_state"}})
    ann.ask("comm_info_request", {})
    for device in (teacher, ann, bo, cy):
        device.ask("kernel_info_request", {})
    assert teacher.find("Pause everybody")
    assert "Undo" in bo.words()
    for device in (teacher, bo, cy):
        sent = b"".join(ann.traffic)
        assert [id for id in comm_ids(device) if id.encode() in sent] == []
    for pupil in (ann, bo, cy):  # every widget that one of hers refers to is hers too
        assert set(re.findall(r"IPY_MODEL_(\w+)", str(pupil.widgets))) <= comm_ids(pupil)
    assert b"Cyril" not in b"".join(teacher.traffic)

    teacher.press("Pause everybody")
    ann.wait_for("Paused")
    cy.press("Lessons")
    assert "Paused" not in cy.words()
    teacher.press("Paused: carry on")


def test_a_second_tab_shows_what_the_first_saved(run):
    first, second = WiredDevice(run.pupils_link("9C")).load().join("Di"), WiredDevice(run.pupils_link("9C"))
    for cookie in first.cookies:
        second.cookies.set_cookie(cookie)
    first.press("Next")
    second.load()
    for typist, reader, text in ((first, second, "1/7"), (second, first, "1/77")):
        typist.type("Your answer", text)
        reader.wait_for(text)


def test_a_notebook_reads_and_adds_to_a_class_while_it_is_served(run):
    teacher = run.teacher_of("9C")
    WiredDevice(run.pupils_link("9C")).load().join("Edna")
    book = of_class(run.directory.named("9C")[0].store(), "9C")
    assert "Edna" in [each["name"] for each in book.pupils()]
    book.rename("Edna", "Edwina")
    teacher.wait_for_drawing("Edwina")


def test_a_classs_own_links_hold_and_open_only_that_class(run):
    assert "8B" in WiredDevice(run.old_base + "bcdf-ghjk").load().words()
    teacher = WiredDevice(f"{run.old_base}teacher?token={OLD_KEYS.token}").load()
    assert "8B" in teacher.words()
    others = ["classes", "pack/index.html", f"teacher?class={run.directory.named('9C')[0].key}"]
    assert [teacher.request(path).status for path in others] == [403] * 3


def test_a_class_that_is_made_on_the_page_can_be_joined_and_the_pack_is_served(run):
    home = WiredDevice(run.teachers_link).load()
    [box] = [id for id, each in home.on_show() if "New class" in each.get("description", "")]
    home.tell(box, typed="10A")
    home.press("Make it")
    assert "Flo" in WiredDevice(run.pupils_link("10A")).load().join("Flo").words()
    assert "The course" in home.request("pack/index.html").text
    assert home.request("pack/nothing.html").status == 404


@pytest.mark.parametrize("name", ["9C", "7New"])
def test_naming_a_class_meanwhile_prints_both_of_its_links(run, name):
    environment = os.environ | {HOME_VARIABLE: str(run.directory.path)}
    command = [MUPPETNB, "class", name, "--no-browser"]
    printed = subprocess.check_output(command, cwd=run.folder, env=environment, text=True)
    pupils, teacher = re.fullmatch(r"Pupils: (\S+)\nTeacher: (\S+)\n", printed).groups()
    assert name in WiredDevice(pupils).load().words()
    assert pupils in WiredDevice(teacher).load().words()


def test_the_network_is_let_in_and_shut_out_while_pages_stay_open(run):
    def listened_on():
        sockets = psutil.Process(run.process.pid).net_connections()
        return {each.laddr.ip for each in sockets if each.status == psutil.CONN_LISTEN}

    home = WiredDevice(run.teachers_link).load()
    assert listened_on() == {"127.0.0.1"}
    home.press("Let the school's network in")
    assert (listened_on(), run.directory.lets_network_in) == ({"0.0.0.0"}, True)
    home.press("Shut the network out")
    assert (listened_on(), home.standing()) == ({"127.0.0.1"}, "well")


def test_she_signs_out_and_on_another_computer_is_signed_out_when_idle(run):
    here, away = WiredDevice(run.teachers_link).load(), WiredDevice(run.teachers_link)
    away.headers["X-Forwarded-For"] = "192.0.2.1"
    away.load()
    token = urlsplit(run.teachers_link).query.removeprefix("token=")
    assert token not in str([each.value for each in away.cookies])
    wait_until(lambda: away.standing() == "left", "her sign-in to end")
    assert (away.request("classes").status, here.standing()) == (403, "well")
    assert "signed out" in here.request("sign-out").text
    assert (here.standing(), here.request("classes").status) == ("left", 403)


def test_scripts_have_their_type_whatever_the_system_says(run):
    with urllib.request.urlopen(urljoin(run.teachers_link, "voila/static/voila.js")) as reply:
        assert reply.headers["Content-Type"].endswith("/javascript")


def test_a_script_is_sent_once_and_only_scripts_are(run):
    device = WiredDevice(run.teachers_link)
    with urllib.request.urlopen(urljoin(run.teachers_link, "voila/static/voila.js")) as reply:
        device.headers["If-None-Match"] = reply.headers["Etag"]
    names = "voila.js", "voila-style.js", "none.js", "", "..%2Fconf.json"
    assert [device.request(f"voila/static/{name}").status for name in names] == [304, 200, 404, 404, 404]
