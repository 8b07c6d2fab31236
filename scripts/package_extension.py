"""Builds clients/vscode/wordrung.vsix, with the wheel inside it. Needs npm."""

import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
EXTENSION = ROOT / "clients/vscode"


def main() -> None:
    npm = shutil.which("npm") or sys.exit("npm is needed, and was not found")
    shutil.rmtree(EXTENSION / "wheel", ignore_errors=True)
    wheel = ["wheel", "--quiet", "--no-deps", "--wheel-dir", str(EXTENSION / "wheel"), str(ROOT)]
    subprocess.run([sys.executable, "-m", "pip", *wheel], check=True)
    shutil.copy(ROOT / "server/wordrung/reports/templates/report.js", EXTENSION / "media")
    shutil.copy(ROOT / "LICENSE", EXTENSION)
    if not (EXTENSION / "node_modules").exists():
        subprocess.run([npm, "ci"], cwd=EXTENSION, check=True)
    subprocess.run([npm, "run", "package"], cwd=EXTENSION, check=True)


if __name__ == "__main__":
    main()
