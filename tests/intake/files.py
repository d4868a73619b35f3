"""Sends files to a base, as a client or the command would."""

from io import BytesIO, StringIO

from django.core.management import CommandError, call_command
from openpyxl import Workbook


def upload(client, content, name="registry.csv", **options):
    return client.ok("POST", "/uploads", content, name=name, **options)


def refusal(client, content, name="registry.csv", **options):
    return client.refusal("POST", "/uploads", content, name=name, **options)


def load(world, *arguments):
    out, errors = StringIO(), StringIO()
    try:
        call_command("load", world.slug, *arguments, stdout=out, stderr=errors)
    except CommandError as failure:
        errors.write(str(failure))
    return out.getvalue(), errors.getvalue()


def workbook(rows, edit=lambda sheet: None):
    book, saved = Workbook(), BytesIO()
    for row in rows:
        book.active.append(row)
    edit(book.active)
    book.save(saved)
    return saved.getvalue()


def triples(world):
    return {(fact["subject"]["name"], fact["predicate"], fact["value"]) for fact in world.facts()}
