from django.core import mail

from graph.models import Token, User
from tests.world import Api, World


def status(client, method, path, body=None):
    return client.send(method, path, body).status_code


def test_a_list_or_a_malformed_id_finds_nothing_of_another_base(world):
    world.say("erp", "status", "open")
    world.say("mail", "city", "Graz")
    other = World()
    assert [status(other.staff, "GET", f"/claims/{odd}") for odd in ("x", 10**30)] == [404, 404]
    assert other.facts() == other.cards() == other.agent.all("/entities", name="PO-7") == []


def test_a_persons_token_is_made_only_by_them_or_by_staff_and_writes_nothing(world):
    admin = world.api(person=world.admin_email)
    assert status(admin, "POST", "/tokens", {"person": world.owner}) == 403
    assert status(world.editor, "POST", "/tokens", {"person": world.editor_email.upper()}) == 201
    assert status(admin, "POST", "/observations", world.observation("erp", "status", "open")) == 403


def test_a_staff_members_token_for_one_base_carries_no_staff_rights(world):
    world.set_up(members=[{"email": world.staff_email, "role": "viewer"}])
    token = world.api(person=world.staff_email).token
    assert [status(Api(slug, token), "PUT", "", {}) for slug in (world.slug, f"{world.slug}-new")] == [403, 404]


def test_a_token_is_stored_hashed_and_can_be_revoked(world):
    issued = world.staff.ok("POST", "/tokens", {"agent": "brief", "sources": ["MAIL"]})
    assert issued["token"] not in str([*Token.objects.values_list(), *world.ledger()])
    assert status(world.editor, "DELETE", f"/tokens/{issued['id']}") == 403
    assert status(world.staff, "DELETE", f"/tokens/{issued['id']}") == 204
    assert status(Api(world.slug, issued["token"]), "GET", "/facts") == 401


def test_a_removed_or_inactive_member_loses_their_tokens(world):
    viewer = world.api(person=world.viewer_email)
    User.objects.filter(email=world.viewer_email).update(is_active=False)
    world.staff.ok("DELETE", f"/members/{world.editor_email}")
    world.set_up(members=[{"email": world.editor_email}])
    assert [status(client, "GET", "/facts") for client in (viewer, world.editor)] == [401, 401]


def test_a_token_writes_only_for_its_sources_and_its_member(world):
    world.owner_says("budget", 900, ref="the owner's")
    assistant = world.api(agent="assistant", sources=["talk"], speaks_for=world.editor_email)
    own = {"author": world.editor_email}
    revision = {"revises": {"source": "talk", "ref": "the owner's"}}
    said = [("erp", own), ("unknown", own), ("talk", {"author": world.owner}), ("talk", {}), ("talk", own | revision)]
    refused = [
        assistant.refusal("POST", "/observations", world.observation(s, "city", "Graz", **more)) for s, more in said
    ]
    assert {refusal["status"] for refusal in refused} == {403}
    assert [refusal["field"] for refusal in refused] == ["source", "source", "author", "author", "revises"]


def test_a_token_for_one_member_cannot_revise_anothers_message_ahead_of_it(world):
    assistant = world.api(agent="assistant", sources=["talk"], speaks_for=world.editor_email)
    early = {
        "source": "talk",
        "ref": "early",
        "author": world.editor_email,
        "revises": {"source": "talk", "ref": "next"},
    }
    assistant.ok("POST", "/observations", early)
    assert world.owner_says("budget", 900, ref="next")["rule"] == "owner"


def test_an_agent_sees_what_it_wrote_and_what_is_evidence(world):
    body = world.observation("erp", "status", "open")
    body["claims"] += world.observation("erp", "city", "Graz")["claims"]
    mixed, waiting = world.agent.ok("POST", "/observations", body), world.say("mail", "budget", 900)
    other = world.api(agent="other", sources=["mail"])
    assert [claim["predicate"] for claim in other.ok("GET", f"/observations/{mixed['id']}")["claims"]] == ["status"]
    assert [observation["id"] for observation in other.all("/observations")] == [mixed["id"]]
    path = f"/observations/{waiting['observation']}"
    assert status(other, "POST", f"{path}/claims", {"claims": body["claims"]}) == status(other, "GET", path) == 404
    assert status(world.agent, "GET", path) == status(world.api(agent="reader", reads_pending=True), "GET", path) == 200


def test_only_staff_are_shown_an_invitation_link(world):
    body = {"email": world.viewer_email}
    assert "/invitation/" in world.staff.ok("POST", "/invitations", body)["url"]
    assert world.api(person=world.admin_email).ok("POST", "/invitations", body)["url"] is None
    assert (mail.outbox[-1].to, "/invitation/" in mail.outbox[-1].body) == ([world.viewer_email], True)
