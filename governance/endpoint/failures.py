"""Why a call gave nothing to act on."""

import re
from datetime import timedelta
from typing import TYPE_CHECKING

from django.utils import timezone
from django.utils.http import parse_http_date_safe

from graph.phrases import Phrase, phrase

if TYPE_CHECKING:
    from openai import APIStatusError

LONGEST_RETRY_AFTER = timedelta(days=1)
# Servers refuse a feature under many statuses, 404 and 500 among them, but they name it.
_FEATURE = re.compile(r"\btool|response_format|json_schema", re.IGNORECASE)


class Failure(Exception):
    """`detail` is the endpoint's own message. It may repeat the prompt, so it is never stored."""

    def __init__(self, problem: Phrase, detail: str = "", wait: timedelta = timedelta()) -> None:
        super().__init__(f"{problem} {detail}".strip())
        self.problem, self.wait = problem, wait


class BadReply(Failure):
    """What was asked may be the cause, so other work should go first, and less should be asked at once."""


class Rejected(BadReply):
    """The endpoint does not take such a request, and may take a plainer one."""


class OutOfBudget(Exception):
    pass


def failure_for(error: "APIStatusError", key: str) -> Failure:
    status, wait = error.status_code, _retry_after(error.response.headers.get("retry-after", ""))
    if status in (401, 403):
        # Its message may hold part of the key.
        return Failure(phrase("The endpoint refused the key (HTTP %(status)s). Check OPENAI_API_KEY.", status=status))
    detail = repr((error.message.replace(key, "[key]") if key else error.message)[:300])
    if status == 429:
        return Failure(phrase("The endpoint's rate limit or quota is reached (HTTP 429)."), detail, wait)
    if status in (400, 413, 422) or _FEATURE.search(error.message):
        return Rejected(phrase("The endpoint rejected the request (HTTP %(status)s).", status=status), detail, wait)
    if status == 404:
        problem = phrase("The endpoint has no such model or path (HTTP 404). Check RATIFACT_MODEL and OPENAI_BASE_URL.")
        return Failure(problem, detail)
    return Failure(phrase("The endpoint failed (HTTP %(status)s).", status=status), detail, wait)


def _retry_after(header: str) -> timedelta:
    """Seconds, or a date."""
    if re.fullmatch(r"[0-9]+(\.[0-9]+)?", header):
        seconds = float(header)
    else:
        seconds = (parse_http_date_safe(header) or 0) - timezone.now().timestamp()
    return timedelta(seconds=min(max(seconds, 0), LONGEST_RETRY_AFTER.total_seconds()))
