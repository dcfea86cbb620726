"""`muppetnb class`, through its real protocol."""

import json
import re
import shutil
import ssl
import subprocess
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from urllib.parse import urlsplit

import psutil
import pytest
import websocket

from muppetnb import cli
from muppetnb.server import links
from muppetnb.server.links import ClassKeys, Reach
from tests.browser.jupyter import wait_until
from tests.live.serving import RunningClass
from tests.live.wire import WiredDevice

pytestmark = pytest.mark.slow

COINS = Path(__file__).parent.parent / "cases/coins.md"


def start(folder, *options, **more):
    shutil.copy(COINS, folder)
    return RunningClass(folder, "--lesson=coins.md", *options, **more)


@pytest.fixture(scope="module")
def run(tmp_path_factory):
    with start(tmp_path_factory.mktemp("class")) as running:
        yield running


def joined(run, name, **options):
    return WiredDevice(run.pupils_link, **options).load().join(name)


def answer(device, typed):
    device.type("Your answer", typed)
    device.press("Check")


def tries(run, name):
    run.live.refresh()
    [pupil] = [each for each in run.live.roster.pupils.values() if each.name == name]
    return run.live.work(pupil.id, "coins").answer("exact").tries


def is_alive(process):
    return process.is_running() and process.status() != psutil.STATUS_ZOMBIE


def test_it_listens_on_loopback_and_keeps_its_links_private(run):
    server = psutil.Process(run.process.pid)
    listening = [
        c.laddr for p in (server, *server.children(True)) for c in p.net_connections() if not c.raddr
    ]
    assert {address.ip for address in listening} == {"127.0.0.1"}
    assert len(run.pupils_link) <= len("http://127.0.0.1:65535/abcd-efgh")
    assert not run.live.store.path("links.json").stat().st_mode & 0o077


def test_a_pupil_is_sent_nothing_of_the_teachers_or_anothers_or_that_is_not_due(run):
    teacher, ann, bo = WiredDevice(run.teachers_link).load(), joined(run, "Annabel"), joined(run, "Bo")
    assert run.pupils_link in teacher.words()
    for pupil, typed in ((ann, "123/457"), (bo, "1/3")):
        pupil.press("Next")
        answer(pupil, typed)
        pupil.press("Next")
    bo.load()
    assert (tries(run, "Annabel"), tries(run, "Bo")) == (["123/457"], ["1/3"])
    sent = b"".join(bo.traffic).decode(errors="replace")
    assert "Why is that?" in sent
    token = run.teachers_link.partition("token=")[2]
    hidden = [
        token,
        teacher.kernel_id,
        ann.kernel_id,
        str(run.folder),
        "Annabel",
        "123/457",
        "not yet due",
        "thrice",
    ]
    assert [secret for secret in hidden if secret in sent] == []
    assert token not in run.log.read_text()


def test_the_pupils_link_leads_to_no_other_route(run):
    pupil = joined(run, "Cy")
    code, kernel = run.pupils_link.rpartition("/")[2], f"api/kernels/{pupil.kernel_id}"
    store = run.live.store.path("links.json")
    climbs = ["%2e%2e/" * 12 + str(store), "/" + str(store), "..%2f" * 12 + "etc/passwd"]
    paths = [
        *("teacher", "projector", f"teacher?token={code}", f"{code}/teacher", "login", "tree", "lab"),
        *("api", "api/kernels", "api/contents", "api/sessions", "api/terminals", f"{kernel}/restart"),
        *("coins.md", "files/coins.md", "voila/files/coins.md", "voila/render/coins.md", "voila/tree"),
        *(
            f"voila/{route}/{climb}"
            for route in ("static", "labextensions", "api/themes")
            for climb in climbs
        ),
        f"voila/execution/{pupil.kernel_id}",
    ]
    with ThreadPoolExecutor(len(paths)) as pool:
        statuses = dict(zip(paths, pool.map(lambda path: pupil.request(path).status, paths), strict=True))
    assert {path: status for path, status in statuses.items() if status not in (403, 404, 429)} == {}
    assert [
        pupil.request(path, method).status for path, method in [(kernel, "DELETE"), ("api/kernels", "POST")]
    ] == [405, 404]


def test_a_device_reaches_only_its_own_kernel_and_only_from_its_own_page(run):
    pupil, others = joined(run, "Di"), [WiredDevice(run.teachers_link).load(), joined(run, "Ed")]
    for other in others:
        assert pupil.request(f"api/kernels/{other.kernel_id}").status == 404
        assert pupil.request(f"voila/api/shutdown/{other.kernel_id}", "POST").status == 404
        for device in (pupil, WiredDevice(run.pupils_link)):
            with pytest.raises(websocket.WebSocketBadStatusException, match="403"):
                device.connect(other.kernel_id)
        assert other.standing() == "well"
    with pytest.raises(websocket.WebSocketBadStatusException, match="403"):
        pupil.connect(origin="http://127.0.0.1:1")
    leaving = f"voila/api/shutdown/{pupil.kernel_id}"
    assert pupil.request(leaving, "POST", Origin="http://127.0.0.1:1").status == 404
    assert (pupil.request(leaving, "POST").status, pupil.standing()) == (204, "left")


