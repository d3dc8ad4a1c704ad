"""Keeps a backup of this release in tests/backup/kept/, which every later release must restore.

Run it as the last step of a release: `python -m scripts.keep_backup`.
"""

import os
import subprocess
import sys
import tempfile
from importlib.metadata import version
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
SAMPLE = "from tests.backup import sample; sample.make_school(); sample.print_cards()"


def keep_backup(folder: Path) -> None:
    with tempfile.TemporaryDirectory() as data_dir:

        def mathgames(*command: str) -> bytes:
            # No variable is passed on, so that no real database or key can end up in the file.
            environment = {"PATH": os.defpath, "MATHGAMES_DATA_DIR": data_dir}
            return subprocess.check_output(
                [sys.executable, "manage.py", *command], cwd=ROOT, env=environment
            )

        folder.mkdir(parents=True, exist_ok=True)
        (folder / "cards.json").write_bytes(mathgames("shell", "-v0", "-c", SAMPLE))
        (folder / "attempts.csv").write_bytes(mathgames("export_attempts"))
        mathgames("backup", str(folder / "school.backup"))
    print(f"Wrote {folder.relative_to(ROOT)}")


if __name__ == "__main__":
    keep_backup(ROOT / "tests" / "backup" / "kept" / version("mathgames"))
