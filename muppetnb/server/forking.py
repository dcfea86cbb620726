"""Kernels forked from one warm process: they start at once, and share the memory of what it has imported."""

import multiprocessing
import os
from multiprocessing.process import BaseProcess
from typing import Any

from jupyter_client.provisioning.local_provisioner import LocalProvisioner
from jupyter_server.services.kernels.kernelmanager import ServerKernelManager

from muppetnb.server.warm import run_forked_kernel


class _Forked:
    """As much of `Popen` as a provisioner uses."""

    stdin = stdout = stderr = None

    def __init__(self, process: BaseProcess) -> None:
        self._process = process
        self.kill, self.terminate = process.kill, process.terminate

    def poll(self) -> int | None:
        return self._process.exitcode

    wait = poll

    def send_signal(self, signal: int) -> None:
        if self.poll() is None and self._process.pid:
            os.kill(self._process.pid, signal)


class _ForkingProvisioner(LocalProvisioner):
    async def launch_kernel(self, cmd: list[str], **options: Any) -> Any:
        context = multiprocessing.get_context("forkserver")
        process = context.Process(target=run_forked_kernel, args=[cmd[cmd.index("-f") :], options["stdout"]])
        process.start()
        self.process, self.pid, self.pgid = _Forked(process), process.pid, process.pid  # type: ignore[assignment]
        return self.connection_info


class ForkingKernelManager(ServerKernelManager):
    def emit(self, schema_id: str, data: object) -> None:
        """Nobody listens for Jupyter's events, and their schema would be read again for each kernel."""

    async def start_kernel(self, *arguments: Any, **options: Any) -> Any:  # type: ignore[override]
        self.provisioner = _ForkingProvisioner(
            kernel_id=options["kernel_id"], kernel_spec=self.kernel_spec, parent=self
        )
        return await super().start_kernel(*arguments, **options)
