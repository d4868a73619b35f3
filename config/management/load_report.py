"""The lines that `ratifact load` prints when it is done."""

from collections import Counter
from collections.abc import Iterator

from config.management.base import printable
from governance.explanations import REASONS, RULES
from governance.intake.importing import Summary
from governance.intake.loading import Report
from governance.intake.wording import how_read, read_as, warnings_about

_HEADINGS = {
    "committed": "committed",
    "pending": "waiting",
    "conflict": "in conflict",
    "superseded": "superseded by later claims",
    "rejected": "rejected",
}


def about_file(name: str, report: Report) -> Iterator[str]:
    lines = [f"{column.heading}: {read_as(column)}" for column in report.columns if column.heading]
    if report.rows["changed"] or report.rows["unchanged"]:
        lines.append(f"Since the last load: {report.rows['changed']:,} changed, {report.rows['unchanged']:,} unchanged")
    yield printable(f"{name}: {' '.join(how_read(report))}")
    for line in (*lines, *warnings_about(report)):
        yield f"  {printable(line)}"


def about_import(summary: Summary, base: str) -> Iterator[str]:
    taken = f"{summary.recorded:,} recorded, {summary.repeated:,} already loaded, {summary.refused:,} refused"
    yield f"Observations: {taken}"
    if summary.retracted:
        yield (
            f"  {summary.retracted:,} of those already loaded were retracted or erased, and still do not count. "
            "Undo the retraction in Review, or load them with new refs or under another source."
        )
    for status, heading in _HEADINGS.items():
        if counts := Counter(summary.claims.get(status)):
            yield f"Claims {heading}: {counts.total():,}"
            for code, count in counts.most_common():
                if code:
                    yield f"  {count:>9,}  {code:18} {RULES.get(code) or REASONS[code]}"
    cards = ", ".join(f"{count:,} {kind}" for kind, count in summary.open_cards.items())
    yield f"Cards open in {base}: {cards or 'none'}"
    if "cardinality" in summary.open_cards:
        yield "Answer the cardinality cards first: until then, facts that met another value are served as contested."
