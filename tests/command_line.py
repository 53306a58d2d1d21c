"""Run the command as a user does."""

import json
import subprocess
import sys
from pathlib import Path

EXAMPLES = Path(__file__).parents[1] / "examples"
PYVS = [sys.executable, "-m", "pyvs"]


def pyvs(*words, status=0, **options):
    done = subprocess.run(
        [*PYVS, *map(str, words)], capture_output=True, encoding="utf-8", timeout=120, **options
    )
    assert done.returncode == status, done.stderr
    assert "Traceback" not in done.stderr
    return done


def pyvs_json(*words, **options):
    return json.loads(pyvs(*words, "--json", **options).stdout)
