"""For facts and passages as `graph` describes them to every reader."""

from django import template
from django.utils.html import format_html, format_html_join

from graph.search.query import Query
from review.excerpts import around, unmarked
from review.marking import Span, matches_in

register = template.Library()


@register.filter
def spaced(predicate: str) -> str:
    return predicate.replace("_", " ")


@register.filter
def written(value: object) -> str:
    return str(value).lower() if isinstance(value, bool) else str(value)


@register.filter
def marked(text: str, query: Query | str) -> str:
    """A page without a search has no query."""
    return _with_marks(text, matches_in(text, query)) if isinstance(query, Query) else text


@register.filter
def marked_name(name: str, query: Query | str) -> str:
    return _with_marks(name, matches_in(name, query, is_name=True)) if isinstance(query, Query) else name


@register.filter
def near_matches(text: str, query: Query) -> str:
    spans = matches_in(text, query)
    excerpt = around(text, spans[0][0], spans[-1][1]) if spans else unmarked(text, "")
    return excerpt.before + excerpt.quote + excerpt.after


def _with_marks(text: str, spans: list[Span]) -> str:
    ends = [0, *(end for _, end in spans)]
    parts = ((text[last:start], text[start:end]) for last, (start, end) in zip(ends, spans, strict=False))
    return format_html("{}{}", format_html_join("", "{}<mark>{}</mark>", parts), text[ends[-1] :])
