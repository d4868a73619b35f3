import uuid

import pytest

from governance.memory.local import LocalIn, local_token
from graph.errors import Forbidden, Invalid
from graph.setup import current_setup


def test_the_first_run_makes_an_owner_and_later_runs_keep_its_token(database):
    base = f"b{uuid.uuid4().hex[:10]}"
    token = local_token(LocalIn(base=base, email="Me@example.com"))
    setup = current_setup(token.base_id)
    assert (setup.members["me@example.com"].owns, setup.source("memory").vouches) == (["*"], True)
    assert (token.speaks_for, token.user, token.reads_pending) == ("me@example.com", None, False)
    assert local_token(LocalIn(base=base)) == token
    second = local_token(LocalIn(base=base, agent="second"))
    assert (second != token, second.speaks_for) == (True, "me@example.com")


def test_a_teams_base_gives_it_no_new_grant_and_can_revoke_it(world):
    for email in (None, "stranger@example.com"):
        with pytest.raises(Invalid, match="--email"):
            local_token(LocalIn(base=world.slug, email=email))
    wanted = LocalIn(base=world.slug, email=world.viewer_email)
    world.staff.ok("DELETE", f"/tokens/{local_token(wanted).id}")
    member = current_setup(world.id).members[world.viewer_email]
    assert (member.role, member.owns) == ("viewer", [])
    with pytest.raises(Forbidden, match="revoked"):
        local_token(wanted)
