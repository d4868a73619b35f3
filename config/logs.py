"""One JSON object a line. Addresses can hold a link's token, and errors a user's words, so neither is copied."""

import logging
import time
import traceback
from collections.abc import Callable
from http.client import responses
from typing import TYPE_CHECKING, Any

from pythonjsonlogger.json import JsonFormatter

if TYPE_CHECKING:
    from django.http import HttpRequest, HttpResponse

# Of what a record may carry as `extra`. Libraries put whole requests and tasks' arguments there.
_FIELDS = ("kind", "base_id", "mail_id", "status_code", "ms")
logger = logging.getLogger(__name__)


class Formatter(JsonFormatter):
    def __init__(self) -> None:
        super().__init__(timestamp="time")

    def add_fields(self, log_data: dict[str, Any], record: logging.LogRecord, message_dict: dict[str, Any]) -> None:
        super().add_fields(everything := {}, record, {})  # type: ignore[var-annotated]
        log_data |= {
            "time": everything["time"],
            "level": record.levelname,
            "logger": record.name,
            "pid": record.process,
        }
        # Some libraries append a traceback to their message.
        log_data["message"] = record.getMessage().strip().partition("\n")[0]
        log_data |= {name: everything[name] for name in _FIELDS if name in everything}
        if record.exc_info and (error := record.exc_info[1]):
            log_data["message"] = _without(error, log_data["message"])
            log_data["errors"] = _chain_of(error)
        if record.name == "celery.app.trace" and "data" in everything:
            log_data |= {"message": "A task failed.", "task": everything["data"]["name"]}
        if hasattr(everything.get("request"), "resolver_match"):
            request = everything["request"]
            log_data["message"] = responses.get(everything.get("status_code", 0), "")
            route = request.resolver_match and f"/{request.resolver_match.route}"
            log_data |= {"method": request.method, "route": route, "client": request.META.get("REMOTE_ADDR")}


def _without(error: BaseException, message: str) -> str:
    told = str(error).strip().partition("\n")[0]
    return message.replace(repr(error), "…").replace(told or repr(error), "…")


def _chain_of(error: BaseException) -> list[dict[str, Any]]:
    """The error, and those that caused it."""
    chain: list[BaseException] = [error]
    while (cause := chain[-1].__cause__ or chain[-1].__context__) and cause not in chain:
        chain.append(cause)
    return [
        {
            "type": f"{type(one).__module__}.{type(one).__qualname__}",
            "reason": _reason(one),
            "frames": [f"{at.filename}:{at.lineno} in {at.name}" for at in traceback.extract_tb(one.__traceback__)],
        }
        for one in chain
    ]


def _reason(error: BaseException) -> str | None:
    """Only the system, and a database or broker that is in trouble, are sure not to quote their input."""
    if type(error).__name__ == "OperationalError":
        return str(error).partition("\n")[0]
    return error.strerror if isinstance(error, OSError) else None


def log_requests(get_response: "Callable[[HttpRequest], HttpResponse]") -> "Callable[[HttpRequest], HttpResponse]":
    if not logger.isEnabledFor(logging.INFO):
        return get_response

    def logged(request: "HttpRequest") -> "HttpResponse":
        started = time.perf_counter()
        response = get_response(request)
        ms = round(1000 * (time.perf_counter() - started), 1)
        logger.info("", extra={"request": request, "status_code": response.status_code, "ms": ms})
        return response

    return logged