def test_only_a_widgets_own_messages_reach_the_kernel(run):
    pupil, file = joined(run, "Flo"), run.folder / "ran"
    code = {"code": f"open({str(file)!r}, 'w')", "silent": False, "cursor_pos": 0}
    kinds = ["execute", "inspect", "complete", "history", "debug", "shutdown", "interrupt", "create_subshell"]
    refused = [
        pupil.send(f"{kind}_request", code, channel) for kind in kinds for channel in ("shell", "control")
    ]
    refused.append(pupil.send("comm_open", {"comm_id": "new", "target_name": "jupyter.widget", "data": {}}))
    for rubbish in (b"", b"\xff" * 64, b"\x01" + bytes(7)):
        pupil.socket.send_binary(rubbish)
    pupil.set(pupil.find("Back"), disabled=False, description="Changed")
    pupil.press("Next")
    assert [id for id in refused if id.encode() in b"".join(pupil.traffic)] == []

    pupil.connect(protocols=())  # Jupyter's older protocol
    for kind in ("execute_request", "kernel_info_request"):
        header = {"msg_id": f"old-{kind}", "msg_type": kind, "session": "wire", "version": "5.2"}
        pupil.socket.send(
            json.dumps({"header": header, "parent_header": {}, "metadata": {}, "content": code})
        )
    while "old-kernel_info_request" not in (reply := pupil.socket.recv()):
        assert "old-execute" not in reply
    assert not file.exists()


def test_pause_and_hold_come_by_themselves_and_are_kept_by_the_kernel(run):
    pupil = joined(run, "Gil")
    pupil.press("Next")
    pupil.type("Your answer", "1/2")
    check, menu = pupil.find("Check"), pupil.find("Go to")
    run.live.set_paused()
    pupil.tell(check, event="click")
    pupil.set(menu, index=0)
    pupil.wait_for("Paused")
    assert tries(run, "Gil") == []
    run.live.set_paused(False)
    pupil.wait_for("What is the chance")
    pupil.press("Check")
    assert tries(run, "Gil") == ["1/2"]

    run.live.hold("coins", 0, 0)
    pupil.wait_for("How likely")
    pupil.set(pupil.find("Next"), disabled=False)
    pupil.press("Next")
    pupil.set(menu, index=2)
    pupil.press("Practice")
    run.live.release()
    assert "How likely" in pupil.words()
    assert b"Why is that?" not in b"".join(pupil.traffic)


def test_a_flood_stops_one_device_and_no_other(run):
    noisy, quiet = joined(run, "Hal"), joined(run, "Ivy")
    for _ in range(400):
        noisy.send("kernel_info_request", {})
    while (frame := noisy.socket.recv_frame()).opcode != websocket.ABNF.OPCODE_CLOSE:
        pass
    assert b"Too many messages" in frame.data
    assert noisy.standing() == "flooded"
    quiet.press("Next")
    assert "What is the chance" in quiet.words()
    assert "How likely" in noisy.load().words()


def test_a_page_that_goes_in_mid_reply_leaves_no_traceback(run):
    pupil, logged = joined(run, "Iris"), len(run.log.read_text())
    for door in ("Practice", "Lessons") * 2:
        click = {"method": "custom", "content": {"event": "click"}}
        pupil.send("comm_msg", {"comm_id": pupil.find(door), "data": click})
        for _ in range(10):
            pupil.socket.recv()
        pupil.load()
    assert "Traceback" not in run.log.read_text()[logged:]


def offline(teacher):
    """The names that the teacher's grid shows as not connected."""
    return re.findall(r"mnb-offline[^>]*>(?:<[^>]*>)*([^<]+)", str(teacher.widgets))


def test_a_card_s_link_signs_her_in(run):
    [pupil] = run.live.join("her-last-device", "Quentin")
    device = WiredDevice(run.pupils_link)
    device.request(f"?pupil={run.live.code_of(pupil.ids)}")
    assert "Quentin" in device.load().words()
    device.hang_up()


def test_a_third_tab_takes_over_from_the_first(run):
    tabs = [joined(run, "Jo"), WiredDevice(run.pupils_link), WiredDevice(run.pupils_link)]
    for tab in tabs[1:]:
        for cookie in tabs[0].cookies:
            tab.cookies.set_cookie(cookie)
        assert "Jo" in tab.load().words()
    assert [tab.standing() for tab in tabs] == ["replaced", "well", "well"]
    teacher = WiredDevice(run.teachers_link).load()
    assert "Jo" not in offline(teacher)
    for tab in tabs:
        tab.hang_up()
    wait_until(lambda: "Jo" in offline(teacher.load()), "the device to be away")
    teacher.hang_up()
    assert tabs[2].standing() == "cut"


