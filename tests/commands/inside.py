"""Steps that the backup tests run inside an installation, through `ratifact shell`. Each gives JSON."""

import json
import time
from datetime import UTC, date, datetime, timedelta
from pathlib import Path

from django.apps import apps
from django.contrib.auth import authenticate
from django.db import DatabaseError, connection, models, transaction
from django.test import Client

from config.database import migrate_if_needed
from config.demo import load_demo
from governance.models import Pulse
from governance.rates.limiting import DEAD_LINKS
from governance.setup.invitations import invitation_link
from governance.setup.tokens import issue_staff_token
from governance.work import Left, take_turn
from graph.models import Base, Claim, Fact, Member, Observation, User
from graph.rows import query

PASSWORD = "a long and plain phrase"
ODD_TEXT = "a\nb\r\n\tc \\N \\. \\ \"q\" 'q' %s ?; -- \u2028 \x1a 🧾 订单 "
ODD_VALUES = {
    models.BooleanField: True,
    models.BigIntegerField: 2**62 + 1,
    models.IntegerField: 7,
    models.FloatField: 0.1 + 0.2,
    models.DateTimeField: datetime(1901, 2, 3, 4, 5, 6, 7, UTC),
    models.DateField: date(9999, 12, 31),
    models.JSONField: [ODD_TEXT, "", None, True, 1, 1.0, 0.1 + 0.2, 1e-7, 2**64 + 1, {ODD_TEXT: {}}],
    models.CharField: ODD_TEXT,
    models.TextField: ODD_TEXT,
}


def call(token, method, path, body=None):
    headers = {"Authorization": f"Bearer {token}", "Host": "localhost"}
    data = json.dumps(body) if body else ""
    response = Client().generic(method, f"/api/v1/bases/{path}", data, "application/json", headers=headers)
    assert response.status_code < 300, response.content
    return response.json()


def write(token, order):
    claim = {"subject": {"name": order, "type": "order"}, "predicate": "order_status", "value": "open"}
    observation = {"source": "erp", "ref": order, "text": ODD_TEXT, "claims": [claim]}
    return call(token, "POST", "demo/observations", observation)["claims"][0]["status"]


def live_in():
    """The demo, with a session, an invitation, a member who has left, and a write that is not indexed yet."""
    migrate_if_needed()
    editor, agent = load_demo()
    editor.set_password(PASSWORD)
    editor.save()
    browser = Client()
    browser.force_login(editor)
    left = Member.objects.create(base=Base.objects.get(), user=User.objects.for_email("left@demo.example"))
    kept = {"agent": agent, "editor": editor.email, "left": left.id, "session": browser.session.session_key}
    left.delete()
    write(agent, "Wrenhollow")
    return kept | {"staff": issue_staff_token("staff@demo.example"), "invitation": invitation_link(left.user)}


def carry_on(agent, staff, editor, left, session, invitation):
    """Gives how much of `keep_writing` is there, and whether each thing works."""

    def refuses(statement):
        try:
            query(statement)
        except DatabaseError as error:
            return "append-only" in str(error)

    def finds(word):
        return word in str(call(agent, "GET", f"demo/search?q={word}")["items"])

    made = {"subject__name__startswith": "LIVE-"}
    live = (
        Observation.objects.filter(ref__startswith="LIVE-"),
        Claim.objects.filter(**made),
        Fact.objects.filter(**made),
    )
    counts = [rows.count() for rows in live]
    browser = Client(headers={"Host": "localhost"})
    works = {"invitation": b'name="new_password1"' in browser.get(invitation, follow=True).content}
    browser.cookies["sessionid"] = session
    works["session"] = browser.get("/review/demo/").status_code == 200
    works["password"] = authenticate(username=editor, password=PASSWORD) is not None
    works["search"] = finds("Quillmoor")
    works["work waits"] = call(staff, "GET", "demo/status")["busy"]
    while take_turn(Base.objects.get().pk) is not Left.NOTHING:
        pass
    works["work ends"] = finds("Wrenhollow") and not call(staff, "GET", "demo/status")["busy"]
    works["write"] = write(agent, "PO-2000") == "committed"
    call(staff, "PUT", "second", {"members": [{"email": "new@demo.example", "role": "viewer"}]})
    works["new ids"] = Member.objects.get(user__email="new@demo.example").id > left
    works["triggers"] = refuses("UPDATE ledger_entry SET why = ''") and refuses("DELETE FROM ledger_entry")
    if connection.vendor == "postgresql":
        works["statistics"] = query("SELECT count(*) > 0 FROM pg_stats WHERE tablename = 'graph_claim'")[0][0]
    return counts, works


def _odd_row(model):
    """A new kind of field has no entry in ODD_VALUES, and stops the test until it gets one."""
    values = {}
    for field in model._meta.concrete_fields:
        if field.is_relation:
            target = field.related_model._base_manager.first() or _odd_row(field.related_model)
            values[field.attname] = target.pk
        elif field is not model._meta.auto_field:
            [value, *_] = [value for kind, value in ODD_VALUES.items() if isinstance(field, kind)]
            values[field.attname] = value[: field.max_length] if isinstance(value, str) else value
    return model._base_manager.bulk_create([model(**values)])[0]


def fill_every_table():
    with transaction.atomic():
        for model in apps.get_models(include_auto_created=True):
            if not model._base_manager.exists():
                _odd_row(model)
        Observation.objects.filter(ref="demo-1").update(audience=models.Value(None, models.JSONField()))
    return every_row()


def every_row():
    return {
        model._meta.db_table: sorted(
            json.dumps(row, sort_keys=True, default=repr) for row in model._base_manager.values()
        )
        for model in apps.get_models(include_auto_created=True)
    }


def keep_writing(agent):
    """Until a file named `stop` appears. Gives how many it wrote."""
    deadline, written = time.monotonic() + 100, 0
    while not Path("stop").exists() and time.monotonic() < deadline:
        write(agent, f"LIVE-{written}")
        if not written:
            print("writing", flush=True)
        written += 1
    return written


def leave_traces(seconds_ago):
    """Of a server that nobody has signed in to."""
    migrate_if_needed()
    at = datetime.now(UTC) - timedelta(seconds=seconds_ago)
    Pulse.objects.update_or_create({"at": at, "task_at": at, "marks": {}}, kind="web", process="here:1")
    DEAD_LINKS.spend("127.0.0.1")


def select(sql):
    return query(sql)


def table_names():
    return connection.introspection.table_names()
