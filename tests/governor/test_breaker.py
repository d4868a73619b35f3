from datetime import timedelta
from email import message_from_bytes, policy

import pytest
from aiosmtpd.controller import Controller
from django.utils import timezone

from governance import mail
from governance.models import Mail
from graph.models import Judgment
from tests.installation import free_port

NAMES = ("Norvik Logistics", "青松物流", "Orbisk Marine")


def is_on(world):
    return world.agent.ok("GET", "/status")["governance"]


@pytest.fixture
def merges(world):
    Mail.objects.update(sent_at=timezone.now())
    return [world.decisions(*world.twins(name))[0] for name in NAMES]


def test_two_undos_trip_it_and_only_a_person_switches_it_on(world, merges):
    world.act(merges[0], "undo")
    assert is_on(world)
    world.act(merges[1], "override")
    tripped = world.ledger()[0]
    assert (is_on(world), tripped["action"], tripped["actor"]["kind"]) == (False, "trip_breaker", "machine")
    waiting = world.register("Veltrane Optics"), world.register("Veltrane Optics Ltd", status="active")
    assert ([card["reason"] for card in world.duplicates()], world.values("status")) == (["governance_off"], ["active"])
    world.editor.ok("PATCH", "", {"governance": True})
    assert (world.joined(*waiting), world.cards()) == (True, [])
    world.act(merges[2], "undo")
    assert is_on(world)


def test_an_undo_of_over_a_week_ago_or_of_a_persons_merge_does_not_count(world, merges):
    world.act(merges[0], "undo")
    Judgment.objects.of(world.id).exclude(undone_at=None).update(undone_at=timezone.now() - timedelta(days=8))
    world.undo(world.decide(world.register("Alder"), world.register("Birch"), "merge"))
    world.act(merges[1], "undo")
    assert is_on(world)


class Inbox:
    def __init__(self):
        self.letters = {}

    async def handle_DATA(self, server, session, envelope):
        self.letters[envelope.rcpt_tos[0]] = message_from_bytes(envelope.content, policy=policy.default)
        return "250 OK"


def send_all():
    while mail.send_next():
        pass


def test_its_mail_waits_for_a_server_that_is_down_and_names_both_merges(world, merges, settings):
    settings.EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
    settings.EMAIL_HOST, settings.EMAIL_PORT = "127.0.0.1", free_port()
    world.set_up(name="Buying\r\nBcc: someone@example.com")
    for merge in merges[:2]:
        world.act(merge, "undo")
    world.work()
    assert world.agent.ok("GET", "/status")["busy"]
    send_all()
    assert [(row.tries, row.sent_at) for row in Mail.objects.of(world.id)] == [(1, None)] * 3
    assert not world.agent.ok("GET", "/status")["busy"]

    server = Controller(inbox := Inbox(), hostname="127.0.0.1", port=settings.EMAIL_PORT)
    server.start()
    try:
        Mail.objects.of(world.id).update(next_try=timezone.now())
        send_all()
    finally:
        server.stop()
    assert inbox.letters.keys() == {world.owner, world.editor_email, world.admin_email}
    letter = inbox.letters[world.owner]
    assert (all(name in letter.get_content() for name in NAMES[:2]), letter["Bcc"]) == (True, None)
    assert not Mail.objects.of(world.id).filter(sent_at=None)
