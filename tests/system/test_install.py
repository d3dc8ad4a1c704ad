"""The installed package runs from any folder, with no clone beside it."""

import shutil
import subprocess
import sys

import pytest

from tests.servers import ROOT, Server

pytestmark = pytest.mark.system


def run(*command, cwd):
    finished = subprocess.run(command, cwd=cwd, capture_output=True, text=True)
    assert finished.returncode == 0, finished.stdout + finished.stderr
    return finished.stdout


@pytest.fixture
def source(tmp_path):
    """A copy of the working tree, so that what is tested is not just the last commit."""
    folder = tmp_path / "source"
    litter = shutil.ignore_patterns("__pycache__")
    for name in ("mathgames", "classrooms", "templates"):
        shutil.copytree(ROOT / name, folder / name, ignore=litter)
    for name in ("pyproject.toml", "README.md", "LICENSE", ".gitignore"):
        shutil.copy(ROOT / name, folder)
    return folder


def wheel(source):
    run(sys.executable, "-m", "build", cwd=source)  # by way of the source distribution
    return str(next((source / "dist").glob("*.whl")))


def git_url(source):
    git = ["git", "-c", "user.name=Test", "-c", "user.email=test@example.org"]
    run(*git, "init", cwd=source)
    run(*git, "add", ".", cwd=source)
    run(*git, "commit", "--no-gpg-sign", "--no-verify", "--message=Test", cwd=source)
    return f"git+{source.as_uri()}"


@pytest.mark.parametrize("package", [wheel, git_url])
def test_the_installed_demo_serves_all_three_roles(package, source, tmp_path):
    run(sys.executable, "-m", "venv", "venv", cwd=tmp_path)
    programs, pins = tmp_path / "venv" / "bin", ROOT / "requirements.txt"
    run(programs / "pip", "install", "--no-compile", "-c", pins, package(source), cwd=tmp_path)
    shutil.rmtree(source)

    with Server("demo", program=[programs / "mathgames"], env={"PYTHONPATH": ""}) as server:
        pages = {server.get(f"/demo/{role}/") for role in ("teacher", "pupil", "parent")}
        assert len(pages) == 3
        assert all("/static/css/site.css" in page for page in pages)
        assert "{" in server.get("/static/css/site.css")
        assert "Traceback" not in server.output
    shutil.rmtree(tmp_path / "venv")  # pytest keeps its last three temporary folders
