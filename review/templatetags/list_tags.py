"""The parts of a list whose rows are worked by keys. static/review/keys.js finds them by their data attributes."""

from typing import Any
from urllib.parse import urlencode

from django import template
from django.template import RequestContext
from django.template.loader import render_to_string
from django.utils.html import format_html

from review.filters import Filter

register = template.Library()


@register.simple_block_tag(takes_context=True)
def row_form(context: RequestContext, content: str, action: str, *, in_place: bool = True, anyone: bool = False) -> str:
    """A form around a row's buttons, with the optional reason. It is for editors, unless it is for `anyone`."""
    if not ((anyone or context["may_decide"]) and content.strip()):
        return ""
    # A refused change keeps the reason that was typed for it.
    typed = context.request.POST.get("why", "") if context.get("refusal") else ""
    shared = {name: context.get(name, "") for name in ("csrf_token", "seen")}
    return render_to_string(
        "review/_row_form.html", shared | {"buttons": content, "action": action, "in_place": in_place, "why": typed}
    )


@register.simple_tag
def key_button(label: str, key: str, name: str, value: object, *, look: str = "", about: str = "") -> str:
    """`about` is the id of the words that tell a screen reader which row this is."""
    return format_html(
        '<button class="button small {look}" name="{name}" value="{value}" data-key="{key}" aria-keyshortcuts="{key}"'
        ' aria-describedby="{about}">{label} <kbd aria-hidden="true">{key}</kbd></button>',
        label=label,
        key=key,
        name=name,
        value=value,
        look=look,
        about=about,
    )


@register.simple_tag
def option_button(label: str, key: str | int, option: str, *, look: str = "") -> str:
    """One of a card's answers."""
    return format_html(
        '<button class="button {look}" name="option" value="{option}" data-key="{key}" aria-keyshortcuts="{key}">'
        '{label} <kbd aria-hidden="true">{key}</kbd></button>',
        label=label,
        key=key,
        option=option,
        look=look,
    )


@register.simple_tag
def bulk_button(label: str, key: str, option: str, *, look: str = "") -> str:
    """Its key is pressed with Shift, so that it is never taken for the key of one card."""
    return format_html(
        '<button class="button small {look}" name="option" value="{option}" data-page-key="{pressed}"'
        ' aria-keyshortcuts="Shift+{key}">{label} <kbd aria-hidden="true">⇧{shown}</kbd></button>',
        label=label,
        key=key,
        pressed=key.upper(),
        shown="↵" if key == "Enter" else key,
        option=option,
        look=look,
    )


@register.filter
def id_of(row_id: int, part: str) -> str:
    return f"{part}-{row_id}"


@register.simple_tag
def key_help(keys: str, meaning: str) -> str:
    return format_html("<dt><kbd>{}</kbd></dt><dd>{}</dd>", keys, meaning)


@register.inclusion_tag("review/_filter.html", takes_context=True)
def filter_links(context: RequestContext, by: Filter, path: str = "") -> dict[str, Any]:
    request, links = context.request, []
    for value, label in by.labels.items():
        query = request.GET.dict() | {by.parameter: value, "after": ""}
        kept = urlencode({name: one for name, one in query.items() if one})
        links.append((label, f"{path or request.path}?{kept}", value == by.chosen(request)))
    return {"title": by.title, "links": links}
