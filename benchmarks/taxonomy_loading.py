"""Loading a taxonomy of 100,000 nodes in each format, beside SWI-Prolog consulting the same facts.

The nodes come in no order, and one in ten has two parents where the format can say so.
"""

import json
import shutil
import subprocess
import tempfile
from collections import defaultdict
from pathlib import Path

import numpy as np

from benchmarks.harness import Result, timed
from pyvs.io.taxonomies import read_taxonomy
from pyvs.language.taxonomy import Taxonomy

NODES = 100_000
SKOS = "http://www.w3.org/2004/02/skos/core#"
CONSULT = (
    "get_time(A), consult('facts.pl'), get_time(B), T is B-A, "
    "aggregate_all(count, dgeneralizes(_, _), N), format('~w ~w', [T, N])"
)


def random_tree(nodes, seed):
    """Pairs of a child and its parent, which comes before it."""
    parents = np.arange(1, nodes) * np.random.default_rng(seed).random(nodes - 1)
    return [(f"node_{child}", f"node_{int(up)}") for child, up in enumerate(parents.tolist(), 1)]


def tangled(tree):
    random = np.random.default_rng(0)
    others = random_tree(len(tree) + 1, seed=1)
    pairs = [
        *dict.fromkeys(tree + [others[i] for i in random.integers(len(tree), size=NODES // 10)])
    ]
    return [pairs[i] for i in random.permutation(len(pairs))]


def each_edge(line, head="", end=""):
    return lambda pairs: head + "".join(line.format(*pair) for pair in pairs) + end


def nested(tree):
    below = defaultdict(dict)
    for child, parent in tree:
        below[parent][child] = below[child]
    return {tree[0][1]: below[tree[0][1]]}


def each_path(line):
    def lines(nodes, above):
        for node, below in nodes.items():
            yield line(path := [*above, node]) + "\n"
            yield from lines(below, path)

    return lambda tree: "".join(lines(nested(tree), []))


#: The formats that give edges: a file's name, and what writes it.
GRAPHS = {
    "Prolog facts": ("facts.pl", each_edge("dgeneralizes({}, {}).\n")),
    "CSV": ("edges.csv", each_edge("{},{}\n", "child,parent\n")),
    "OBO": ("terms.obo", each_edge("[Term]\nid: {}\nis_a: {}\n")),
    "SKOS": (
        "concepts.ttl",
        each_edge("<{}> skos:broader <{}> .\n", f"@prefix skos: <{SKOS}> .\n"),
    ),
}
FORMS = GRAPHS | {
    "Paths": ("paths.txt", each_path(" > ".join)),
    "Outline": ("outline.txt", each_path(lambda path: "  " * (len(path) - 1) + path[-1])),
    "JSON": ("tree.json", lambda tree: json.dumps(nested(tree))),
    "YAML": ("tree.yaml", each_path(lambda path: "  " * (len(path) - 1) + path[-1] + ":")),
}


def consulted(folder):
    """The seconds that consulting takes, without starting swipl, and the number of facts."""
    command = ["swipl", "-q", "-g", CONSULT, "-t", "halt"]
    output = subprocess.run(command, cwd=folder, capture_output=True, text=True, check=True)
    seconds, facts = output.stdout.split()
    return float(seconds), int(facts)


def run():
    if not shutil.which("swipl"):
        return
    tree = random_tree(NODES, seed=0)
    graph = tangled(tree)
    with tempfile.TemporaryDirectory() as folder:
        for form, (name, write) in FORMS.items():
            pairs = graph if form in GRAPHS else tree
            (file := Path(folder, name)).write_text(write(pairs))
            if file.suffix == ".pl":
                peer_seconds, facts = min(consulted(folder) for _ in range(3))
                assert facts == len(graph)
            seconds, taxonomy = timed(lambda file=file: read_taxonomy(file))
            assert taxonomy == Taxonomy(pairs)
            work = f"Load a taxonomy of {NODES:,} nodes: {form}"
            target = 1 if form in ("Prolog facts", "CSV") else None
            yield Result(work, seconds, "swipl consulting the facts", peer_seconds, target)