def test_wrong_codes_are_slowed_and_then_refused_while_the_right_one_gets_in(run):
    def guess(number):
        began = time.monotonic()
        return WiredDevice(run.pupils_link).request(f"wrong{number}").status, time.monotonic() - began

    with ThreadPoolExecutor(60) as pool:
        replies = list(pool.map(guess, range(60)))
    assert {status for status, _ in replies} == {403, 429}
    assert max(seconds for status, seconds in replies if status == 403) >= 3
    base, _, code = run.pupils_link.rpartition("/")
    assert "Class code" in WiredDevice(base).request().text
    assert "Who is here?" in WiredDevice(f"{base}/?code={code.upper().replace('-', '+')}").load().words()


def test_a_full_class_refuses_a_newcomer_but_not_its_own_pupils_or_teacher(tmp_path):
    with start(tmp_path, "--devices=2") as run:
        ann, bo = joined(run, "Ann"), joined(run, "Bo")
        status, text = WiredDevice(run.pupils_link).request()
        assert (status, "It takes 2 devices at once" in text) == (503, True)
        WiredDevice(run.teachers_link).load()
        ann.load()
        bo.hang_up()
        wait_until(lambda: bo.standing() == "cut", "Bo to be missed")
        onlooker = WiredDevice(run.pupils_link).load()
        assert "Bo" in bo.load().words()
        assert [each.standing() for each in (ann, bo, onlooker)] == ["well", "well", "left"]


def test_a_kill_loses_no_work_and_no_link_and_leaves_no_worker(tmp_path):
    with start(tmp_path) as run:
        ann, before = joined(run, "Ann"), (run.pupils_link, run.teachers_link)
        ann.press("Next")
        answer(ann, "1/8")
        wait_until(lambda: psutil.Process(run.process.pid).children()[1:], "a worker")
        processes = psutil.Process(run.process.pid).children(recursive=True)
        run.kill()
        wait_until(lambda: not any(map(is_alive, processes)), "the workers to stop")
        run.start()
        assert (run.pupils_link, run.teachers_link) == before
        assert ann.standing() == "left"
        assert "Right!" in ann.load().words()

        again = subprocess.run(run.process.args, cwd=tmp_path, capture_output=True, text=True)
        assert (again.returncode, again.stdout) == (0, "Pupils: {}\nTeacher: {}\n".format(*before))
        run.kill()
        run.start("--new-links")
        assert (ann.request().status, WiredDevice(before[1]).request().status) == (403, 403)
        assert urlsplit(run.pupils_link).port == run.port
        ann.link = run.pupils_link
        assert "Right!" in ann.load().words()


def test_it_serves_https_with_a_certificate(tmp_path):
    making = "openssl req -x509 -newkey rsa:2048 -nodes -keyout key.pem -out cert.pem -subj /CN=class"
    subprocess.run([*making.split(), "-addext", "subjectAltName=IP:127.0.0.1"], cwd=tmp_path, check=True)
    tls = ssl.create_default_context(cafile=tmp_path / "cert.pem")
    with start(
        tmp_path,
        "--certificate=cert.pem",
        "--key=key.pem",
        "--devices=2",
    ) as run:
        assert run.pupils_link.startswith("https://")
        ann = joined(run, "Ann", tls=tls)
        assert "How likely" in ann.words()
        assert [cookie.secure for cookie in ann.cookies if "visitor" in cookie.name] == [True]
        assert run.pupils_link in WiredDevice(run.teachers_link, tls).load().words()


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ([" "], "needs a name"),
        (["8B", "--lesson=99"], "lessons are numbered"),
        (["8B", "--lesson=none.md"], "none.md"),
        (["8B", "--certificate=none.pem"], "can't be opened"),
        (["8B", f"--certificate={COINS}"], "in PEM"),
        (["8B", "--key=key.pem"], "--certificate"),
        (["8B", "--address=school.example"], "not an address"),
        (["8B", "--base-path=a b"], "not a path"),
        (["8B", "--devices=0"], "at least 1"),
        (["8B", str(COINS)], "--lesson"),
    ],
)
def test_a_bad_option_is_named_and_nothing_is_written(tmp_path, monkeypatch, capsys, words, cause):
    monkeypatch.chdir(tmp_path)
    assert cli.main(["class", *words]) == 1
    assert cause in capsys.readouterr().err
    assert list(tmp_path.iterdir()) == []


def test_links_name_the_address_that_browsers_can_reach(monkeypatch):
    monkeypatch.setattr(links, "public_ips", lambda: ["169.254.3.4", "192.168.56.1", "192.168.1.20"])
    keys = ClassKeys("bcdfghjk", "0" * 32, 8123)

    def both(**options):
        return Reach(**options).pupils_link(keys), Reach(**options).teachers_link(keys).partition("teacher")[
            0
        ]

    assert both(ip="0.0.0.0") == ("http://192.168.1.20:8123/bcdf-ghjk", "http://127.0.0.1:8123/")
    assert both(ip="::1", path="a/b") == ("http://[::1]:8123/a/b/bcdf-ghjk", "http://[::1]:8123/a/b/")
    assert both(address="https://School.example:443/maths")[0] == "https://school.example/maths/bcdf-ghjk"
