"""Every page, and a base that gives each something to show. A new page needs one line here."""

from tests.review.stories import firm, held, merged

# In braces are the ids that `fill` gives.
REVIEW = [
    "",
    "waiting/?name=po",
    "cards/{card}/",
    "automatic/",
    "automatic/rules/",
    "automatic/rules/new/?trust=source:mail",
    "automatic/rules/{rule}/preview/",
    "automatic/my-word/",
    "agent/",
    "agent/{decision}/",
    "ledger/?show=all",
    "facts/",
    "entities/{entity}/",
    "entities/{entity}/?valid_at=2025-03-01&known_at=2999-01-01",
    "entities/{entity}/sources/",
    "entities/{entity}/add/",
    "entities/{entity}/facts/{fact}/ended/",
    "search/?q=checked+lost",
    "outside/",
    "outside/answers/{answer}/",
    "outside/exports/{export}/",
    "observations/{observation}/",
    "retractions/",
    "retractions/new/?source=registry",
]
SIGNED_OUT = ["/sign-in/", "/sign-in/0/spent/", "/nowhere/"]
# For staff, who also see the list of bases.
STAFF = [
    "/",
    "/admin/",
    "/admin/graph/base/",
    "/admin/graph/base/{base}/change/",
    "/admin/graph/member/",
    "/admin/graph/source/",
    "/admin/graph/predicate/",
    "/admin/graph/token/add/",
    "/admin/graph/rule/",
    "/admin/ledger/entry/",
]


def fill(world, name="Norvik"):
    """The name stands in for every text that comes from outside: names, values, predicates, authors and quotes."""
    merged(world, name)
    held(world, f"{name} 青松")
    about = {"subject": firm(name), "author": name}
    world.say("erp", "status", "open", **about)
    said = world.say("erp", "status", name, on=2, text=f"We checked. It is {name}.", quote=f"It is {name}.", **about)
    world.say("chat", "status", "lost", on=3, text="It is lost.", **about)
    world.say("registry", "ceo", {"name": f"Ida of {name}", "type": "person"}, **about)
    world.say("registry", "ceo", firm(name))
    world.say("mail", "budget", 5, text="Nothing of the kind.", quote=name, **about)
    for source in ("mail", "chat"):
        world.say(source, name, source, **about)
    world.say("mail", "tag", name)
    world.editor.ok("POST", "/rules", {"source": "carrier", "predicates": [name]})
    retracted = world.say("chat", "tag", name, **about)["observation"]
    world.editor.ok("POST", "/retractions", {"observation": retracted, "why": name})
    world.set_up(members=[{"email": world.editor_email, "role": "editor", "owns": ["insured"]}])
    world.say("talk", "insured", True, text="It is insured.", subject=firm(name), author=world.editor_email)
    world.set_up(predicates=[{"name": "part_of", "value": "entity", "many": True, "inverse": "has_part"}])
    world.say("registry", "part_of", firm(name), subject={"name": f"Yard of {name}"})
    mistake = world.say("registry", "tag", "mistaken", **about)["entry"]
    facts = [fact["id"] for fact in world.facts(entity=said["subject_id"])]
    answer = world.agent.ok("POST", "/answers", {"text": name, "facts": facts})["id"]
    export = world.agent.ok("POST", "/exports", {"format": "csv", "entities": [said["subject_id"]]})["id"]
    world.undo(mistake)
    world.work()
    decision = world.editor.all("/decisions")[0]["id"]
    ids = {"base": world.id, "entity": said["subject_id"], "observation": said["observation"], "decision": decision}
    ids["card"] = next(card["id"] for card in world.cards() if card["kind"] == "cardinality")
    ids["rule"] = world.editor.all("/rules")[0]["id"]
    return ids | {"fact": facts[0], "answer": answer, "export": export}
