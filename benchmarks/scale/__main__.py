"""What every feature costs in a large base against a small one: `python -m benchmarks.scale [--facts N]`.

Each base has its own process and database, so that a scan of a whole table shows. They take turns, so that a busy
machine slows all alike.
"""

from argparse import ArgumentParser
from contextlib import ExitStack
from multiprocessing.managers import BaseManager

from benchmarks.scale import features
from benchmarks.scale.site import Site
from benchmarks.scale.table import print_table

COMMAND_ROUNDS = 3


class Process(BaseManager):
    pass


Process.register("Site", Site)


def main():
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--facts", type=int, default=1_000_000, help="in the large base; the middle one has a tenth")
    parser.add_argument("--small", type=int, default=10_000, help="facts in the small base")
    parser.add_argument("--rounds", type=int, default=11, help="at most 15")
    options = parser.parse_args()
    sizes = sorted({options.small, max(options.facts // 10, options.small), options.facts})
    with ExitStack() as stack:
        sites = [stack.enter_context(Process()).Site() for _ in sizes]
        for site, size in zip(sites, sizes, strict=True):
            stack.callback(site.close)
            print(site.fill(size), flush=True)
        plays = [features.in_requests] * options.rounds + [features.in_commands] * COMMAND_ROUNDS
        for play in (*plays, features.over_standard_input, features.erasing, features.on_every_row):
            for site in sites:
                site.play(play)
        print_table([f"{size:,} facts" for size in sizes], [site.results() for site in sites])


if __name__ == "__main__":
    main()
