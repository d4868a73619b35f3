def names(found):
    return [item["entity"]["name"] for item in found["items"]]


def register(world, *entity_names):
    """Gives each name an entity with one fact, and returns their ids."""
    said = [world.observation("registry", "status", "active", subject={"name": name}) for name in entity_names]
    return [receipt["claims"][0]["subject_id"] for receipt in world.batch(said)]


def jot(world, text, ref="note", **more):
    return world.agent.ok("POST", "/observations", {"source": "mail", "ref": ref, "text": text} | more)["id"]
