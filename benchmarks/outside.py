"""An export's speed and memory, and the cost of recalling all of it: `python -m benchmarks.outside`."""

import argparse
import time

from benchmarks.commands import load, run
from benchmarks.stage import stage
from benchmarks.workloads import records

WHOLE_EXPORTS = 100


def quoted(count):
    for observation in records(count, "order"):
        [claim] = observation["claims"]
        observation["text"] = claim["quote"] = f"The order {claim['subject']['name']} is open."
        yield observation


def recall_everything(scene, base, count):
    """Retracts the source of every fact. Gives the processor seconds of recalling them, and the recalls issued."""
    from governance.backlog import route_stale_slots
    from governance.outside.recalling import recall_falls
    from graph.models import Base, Recall

    slug, path, agent, editor = base
    scene.web.close()
    for _ in range(WHOLE_EXPORTS):
        scene.call("POST", f"{path}/exports", agent, {"format": "jsonl"})
    scene.call("POST", f"{path}/retractions", editor, {"source": "erp"})
    base_id = Base.objects.get(slug=slug).pk
    while route_stale_slots(base_id):
        pass
    started = time.process_time()
    while recall_falls(base_id):
        pass
    return time.process_time() - started, Recall.objects.of(base_id).filter(fallen=count).count()


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--sizes", type=int, nargs="*", default=[10_000, 100_000])
    with stage() as scene:
        print("Processor times are fractions of loading the same facts.\n")
        print("| Facts | Job | Time | Result |\n| --- | --- | --- | --- |")
        bases, loading = {size: scene.new_base() for size in parser.parse_args().sizes}, {}
        for size, (slug, *_) in bases.items():
            loading[size] = load(scene, slug, quoted(size)).cpu_seconds
            for name in ("jsonl", "csv", "turtle"):
                _, seconds, megabytes, _ = run("export", slug, "--format", name)
                print(f"| {size:,} | {name} | {seconds / loading[size]:.2f} | {megabytes:.0f} MB |", flush=True)
        # Recalls come last: they grow this process, and a child's peak memory starts from its parent's.
        for size, base in bases.items():
            seconds, recalls = recall_everything(scene, base, size)
            print(f"| {size:,} | Recall all | {seconds / loading[size]:.2f} | {recalls} recalls |", flush=True)


if __name__ == "__main__":
    main()
