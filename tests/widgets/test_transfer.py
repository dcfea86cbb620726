from unittest import mock

import pytest

from muppetnb.errors import Refusal
from muppetnb.widgets.panel import Panel
from muppetnb.widgets.parts import TextArea, TextBox
from muppetnb.widgets.transfer import CopyButton, DownloadButton, UploadButton
from tests.widgets.driving import copied, downloaded, fill, upload


class Desk(Panel):
    def __init__(self):
        super().__init__()
        self.area, self.taken = TextArea("Why", rows=3), []
        self.show(
            self.area,
            CopyButton(self, "Copy", self.text),
            DownloadButton(self, "Download", lambda: ("why.txt", self.text().encode())),
            UploadButton(self, "Upload", self.take, multiple=True, max_bytes=500_000),
        )

    def text(self):
        if not self.area.value:
            raise Refusal("Write something first.")
        return self.area.value

    def take(self, name, content):
        if content == b"bad":
            raise Refusal("That is no code.")
        self.taken.append((name, content))


def test_copy_and_download_are_made_on_the_click():
    desk = Desk()
    for text in ("first", "sécond"):
        fill(desk, Why=text)
        assert copied(desk, "Copy") == text
        assert downloaded(desk, "Download") == ("why.txt", text.encode())


@pytest.mark.parametrize(("drive", "label"), [(copied, "Copy"), (downloaded, "Download")])
def test_a_refusal_is_shown_and_nothing_is_handed_over(drive, label):
    desk = Desk()
    assert drive(desk, label) is None
    assert desk.notice.text == "Write something first."


def test_files_that_are_refused_are_named_and_the_rest_are_taken():
    desk = Desk()
    upload(desk, "Upload", {"big": bytes(500_001), "a": b"1", "b": b"bad", "empty": b""})
    assert desk.notice.text == "big is too big: the limit is 0.5 MB. b: That is no code."
    upload(desk, "Upload", {"a": b"1"})
    assert desk.taken == [("a", b"1"), ("empty", b""), ("a", b"1")]
    assert desk.notice.text == ""


@pytest.mark.parametrize("kind", [TextBox, TextArea])
def test_typed_text_is_not_sent_back_over_later_keys(kind):
    box = kind("Why")
    with mock.patch.object(box, "_send") as send:
        box._handle_custom_msg({"typed": "because"}, [])
        assert (box.value, send.call_count) == ("because", 0)
        box.value = ""
        assert send.call_count == 1
