"""A built wheel does the main job outside the checkout, with SWI-Prolog and without."""

import json
import os
import shutil
import site
import subprocess
import sys
import venv
import zipfile
from pathlib import Path

import pytest

from pyvs.engines.prolog import locate

ROOT = Path(__file__).parents[1]
GOAL = "version_space([+set_2_36_214,+primes,-odds],U,L)"


@pytest.fixture(scope="module")
def home(tmp_path_factory):
    """A folder with a table, and a Python that has the wheel and borrows its dependencies."""
    home = tmp_path_factory.mktemp("a user's home")
    build = [sys.executable, "-m", "hatchling", "build", "--target", "wheel", "--directory", home]
    subprocess.run(build, cwd=ROOT, check=True, capture_output=True)
    venv.create(home / "env", symlinks=True)
    [packages] = home.glob("env/lib/*/site-packages")
    [wheel] = home.glob("*.whl")
    zipfile.ZipFile(wheel).extractall(packages)
    (packages / "dependencies.pth").write_text("\n".join(site.getsitepackages()))
    shutil.copy(ROOT / "examples" / "allergy.csv", home)
    return home


def run(home, path, *arguments):
    command = [home / "env" / "bin" / "python", *arguments]
    return subprocess.run(
        command, cwd=home, env={"PATH": path}, capture_output=True, text=True, timeout=60
    )


def learn(home, path, *options):
    result = run(home, path, "-m", "pyvs", "learn", "allergy.csv", "--json", *options)
    assert result.returncode == 0, result.stderr
    answer = json.loads(result.stdout)
    assert answer["concepts"][0]["general"] == [{"place": "Almada", "cost": "cheap"}]
    return answer["engine"]


def test_the_wheel_carries_the_pack_once(home):
    [wheel] = home.glob("*.whl")
    carried = sorted(name for name in zipfile.ZipFile(wheel).namelist() if name.endswith(".pl"))
    sources = [*ROOT.glob("prolog/**/*.pl"), ROOT / "examples" / "numbers.pl"]
    assert carried == sorted(f"pyvs/pack/{file.relative_to(ROOT)}" for file in sources)
    where = "from pyvs.engines.prolog import locate; print(locate.LIBRARY)"
    assert Path(run(home, "", "-c", where).stdout.strip()).is_relative_to(home.resolve())


def test_without_prolog(home):
    nowhere = str(home)
    assert learn(home, nowhere) == "python"
    source = "import pyvs; print(pyvs.version_space(['+set_2_36_214', '+primes', '-odds']))"
    answer = run(home, nowhere, "-c", source)
    assert answer.stdout == "(['positive_integers'], ['integers_above_1'])\n"
    refusal = run(home, nowhere, "-m", "pyvs", "query", GOAL)
    assert refusal.returncode == 2
    assert refusal.stderr.startswith("pyvs: SWI-Prolog was not found")


def test_with_prolog(home, prolog_engine):
    path = str(Path(locate.swipl()).parent) + os.pathsep + os.defpath
    assert learn(home, path, "--engine", prolog_engine) == prolog_engine
    assert learn(home, path) in locate.BRIDGES
    answer = run(home, path, "-m", "pyvs", "query", GOAL, "--engine", prolog_engine)
    assert answer.stdout == "U = [positive_integers],\nL = [integers_above_1].\n"


@pytest.mark.parametrize("prolog_engine", ["pyswip"], indirect=True)
def test_the_pack_installs(prolog_engine, tmp_path):
    clone, packs = tmp_path / "version_space", tmp_path / "packs"
    shutil.copytree(ROOT / "prolog", clone / "prolog")
    for name in ["pack.pl", "Makefile"]:
        shutil.copy(ROOT / name, clone)
    packs.mkdir()
    offline = "interactive(false), register(false), inquiry(false)"
    options = f"[{offline}, package_directory('{packs}'), pack_directory('{packs}')]"
    goals = [
        f"pack_install('{clone.as_uri()}', {options})",
        "use_module(library(version_space))",
        "version_space([+[a], -[b]], U, _), writeln(U)",
    ]
    command = [locate.swipl(), "-f", "none", "--no-packs", "-g", ", ".join(goals)]
    result = subprocess.run([*command, "-t", "halt"], capture_output=True, text=True, timeout=60)
    assert (result.returncode, result.stdout) == (0, "[[a]]\n"), result.stderr
