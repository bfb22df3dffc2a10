"""How fast files are read, and in how much memory: python bench/reading.py PATH... [--times N]"""

import argparse
import resource
import time
from pathlib import Path

from loaders import files

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("paths", type=Path, nargs="+")
parser.add_argument("--times", type=int, default=3, help="how often to read them; the best counts")
arguments = parser.parse_args()

seconds = []
for _ in range(arguments.times):
    start = time.process_time()
    count = sum(1 for _ in files.read(arguments.paths))
    seconds.append(time.process_time() - start)
peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1024
print(f"{count:,} records, {count / min(seconds):,.0f} a CPU second, at most {peak} MB")
