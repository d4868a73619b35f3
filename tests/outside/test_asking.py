from django.utils import timezone


def test_an_earlier_belief_is_found_by_its_predicate_after_that_has_become_an_alias(world):
    world.say("registry", "town", "Graz")
    then = timezone.now().isoformat()
    world.set_up(predicates=[{"name": "city", "value": "text", "many": False, "aliases": ["town"]}])
    world.work()
    assert [world.values(name, known_at=then) for name in ("town", "city", "unheard of")] == [["Graz"], ["Graz"], []]
    assert world.values("city") == ["Graz"]
