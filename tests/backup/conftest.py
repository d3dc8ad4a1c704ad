from contextlib import ExitStack

import pytest

from tests.servers import ROOT, Server


@pytest.fixture
def new_installation():
    """Each has an empty data folder, and is not started."""
    with ExitStack() as cleanup:

        def new_installation(**env):
            installation = Server(env={"PYTHONPATH": str(ROOT)} | env)
            cleanup.callback(installation.close)
            return installation

        yield new_installation
