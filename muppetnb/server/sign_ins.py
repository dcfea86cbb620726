"""Which browsers are signed in as the teacher."""

import hmac
import time

IDLE_SECONDS = 20 * 60


class TeacherSignIns:
    """A browser that opens the teacher's link is given a pass for its cookie, and never the link's token.

    On the server's computer a pass holds until she signs out. Elsewhere it also ends when it lies idle.
    """

    def __init__(self) -> None:
        self._used_at: dict[str, float] = {}

    def sign_in(self, device: str, token: str, is_on_server: bool) -> str:
        if not is_on_server:
            self._used_at[device] = time.monotonic()
        return _pass(device, token, is_on_server)

    def holds(self, device: str, token: str, given: str, is_on_server: bool) -> bool:
        is_fresh = is_on_server or (device in self._used_at and device not in self.idle())
        return is_fresh and hmac.compare_digest(
            given.encode(errors="replace"), _pass(device, token, is_on_server).encode()
        )

    def note_use(self, device: str) -> None:
        if device in self._used_at:
            self._used_at[device] = time.monotonic()

    def idle(self) -> list[str]:
        return [device for device, at in self._used_at.items() if time.monotonic() - at > IDLE_SECONDS]

    def sign_out(self, device: str) -> None:
        self._used_at.pop(device, None)


def _pass(device: str, token: str, is_on_server: bool) -> str:
    return hmac.new(token.encode(), f"{device} {is_on_server}".encode(), "sha256").hexdigest()
