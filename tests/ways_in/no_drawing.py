"""Stands in for matplotlib and for Pillow in the JupyterLite tests. Every still picture is one grey dot.

Their WebAssembly builds come only with Pyodide's full release, which is in no package registry.
"""

import base64
import sys
from importlib.machinery import ModuleSpec

DOT = base64.b64decode(
    "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAAAAAA6fptVAAAACklEQVR4nGNoAAAAggCBd81ytgAAAABJRU5ErkJggg=="
)


class Anything(float):
    """Accepts whatever is done to it, and measures 100. Only the answers that get unpacked are spelt out."""

    def _itself(self, *arguments, **options):
        return self

    __call__ = __getitem__ = __add__ = __or__ = __ror__ = __enter__ = _itself

    def __exit__(self, *error):
        return False

    def __getattr__(self, name):
        if name.startswith("__"):
            raise AttributeError(name)
        return self

    def __iter__(self):
        return iter(())

    def plot(self, *arguments, **options):
        return [self]

    def get_xlim(self):
        return 0, 1

    def print_to_buffer(self):
        return b"", (2, 2)

    def print_svg(self, file, **options):
        file.write('<svg xmlns="http://www.w3.org/2000/svg" width="1" height="1"></svg>')

    def save(self, file, *arguments, **options):
        file.write(DOT)

    def get_charmap(self):
        return range(0x3000)

    def get_text_path(self, font, text, ismath):
        return [], []

    def get_text_width_height_descent(self, text, font, ismath):
        return 6 * len(text), 10, 2


def __getattr__(name):
    return getattr(Anything(100), name)


class _Submodules:
    def find_spec(self, name, path, target=None):
        return ModuleSpec(name, self, is_package=True) if name.startswith(f"{__name__}.") else None

    def create_module(self, spec):
        return None

    def exec_module(self, module):
        module.__getattr__ = __getattr__


sys.meta_path.insert(0, _Submodules())
