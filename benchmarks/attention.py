"""Writes claims from many third parties, then plays an editor who answers the top card from the truth.

`python -m benchmarks.attention CLAIMS TRUTH`, both flat claims in JSON Lines. The editor accepts each rule on offer,
which costs an answer too. A slot is served when it has one fact, and that is not contested.
"""

import json
import re
from argparse import ArgumentParser
from collections import defaultdict
from pathlib import Path

from benchmarks.governor import catch_up
from benchmarks.stage import stage


def as_names(value):
    """A list of people, whatever its order, punctuation and initials."""
    return " ".join(sorted(set(re.findall(r"[^\W\d_]{3,}", value.casefold())) - {"and"}))


def read(path, tidy):
    rows = map(json.loads, path.read_text(encoding="utf-8").splitlines())
    return [row | {"value": value} for row in rows if (value := tidy(row["value"]))]


def option_for(card, truth):
    if card["kind"] in ("rule", "duplicate"):
        return "accept" if card["kind"] == "rule" else "keep"
    right = truth[card["subject"]["name"], card["predicate"]]
    if card["kind"] == "claim":
        return "accept" if card["value"] == right else "reject"
    return next((option["id"] for option in card["options"] if option["value"] == right), "none")


def play(scene, claims, truth, stops):
    slug, address, _, editor = scene.new_base()
    sources = sorted({claim["source"] for claim in claims})
    predicates = [{"name": name, "many": False} for name in {predicate for _, predicate in truth}]
    scene.call("PUT", address, scene.staff, {"sources": [{"key": key} for key in sources], "predicates": predicates})
    agent = json.loads(scene.call("POST", f"{address}/tokens", scene.staff, {"agent": "bench", "sources": sources}))
    base = slug, address, agent["token"], editor
    observations = (
        {
            "source": claim["source"],
            "ref": claim["ref"],
            "said_at": "2024-01-01",
            "claims": [
                {"subject": {"name": claim["subject"]}, "predicate": claim["predicate"], "value": claim["value"]}
            ],
        }
        for claim in claims
    )
    catch_up(scene, base, observations)

    def listed(path, cursor=""):
        page = json.loads(scene.call("GET", f"{address}{path}?limit=1000&cursor={cursor}", editor))
        return page["items"] + (listed(path, page["next"]) if page["next"] else [])

    for given in range(max(stops) + 1):
        cards = listed("/review")
        if given in stops or not cards:
            facts = defaultdict(list)
            for fact in listed("/facts"):
                facts[fact["subject"]["name"], fact["predicate"]].append(fact)
            served = [
                own[0]["value"] == truth[slot]
                for slot, own in facts.items()
                if len(own) == 1 and not own[0]["contested"]
            ]
            print(
                f"| {given} | {len(served) / len(truth):.1%} | {served.count(False)} of {len(served)} | {len(cards)} |"
            )
        if not cards:
            return
        scene.call("POST", f"{address}/review/{cards[0]['id']}", editor, {"option": option_for(cards[0], truth)})
        catch_up(scene, base, [])


if __name__ == "__main__":
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("claims", type=Path)
    parser.add_argument("truth", type=Path)
    parser.add_argument("--names", action="store_true", help="each value is a list of people")
    parser.add_argument("--answers", type=int, nargs="+", default=[0, 10, 20, 30, 50])
    given = parser.parse_args()
    tidy = as_names if given.names else str.strip
    truth = {(row["subject"], row["predicate"]): row["value"] for row in read(given.truth, tidy)}
    claims = [row for row in read(given.claims, tidy) if (row["subject"], row["predicate"]) in truth]
    print("| Answers | Slots served | Of those, wrong | Cards left |\n| --- | --- | --- | --- |")
    with stage() as scene:
        play(scene, claims, truth, given.answers)
