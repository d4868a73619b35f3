from contextlib import contextmanager
from datetime import timedelta
from unittest import mock

from django.utils import timezone


def order(number):
    return {"name": f"PO-{number}", "type": "order"}


def dispute(world, number, **said):
    """Each keyword is a city, and its value the sources that say it."""
    reports = [(source, city) for city, sources in said.items() for source in sources.split()]
    return world.batch([world.observation(source, "city", city, subject=order(number)) for source, city in reports])


def card_about(world, number):
    return next(card for card in world.cards() if card["subject"] and card["subject"]["name"] == f"PO-{number}")


def pick(world, number, city):
    card = card_about(world, number)
    return world.answer(card, next(option["id"] for option in card["options"] if option["value"] == city))


def teach(world, numbers, right="carrier", wrong="mail"):
    for number in numbers:
        dispute(world, number, Graz=right, Linz=wrong)
        pick(world, number, "Graz")
    world.work()


@contextmanager
def later(**time):
    with mock.patch("django.utils.timezone.now", return_value=timezone.now() + timedelta(**time)):
        yield
