"""The judge on names alone, untaught: `python -m benchmarks.names`."""

from pathlib import Path

from benchmarks.identity import cells, tally
from benchmarks.refit import read_sets

if __name__ == "__main__":
    # Model-labelled, written without sight of the code, and never used to tune it. Once it is, write a new one.
    pairs = read_sets(Path(__file__).with_name("pairs"))["unseen_names"]
    print("| Decided | Wrong | Wrong merges |\n| --- | --- | --- |")
    print(f"| {cells(tally(pairs, [], None)[0])} |")
