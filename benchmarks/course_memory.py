"""The memory that one pupil's server and kernels take: python -m benchmarks.course_memory"""

import tempfile
from contextlib import ExitStack, chdir
from pathlib import Path

import nbformat
import psutil
from jupyter_client.blocking.client import BlockingKernelClient
from jupyter_client.manager import start_new_kernel

from tests.browser.jupyter import serve

NOTEBOOKS = sorted(Path(__file__).parents[1].glob("notebooks/*.ipynb"))
# More than any lesson asks for by clicking.
HEAVY_USE = """
import muppetnb as mnb
mnb.tournament(mnb.FraggleRock, ["expert", "greedy"], games=1000, seed=1, progress=False).plot()
mnb.tournament(mnb.MuppetShow, ["greedy", "greedy"], games=30_000, seed=1, progress=False).plot()
mnb.well_jump().simulate(10_000_000, seed=1).plot()
"""


class Kernel:
    def __init__(self, stack: ExitStack) -> None:
        manager, client = start_new_kernel()
        stack.callback(manager.shutdown_kernel, now=True)
        stack.callback(client.stop_channels)
        self._client: BlockingKernelClient = client
        self.process = psutil.Process(manager.provisioner.pid)

    def run(self, code: str) -> None:
        reply = self._client.execute_interactive(code, output_hook=lambda _: None)["content"]
        assert reply["status"] == "ok", reply

    def run_all(self, notebook: Path) -> "Kernel":
        for cell in nbformat.read(notebook, as_version=4).cells:
            if cell.cell_type == "code":
                self.run(cell.source)
        return self

    def peak(self) -> float:
        """The most megabytes that it has ever held. Needs Linux."""
        status = Path(f"/proc/{self.process.pid}/status").read_text()
        return int(status.split("VmHWM:")[1].split()[0]) / 1024


def main() -> None:
    with tempfile.TemporaryDirectory() as folder, chdir(folder), ExitStack() as stack:
        stack.enter_context(serve(Path(folder)))
        server = max(child.memory_info().rss for child in psutil.Process().children()) / 2**20
        kernels = [Kernel(stack).run_all(notebook) for notebook in NOTEBOOKS]
        largest = max(kernel.peak() for kernel in kernels)
        together = sum(kernel.process.memory_full_info().pss for kernel in kernels) / 2**20
        one_for_all = Kernel(stack)
        for notebook in NOTEBOOKS:
            one_for_all.run_all(notebook)
        one_for_all.run(HEAVY_USE)
        rows = {
            "The largest notebook": largest,
            f"All {len(NOTEBOOKS)} notebooks and heavy use, in one kernel": one_for_all.peak(),
            f"All {len(NOTEBOOKS)} notebooks left running, a kernel each": together,
        }
    print("| One pupil | Kernels, MB | With the JupyterLab server, MB |\n|---|---:|---:|")
    for name, megabytes in rows.items():
        print(f"| {name} | {megabytes:.0f} | {megabytes + server:.0f} |")


if __name__ == "__main__":
    main()
