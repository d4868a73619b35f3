from itertools import pairwise
from statistics import median

AT_MOST, WORST = 1.5, 10


def print_table(headings, results):
    """Takes the seconds and the queries of each path, for each size. A ratio is to the size before."""
    print("\n| Path |", *(f"{heading}, ms |" for heading in headings), "Ratios | Queries |")
    print("| --- " * (len(headings) + 3) + "|")
    worst = {}
    for name in results[0][0]:
        times = [1000 * median(seconds[name]) for seconds, _ in results]
        ratios = [larger / smaller for smaller, larger in pairwise(times)]
        counts = dict.fromkeys(f"{median(queries[name]):.0f}" for _, queries in results if any(queries[name]))
        cells = *(f"{ms:,.1f}" for ms in times), ", ".join(f"{ratio:.2f}" for ratio in ratios), ", ".join(counts)
        print(f"| {name} |", *(f"{cell} |" for cell in cells))
        worst[name] = max(ratios, default=1)
    within = sum(ratio <= AT_MOST for ratio in worst.values())
    print(f"\n{within} of {len(worst)} paths cost at most {AT_MOST} times as much at each step. The worst:\n")
    for name in sorted(worst, key=worst.get, reverse=True)[:WORST]:
        print(f"- {name}: {worst[name]:.2f}")
