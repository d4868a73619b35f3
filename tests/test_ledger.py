from contextlib import contextmanager
from datetime import UTC, datetime

import pytest
from django.core.management import CommandError, call_command
from django.db import DatabaseError, connection, transaction

from ledger.chain import extend, find_damage
from ledger.models import Actor, Chain, Entry


def run(sql, *parameters):
    with connection.cursor() as cursor:
        cursor.execute(sql, parameters)


@contextmanager
def as_database_owner():
    """Lifts the triggers, and puts everything back afterwards."""
    with transaction.atomic():
        if connection.vendor == "postgresql":
            run("ALTER TABLE ledger_entry DISABLE TRIGGER ledger_append_only")
        else:
            run("DROP TRIGGER ledger_no_update")
            run("DROP TRIGGER ledger_no_delete")
        yield
        transaction.set_rollback(True)


def damage(world, **earlier):
    return list(find_damage(Chain.objects.get(id=world.id), **earlier))


def test_the_database_refuses_to_change_an_entry(world):
    copy = "INTO ledger_entry SELECT * FROM ledger_entry"
    statements = ["UPDATE ledger_entry SET why = 'edited'", "DELETE FROM ledger_entry"]
    if connection.vendor == "postgresql":
        statements += ["TRUNCATE ledger_chain CASCADE", f"INSERT {copy} ON CONFLICT (id) DO UPDATE SET why = 'edited'"]
    else:
        statements += [f"REPLACE {copy}"]
    for statement in statements:
        with pytest.raises(DatabaseError, match="append-only"):
            run(statement)
    assert damage(world) == []


@pytest.mark.parametrize(
    "edit",
    [
        {"why": "x"},
        {"actor_name": "x"},
        {"actor_kind": "agent"},
        {"action": "x"},
        {"payload": "{}"},
        {"at": "2020-01-01T00:00Z"},
    ],
)
def test_an_edit_is_found(world, edit):
    with as_database_owner():
        Entry.objects.filter(chain=world.id, position=2).update(**edit)
        assert damage(world) == ["entry 2 was edited"]


def test_a_gap_is_found_and_fails_the_command(world):
    with as_database_owner():
        run("DELETE FROM ledger_entry WHERE chain_id = %s AND position = 2", world.id)
        with pytest.raises(CommandError, match=f"{world.slug}: entries 2 to 2 are missing"):
            call_command("verify")


def test_a_truncation_with_a_forged_head_is_found_only_with_an_earlier_head(world):
    chain, kept = Chain.objects.get(id=world.id), Entry.objects.get(chain=world.id, position=2)
    with as_database_owner():
        run("DELETE FROM ledger_entry WHERE chain_id = %s AND position > 2", world.id)
        assert "truncated" in damage(world)[0]
        Chain.objects.filter(id=world.id).update(length=2, head=kept.hash)
        assert damage(world) == []
        assert "truncated" in damage(world, earlier_heads=[(chain.length, chain.head)])[0]
        assert "rewritten" in damage(world, earlier_heads=[(2, chain.head)])[0]


def test_the_hash_of_a_known_entry_never_changes():
    at, actor = datetime(2026, 1, 2, 3, 4, 5, tzinfo=UTC), Actor("person", "编辑@example.com")
    entry = extend(Chain(id=1), entry_id=7, at=at, actor=actor, action="answer", details={"after": [3]}, why="因为")
    assert entry.hash == "4373abeb33929be5fdf2c58da158eb8cfcf904156a38f46ed318ad4d67ab2c12"


def test_no_entry_holds_an_observations_words(world):
    secret = "The door code is ZQ-7731."
    world.undo(world.owner_says("note", secret, text=secret)["entry"])
    world.say("mail", "city", "ZQ-7731")
    world.answer(world.card("claim"), "accept")
    assert "ZQ-7731" in str(world.ledger())
    assert "ZQ-7731" not in str(list(Entry.objects.filter(chain=world.id).values_list()))
