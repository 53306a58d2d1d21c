"""ID3 and C4.5 as the books have them: recursive, on lists, sharing no code with pyvs."""

from collections import defaultdict
from itertools import pairwise
from math import log2

from scipy.stats import beta

TIE = 1e-9


def weight(examples):
    return sum(w for _, _, w in examples)


def by_label(examples):
    totals = defaultdict(float)
    for _, label, w in examples:
        totals[label] += w
    return totals


def entropy(sizes):
    sizes = [size for size in sizes if size > TIE]
    return -sum(size / sum(sizes) * log2(size / sum(sizes)) for size in sizes)


def first_best(items, score):
    top = max(map(score, items))
    return next(item for item in items if score(item) >= top - TIE)


def branch_of(value, cut):
    return value if cut is None or value is None else value > cut


def candidate(examples, name, values, min_rows):
    """The best test of one attribute, whose `values` are None if it is numeric."""
    known = [example for example in examples if example[0][name] is not None]
    cuts = [None]
    if values is None:
        cuts = [(a + b) / 2 for a, b in pairwise(sorted({row[name] for row, _, _ in known}))]
    tests = []
    for cut in cuts:
        parts = {
            branch: part
            for branch in (values or [False, True])
            if (part := [e for e in known if branch_of(e[0][name], cut) == branch])
        }
        sizes = [weight(part) for part in parts.values()]
        if sum(size >= min_rows - TIE for size in sizes) >= 2:
            bits = weight(known) * entropy(by_label(known).values())
            bits -= sum(weight(part) * entropy(by_label(part).values()) for part in parts.values())
            gain = bits / weight(examples)
            ratio = gain / entropy([*sizes, weight(examples) - weight(known)])
            tests.append({"name": name, "cut": cut, "gain": gain, "ratio": ratio, "parts": parts})
    return first_best(tests, lambda test: test["gain"]) if tests else None


def grow(examples, attributes, labels, settings, depth=0):
    totals = by_label(examples)
    label = first_best(labels, lambda label: totals.get(label, 0))
    rows = weight(examples)
    errors = rows - totals[label]
    charge = rows * beta.ppf(0.75, errors + 1, rows - errors) if settings["prune"] else 0
    leaf = {"label": label, "rows": rows, "totals": totals, "charge": charge}
    if errors < 0.5 - TIE or depth == settings["max_depth"]:
        return leaf
    tests = [candidate(examples, *pair, settings["min_rows"]) for pair in attributes.items()]
    tests = [test for test in tests if test]
    if not tests:
        return leaf
    best = first_best(tests, lambda test: test["gain"])
    if settings["gain_ratio"]:
        average = sum(test["gain"] for test in tests) / len(tests)
        best = first_best([t for t in tests if t["gain"] >= average - TIE], lambda t: t["ratio"])
    missing = [example for example in examples if example[0][best["name"]] is None]
    sizes = {branch: weight(part) for branch, part in best["parts"].items()}
    shares = {first_best(list(sizes), sizes.get): 1}
    if settings["share_missing"]:
        shares = {branch: size / sum(sizes.values()) for branch, size in sizes.items()}
    children = {}
    for branch, part in best["parts"].items():
        if branch in shares:
            part = part + [(row, label, w * shares[branch]) for row, label, w in missing]
        children[branch] = grow(part, attributes, labels, settings, depth + 1)
    below = sum(child["charge"] for child in children.values())
    if settings["prune"] and below >= charge - TIE:
        return leaf
    return leaf | {"test": best, "all": tests, "below": children, "shares": shares, "charge": below}


def nodes(tree):
    yield tree
    for child in tree.get("below", {}).values():
        yield from nodes(child)


def probabilities(tree, row, labels):
    if "test" in tree:
        branch = branch_of(row[tree["test"]["name"]], tree["test"]["cut"])
        if branch is None:
            parts = [
                [share * p for p in probabilities(tree["below"][branch], row, labels)]
                for branch, share in tree["shares"].items()
            ]
            return [sum(column) for column in zip(*parts, strict=True)]
        if branch in tree["below"]:
            return probabilities(tree["below"][branch], row, labels)
    return [tree["totals"].get(label, 0) / tree["rows"] for label in labels]
