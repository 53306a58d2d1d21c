"""`pyvs induce` beside Popper, as whole processes. Every program is checked in plain swipl.

PYVS_POPPER is the command that runs Popper on a folder, and PYVS_POPPER_TASKS lists its folders
of examples, as PATH does. Without them the generated tasks are timed beside swipl loading them.
"""

import json
import os
import random
import re
import shlex
import signal
import subprocess
import sys
from pathlib import Path
from statistics import geometric_mean
from tempfile import TemporaryDirectory, TemporaryFile
from threading import Timer
from time import perf_counter

from benchmarks.harness import Result
from pyvs.engines.prolog import locate

TASKS = """trains1 trains2 trains3 trains4 zendo1 zendo2 imdb3 iggp-rps-next-score iggp-buttons-next
iggp-coins-next-cell iggp-gt_centipede-goal iggp-attrition-next-score""".split()  # noqa: SIM905
#: Slower ones, outside the mean. Their relations have up to five arguments.
HARDER = ["iggp-fizzbuzz-goal", "iggp-ultimatium-goal", "iggp-polgrimage-goal"]

CHECK = """load_files([bk, exs], []), consult('{}'), forall(pos(E), E), forall(neg(E), \\+ E)"""


def run():
    popper = shlex.split(os.environ.get("PYVS_POPPER", ""))
    folders = [Path(name) for name in os.environ.get("PYVS_POPPER_TASKS", "").split(os.pathsep)]
    if popper and folders[0].name:
        results = []
        for name in TASKS:
            results.append(compare(name, folders[0] / name, popper, 40))
            yield results[-1]
        ours, theirs = (geometric_mean(each[i] for each in results) for i in (1, 3))
        yield Result("Induce: geometric mean of those", ours, "Popper", theirs, 10)
        for name in HARDER:
            yield compare(name, folders[0] / name, popper, 40)
        for folder in folders[1:]:  # later versions of these have no directions
            for name in ("zendo1", "zendo2"):
                yield compare(f"{name}, no directions", folder / name, popper, 20)
    with TemporaryDirectory() as scratch:
        for make in (molecules, orders, kinship):
            for count in (500, 5000):
                folder = write(Path(scratch, f"{make.__name__}{count}"), make, count)
                yield compare(f"{make.__name__}, {count:,} examples", folder, popper, 10)


def compare(name, folder, popper, patience):
    command = [sys.executable, "-m", "pyvs", "induce", str(folder), "--json"]
    seconds, printed = process(command, 70)
    if seconds < 2:
        seconds = min(seconds, *(process(command, 70)[0] for _ in range(2)))
    answer = json.loads(printed)
    assert answer["optimal"] and fits(answer["program"], folder), name
    work, note = f"Induce: {name}", f"size {answer['size']}"
    if not popper:
        load = [locate.swipl(), "-g", "halt", str(folder / "bk.pl"), str(folder / "exs.pl")]
        return Result(work, seconds, "swipl loading the files", process(load, 70)[0], None, note)
    peer_seconds, printed = process([*popper, str(folder)], patience)
    program = re.findall(r"^\w+\(.*:-.*\.$", printed.partition("* SOLUTION *")[2], re.MULTILINE)
    if program and fits(program, folder):
        size = int(re.findall(r"Size:(\d+)", printed)[-1])
        assert answer["size"] <= size, name
        note += f"; Popper's size {size}"
    else:
        note += "; Popper " + ("is wrong" if program else "gave no program")
    return Result(work, seconds, "Popper", peer_seconds, 2, note)


def process(command, patience):
    """The seconds that a command takes, and what it prints."""
    with TemporaryFile("w+") as output:
        start = perf_counter()
        child = subprocess.Popen(
            command, stdout=output, stderr=subprocess.DEVNULL, start_new_session=True
        )
        stopper = Timer(patience, os.killpg, (child.pid, signal.SIGKILL))
        stopper.start()
        child.wait()
        seconds = perf_counter() - start
        stopper.cancel()
        output.seek(0)
        return seconds, output.read()


def fits(program, folder):
    with TemporaryDirectory() as scratch:
        (file := Path(scratch, "program.pl")).write_text("\n".join(program) + "\n")
        command = [locate.swipl(), "-g", CHECK.format(file.as_posix()), "-t", "halt"]
        return subprocess.run(command, cwd=folder, capture_output=True).returncode == 0


