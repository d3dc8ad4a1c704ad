"""Makes the static files light: one stylesheet, and a compressed copy of each text.

Building the wheel runs this, as do `make demo`, `make test` and `make bench`. A build is named for
the digest of its sources, so a stale one is never served: without one, the sources are.
"""

import gzip
import re
import shutil
import tempfile
from pathlib import Path

from mathgames.core.fingerprint import digest_of

SOURCES = Path(__file__).resolve().parent.parent / "static"
BUILDS = SOURCES.with_name("static_built")

_IMPORT = re.compile(r'@import url\("(.+?)"\);')
_TEXT = {".css", ".js", ".svg"}


def to_serve(sources: Path = SOURCES, builds: Path = BUILDS) -> Path:
    built = builds / digest_of(sources)
    return built if built.is_dir() else sources


def build(sources: Path = SOURCES, builds: Path = BUILDS) -> Path:
    """Earlier builds stay, since a running server may be using one."""
    built = builds / digest_of(sources)
    if not built.is_dir():
        builds.mkdir(exist_ok=True)
        with tempfile.TemporaryDirectory(dir=builds) as folder:
            draft = shutil.copytree(sources, Path(folder, "draft"))
            _join_imports(draft / "css/site.css")
            for path in [each for each in draft.rglob("*") if each.suffix in _TEXT]:
                # WhiteNoise sends `name.gz` in the place of `name` to a browser that can read it.
                Path(f"{path}.gz").write_bytes(gzip.compress(path.read_bytes(), mtime=0))
            draft.rename(built)
    return built


def _join_imports(sheet: Path) -> None:
    text = sheet.read_text("utf-8")
    joined = _IMPORT.sub(lambda found: sheet.with_name(found[1]).read_text("utf-8"), text)
    sheet.write_text(joined, "utf-8")


if __name__ == "__main__":
    build()
