#!/bin/sh
# A query on the taxonomy of numbers, then the allergy table. Run setup.sh first.
set -eu
cd "$(dirname "$0")/.."

python=.venv/bin/python
goal='version_space([+set_2_36_214,+primes,-odds],U,L)'

if $python -c 'from pyvs import engines; engines.get("prolog")' 2>/dev/null; then
    echo "\$ pyvs query '$goal'"
    $python -m pyvs query "$goal"
else
    echo "With no SWI-Prolog, the native Python engine answers $goal:"
    $python -c 'import pyvs
upper, lower = pyvs.version_space(["+set_2_36_214", "+primes", "-odds"], engine="python")
print("U = [%s],\nL = [%s]." % (", ".join(upper), ", ".join(lower)))'
fi

printf '\n$ pyvs learn examples/allergy.csv\n'
$python -m pyvs learn examples/allergy.csv
