"""The start-up file of the kernels that `make notebooks` and nbval use, so that the two see the same."""


def _steady() -> None:
    import atexit
    import math
    import os
    import shutil
    import tempfile

    from muppetnb.chance import progress

    progress.QUIET_SECONDS = math.inf  # whether a bar appears would depend on the computer's speed

    scratch = tempfile.mkdtemp()  # files that a notebook saves stay out of the checkout
    atexit.register(shutil.rmtree, scratch, ignore_errors=True)
    shutil.copytree(".", scratch, dirs_exist_ok=True)
    os.chdir(scratch)


if __name__ == "__main__":
    _steady()
    del _steady
