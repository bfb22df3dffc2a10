"""Write a graph of synthetic annotations: python -m bench.synthetic FOLDER DOCUMENTS"""

from argparse import ArgumentParser
from pathlib import Path

from bench.synthetic import generate

parser = ArgumentParser("python -m bench.synthetic", description=generate.__doc__)
parser.add_argument("folder", type=Path)
parser.add_argument("documents", type=int)
generate(**vars(parser.parse_args()))
