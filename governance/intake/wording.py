"""Says how a file was read, for the command and the page alike."""

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from governance.intake.loading import Column, Report
from governance.intake.sheets.layout import VALUES


def how_read(report: Report) -> list[str]:
    marks = {",": _("comma"), ";": _("semicolon"), "\t": _("tab"), ".": _("point")}
    layouts = {"claims": _("One claim a row."), "entities": _("One entity a row."), "document": _("One document.")}
    details = {
        _("Source: %s."): ", ".join(report.sources[:10]) + "…" * (len(report.sources) > 10),
        _("Sheet: %s."): report.sheet,
        _("Header: row %s."): report.header_row,
        _("Separator: %s."): marks.get(report.separator, report.separator),
        _("Decimal mark: %s."): marks.get(report.decimal),
    }
    return [layouts[report.layout], *(sentence % detail for sentence, detail in details.items() if detail)]


def read_as(column: Column) -> str:
    if column.role != VALUES:
        return column.role.replace("_", " ")
    names = {"predicate": column.predicate, "type": column.type}
    return (_("predicate %(predicate)s, %(type)s") if column.type else _("undeclared predicate, kept as text")) % names


def warnings_about(report: Report) -> list[str]:
    withdrawn, absent, said = report.values["withdrawn"], report.values["absent"], []
    if report.other_subjects:
        message = _("The first column was taken for the subjects. If “%s” holds them, name it, with --subject.")
        said.append(message % report.other_subjects[0])
    if short := report.doubtful_short_rows:
        said.append(
            ngettext(
                "%s row is short, and was taken to lack its last cells. If it lacks others, add their separators.",
                "%s rows are short, and were taken to lack their last cells. "
                "If they lack others, add their separators.",
                short,
            )
            % short
        )
    if report.undeclared:
        said.append(_("Undeclared predicates: %s.") % ", ".join(report.undeclared[:20]))
    if withdrawn:
        said.append(
            ngettext(
                "%s earlier value is withdrawn, since the file no longer gives it.",
                "%s earlier values are withdrawn, since the file no longer gives them.",
                withdrawn,
            )
            % withdrawn
        )
    if absent:
        said.append(
            ngettext(
                "%s earlier value has no row in this file, and is kept. A file that is marked complete, "
                "and has no refused row, withdraws it.",
                "%s earlier values have no row in this file, and are kept. A file that is marked complete, "
                "and has no refused row, withdraws them.",
                absent,
            )
            % absent
        )
    return said
