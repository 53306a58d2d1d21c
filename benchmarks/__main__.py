"""`python -m benchmarks [NAME]...` prints the results as a Markdown table."""

import pkgutil
import sys
from importlib import import_module

import benchmarks

modules = [module.name for module in pkgutil.iter_modules(benchmarks.__path__)]
print("| Work | pyvs | Beside | Its time | Ratio | Target | Note |")
print("|---|--:|---|--:|--:|---|---|")
for name in sys.argv[1:] or sorted(set(modules) - {"__main__", "harness"}):
    for work, ours, peer, theirs, target, note in import_module(f"benchmarks.{name}").run():
        ratio = theirs / ours
        aim = "" if target is None else f"{target:g}x" + ("" if ratio >= target else ", **missed**")
        shown = f"{ratio:,.0f}x" if ratio >= 100 else f"{ratio:.3g}x"
        cells = [work, f"{ours:.3g} s", peer, f"{theirs:.3g} s", shown, aim, note]
        print("|", " | ".join(cells), "|", flush=True)
