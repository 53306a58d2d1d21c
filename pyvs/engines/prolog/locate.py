"""Where SWI-Prolog, the bridges and the bundled Prolog files are."""

import os
import shutil
import sys
from functools import lru_cache
from importlib.util import find_spec
from pathlib import Path
from typing import NamedTuple

from pyvs.errors import EngineError

#: Best first.
BRIDGES = ("janus", "pyswip")

# A wheel carries the Prolog files inside the package; a checkout has them beside it.
_PACKAGE = Path(__file__).resolve().parents[2]
_ROOT = _PACKAGE / "pack" if (_PACKAGE / "pack" / "prolog").is_dir() else _PACKAGE.parent
LIBRARY = _ROOT / "prolog"
NUMBERS = _ROOT / "examples" / "numbers.pl"

# The installers for macOS and Windows leave PATH alone.
_USUAL_FOLDERS = {
    "darwin": ["/Applications/SWI-Prolog.app/Contents/MacOS"],
    "win32": [r"C:\Program Files\swipl\bin"],
}

HOW_TO_INSTALL = {
    "swipl": "install it with `apt install swi-prolog-nox`, `brew install swi-prolog` or "
    "`conda install -c conda-forge swi-prolog`, or from https://www.swi-prolog.org",
    "janus": "with a C compiler and SWI-Prolog 9.1.12 or later on PATH, run "
    "`pip install --no-cache-dir --force-reinstall janus-swi`",
    "pyswip": "run `pip install --upgrade pyswip`, with SWI-Prolog 9.0.4 or later on PATH",
}


class Host(NamedTuple):
    """One way to run Prolog."""

    bridge: str
    #: The folder that the bridge is imported from.
    site: str
    swipl: str


def swipl() -> str:
    """The program that `SWIPL` names, else the one on PATH, else the one beside Python."""
    if named := os.environ.get("SWIPL"):
        found = shutil.which(named)
        missing = f"SWIPL names {named}, which is not a program"
    else:
        folders = [*os.get_exec_path(), str(Path(sys.executable).parent)]
        folders += _USUAL_FOLDERS.get(sys.platform, [])
        found = shutil.which("swipl", path=os.pathsep.join(filter(None, folders)))
        missing = "there is no swipl on PATH"
    if not found:
        raise EngineError(f"SWI-Prolog was not found ({missing}); {HOW_TO_INSTALL['swipl']}")
    return str(Path(found).absolute())


def host(bridge: str) -> Host:
    """The parts of a bridge, found without importing it."""
    return _host(bridge, os.environ.get("SWIPL"), os.environ.get("PATH"), *sys.path)


@lru_cache
def _host(bridge: str, *searched: str | None) -> Host:
    # Only what is found is kept, so that what is installed meanwhile is seen.
    program = swipl()
    spec = find_spec("janus_swi" if bridge == "janus" else bridge)
    if not (spec and spec.origin):
        raise EngineError(f"{bridge} is not installed; {HOW_TO_INSTALL[bridge]}")
    return Host(bridge, str(Path(spec.origin).absolute().parents[1]), program)