def write(folder, make, count):
    """A Popper folder, with types and no directions."""
    facts, labels = set(), {}
    types = make(random.Random(count), count, facts, labels)
    folder.mkdir()
    (folder / "bk.pl").write_text("".join(f"{fact}.\n" for fact in sorted(facts)))
    lines = sorted(f"{'pos' if label else 'neg'}({atom}).\n" for atom, label in labels.items())
    (folder / "exs.pl").write_text("".join(lines))
    bias = [
        f"{'head' if name == 'f' else 'body'}_pred({name},{len(kinds)}).\n"
        f"type({name},({','.join(kinds)},)).\n"
        for name, kinds in types.items()
    ]
    if len(types["f"]) == 1:
        bias.append(f":- clause(C), #count{{V : var_type(C,V,{types['f'][0]})}} != 1.\n")
    (folder / "bias.pl").write_text("".join(bias))
    return folder


def molecules(r, count, facts, labels):
    """An oxygen that is bonded to a charged nitrogen. Bonds are symmetric."""
    elements = ["carbon", "carbon", "oxygen", "nitrogen", "sulphur"]
    for m in range(count):
        atoms = {f"a{m}_{i}": r.choice(elements) for i in range(r.randint(6, 12))}
        names = list(atoms)
        bonds = {(a, r.choice(names[:i])) for i, a in enumerate(names) if i}
        bonds |= {tuple(r.sample(names, 2)) for _ in range(2)}
        bonds |= {(b, a) for a, b in bonds}
        charged = {a for a in names if r.random() < 0.5}
        facts |= {f"part(m{m},{a})" for a in names} | {f"{e}({a})" for a, e in atoms.items()}
        facts |= {f"bond({a},{b})" for a, b in bonds} | {f"charged({a})" for a in charged}
        labels[f"f(m{m})"] = any(
            (atoms[a], atoms[b]) == ("oxygen", "nitrogen") and b in charged for a, b in bonds
        )
    unary = {name: ["atom"] for name in [*elements, "charged"]}
    return {"f": ["molecule"], "part": ["molecule", "atom"], "bond": ["atom", "atom"], **unary}


def orders(r, count, facts, labels):
    """Three reasons to hold an order, over products that the orders share."""
    marks = ["fragile", "heavy", "liquid", "chilled", "costly", "bulky"]
    products = {f"p{i}": {mark for mark in marks if r.random() < 0.25} for i in range(200)}
    facts |= {f"{mark}({p})" for p, has in products.items() for mark in has}
    for o in range(count):
        items = r.sample(sorted(products), r.randint(1, 4))
        flags = {flag for flag in ("express", "abroad", "gift") if r.random() < 0.3}
        facts |= {f"item(o{o},{p})" for p in items} | {f"{flag}(o{o})" for flag in flags}
        has = [products[p] for p in items]
        labels[f"f(o{o})"] = (
            ("abroad" in flags and any("liquid" in each for each in has))
            or any({"fragile", "heavy"} <= each for each in has)
            or ("express" in flags and {"chilled", "bulky"} <= set().union(*has))
        )
    unary = {mark: ["product"] for mark in marks}
    unary |= {flag: ["order"] for flag in ("express", "abroad", "gift")}
    return {"f": ["order"], "item": ["order", "product"], **unary}


def kinship(r, count, facts, labels):
    """A brother of one's spouse, or a grandmother, in one large family."""
    people = [f"p{i}" for i in range(count)]
    male = set(people[::2])
    couples = list(zip(people[::2], people[1::2], strict=True))
    parents = {p: r.choice(couples) for p in people}
    spouse = dict(couples) | {b: a for a, b in couples}
    children = {p: [] for p in people}
    for child, couple in parents.items():
        for parent in couple:
            children[parent].append(child)
            facts.add(f"parent({parent},{child})")
    facts |= {f"married({a},{b})" for a, b in spouse.items()}
    facts |= {f"{'male' if p in male else 'female'}({p})" for p in people}
    while len(labels) < count:
        a = b = r.choice(people)
        for _ in range(r.randint(1, 3)):
            a = r.choice([spouse[a], *parents[a], *children[a]])
        in_law = a in male and parents[a] == parents[spouse[b]]
        grandmother = a not in male and any(a in parents[p] for p in parents[b])
        labels[f"f({a},{b})"] = in_law or grandmother
    pair, one = ["person", "person"], ["person"]
    return {"f": pair, "parent": pair, "married": pair, "male": one, "female": one}
