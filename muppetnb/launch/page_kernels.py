"""A kernel for each page that is open, and none for a page that has gone."""

import os
import time
from dataclasses import dataclass, field
from typing import Any

from jupyter_server.services.kernels.kernelmanager import AsyncMappingKernelManager

from muppetnb.launch.visitors import FOLDER_VARIABLE, PERSON_VARIABLE

ABANDONED_SECONDS = 30 * 60
SECONDS_TO_LOAD = 60
SWEEP_SECONDS = 2


@dataclass
class _Page:
    person: str
    opened: float = field(default_factory=time.monotonic)
    has_connected: bool = False

    @property
    def is_loading(self) -> bool:
        return not self.has_connected and time.monotonic() < self.opened + SECONDS_TO_LOAD


class PageKernels(AsyncMappingKernelManager):
    """A page asks for its kernel to be stopped as it goes, but not on a tablet, nor if it was still loading.

    So a kernel with no connection also stops once its visitor has opened another page, or after a long wait.
    """

    def __init__(self, **options: Any) -> None:
        super().__init__(**options)
        self.cull_idle_timeout, self.cull_interval = ABANDONED_SECONDS, SWEEP_SECONDS
        self._pages: dict[str, _Page] = {}
        self._latest: dict[str, _Page] = {}

    async def start_kernel(self, **options: Any) -> str:  # type: ignore[override]
        page = _Page(options["env"][PERSON_VARIABLE])
        self._latest[page.person] = page
        options["env"][FOLDER_VARIABLE] = os.getcwd()  # which is still right if the folder has been renamed
        kernel_id: str = await super().start_kernel(**options)
        self._pages[kernel_id] = page
        return kernel_id

    def notify_connect(self, kernel_id: str) -> None:
        super().notify_connect(kernel_id)
        self._pages[kernel_id].has_connected = True

    def remove_kernel(self, kernel_id: str) -> Any:
        self._pages.pop(kernel_id, None)
        return super().remove_kernel(kernel_id)

    async def cull_kernel_if_idle(self, kernel_id: str) -> None:
        page = self._pages.get(kernel_id)
        if not page or page.is_loading or self.get_kernel(kernel_id).shutting_down:
            return
        if page is not self._latest[page.person] and not self.kernel_model(kernel_id)["connections"]:
            await self.shutdown_kernel(kernel_id)
        else:
            await super().cull_kernel_if_idle(kernel_id)
