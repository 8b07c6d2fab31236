"""Runs Wordrung from a checkout, setting up `.venv` first if need be.

python3 run.py check examples/essay.md     any wordrung command
python3 run.py test                        the tests; further arguments go to pytest
"""

import hashlib
import os
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
PYTHON = ROOT / ".venv" / ("Scripts/python.exe" if os.name == "nt" else "bin/python")


def set_up(extra: str) -> None:
    digest = hashlib.sha256((ROOT / "pyproject.toml").read_bytes()).hexdigest()[:12]
    receipt = ROOT / ".venv" / f"installed{extra}-{digest}"
    if not receipt.exists():
        print("Setting up .venv (once)…", file=sys.stderr)
        venv.create(ROOT / ".venv", with_pip=True, symlinks=os.name != "nt")
        install = [str(PYTHON), "-m", "pip", "install", "--quiet", "--editable", f".{extra}"]
        if subprocess.call(install, cwd=ROOT, stdout=sys.stderr):
            sys.exit("The set-up failed, for the reason above.")
        receipt.touch()


def main(arguments: list[str]) -> int:
    if sys.version_info < (3, 11):  # noqa: UP036 (this file is what an older Python meets first)
        sys.exit("Wordrung needs Python 3.11 or later.")
    if arguments[:1] == ["test"]:
        set_up("[dev]")
        return subprocess.call([str(PYTHON), "-m", "pytest", *arguments[1:]], cwd=ROOT)
    set_up("")
    return subprocess.call([str(PYTHON), "-m", "wordrung", *arguments])


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
