"""Duplicates for the tests of pages."""


def firm(name, **more):
    return {"name": name, "type": "organization", **more}


def merged(world, name="Norvik"):
    """The governor merges these by their legal form."""
    world.say("registry", "city", f"{name}by", subject=firm(name))
    world.say("registry", "tag", f"{name} steel", subject=firm(f"{name} Ltd"))
    world.work()


def held(world, name="Halden"):
    """One tax id, and two CEOs."""
    for subject, ceo in ((firm(name), "Ana Berg"), (firm(f"{name} Ltd", key=f"R-{name}"), "Tom Quist")):
        world.say("registry", "tax_id", f"T-{name}", subject=subject)
        world.say("registry", "ceo", {"name": ceo, "type": "person"}, subject=subject)
    world.work()


def statuses(world):
    return [decision["status"] for decision in world.editor.all("/decisions")]


def entity_of(world, name):
    """The address of its page, within the base."""
    return f"entities/{world.editor.all('/entities', name=name)[0]['id']}/"
