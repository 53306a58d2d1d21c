"""Stands in for a slow build with 30 settings, three of which break it together.

builds.csv holds one configuration that fails and one that works. To find the guilty settings:

    pyvs ask examples/build/builds.csv --run "python examples/build/build.py"
"""

import os
import sys

setting = os.environ.get
if (setting("PYVS_LTO"), setting("PYVS_LINKER"), setting("PYVS_SANITISER")) == (
    "on",
    "lld",
    "address",
):
    sys.exit("link failed")
