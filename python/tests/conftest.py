import json
import os
import subprocess

import pytest


@pytest.fixture(params=["farm", "galapagos", "dungeon", "vinyl"])
def game(request):
    return request.param


@pytest.fixture
def cli(tmp_path, monkeypatch):
    """Runs $BOUT in a new folder, and returns its JSON."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("BOUT_CONFIG_DIR", str(tmp_path / "config"))

    def run(*args):
        done = subprocess.run([os.environ["BOUT"], *map(str, args), "--json"], stdout=subprocess.PIPE, check=True)
        return json.loads(done.stdout)

    return run
