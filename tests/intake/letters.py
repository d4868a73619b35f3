"""Raw messages, and posting them."""

from django.test import Client

SUPPLIER, CLERK = "sales@norvik.example", "clerk@example.com"
HEADERS = {
    "From": f"Ana Berg <{SUPPLIER}>",
    "To": f"Carl <{CLERK}>",
    "Date": "Sat, 01 Mar 2025 12:00:30 +0100",
    "Message-ID": "<m1@norvik.example>",
}


def letter(body, **headers):
    """An underscore in a header's name is a hyphen, and None leaves the header out."""
    given = HEADERS | {name.replace("_", "-"): value for name, value in headers.items()}
    head = "".join(f"{name}: {value}\n" for name, value in given.items() if value is not None)
    return f"{head}\n".encode() + (body if isinstance(body, bytes) else body.encode())


def answer(body, **headers):
    sent = {"From": HEADERS["To"], "To": HEADERS["From"], "Date": "Wed, 05 Mar 2025 09:00:00 +0100"}
    return letter(body, **sent | {"Message_ID": "<m2@example.com>"} | headers)


def multipart(kind, *parts, boundary="cut"):
    body = b"".join(b"--%s\n%s\n" % (boundary.encode(), part) for part in parts) + b"--%s--\n" % boundary.encode()
    return {"body": body, "Content_Type": f"multipart/{kind}; boundary={boundary}"}


def post(client, raw, source="mail"):
    headers = {"Authorization": f"Bearer {client.token}"}
    return Client().generic("POST", f"{client.root}/mail?source={source}", raw, "message/rfc822", headers=headers)


def claim(world, observation, value, quote, subject="PO-7"):
    claims = [{"subject": {"name": subject, "type": "order"}, "predicate": "due", "value": value, "quote": quote}]
    return world.agent.ok("POST", f"/observations/{observation['id']}/claims", {"claims": claims})["claims"][0]
