"""What the grid says about its rows and columns."""

from pcadesk.i18n import N_, tr
from pcadesk.model.data.dataset import Column, Role, RowRole
from pcadesk.views.panel.role_names import role_tag
from pcadesk.views.widgets.basic import tooltip

_COLUMN_ROLES = {
    Role.ANALYSED: N_("Analysed."),
    Role.IGNORED: N_("Not used in the analysis."),
    Role.SUPPLEMENTARY: N_("Supplementary: placed among the components without shaping them."),
    Role.LABEL: N_("Labels the rows."),
    Role.GROUP: N_("Groups the rows in plots."),
    Role.WEIGHT: N_("Weighs the rows."),
    Role.FREQUENCY: N_("Says how many times each row counts."),
    Role.RESPONSE: N_("The response, predicted from the components."),
}
_ROW_ROLES = {
    RowRole.EXCLUDED: N_("Excluded from the analysis."),
    RowRole.SUPPLEMENTARY: N_("Supplementary: gets scores, but does not shape the components."),
    RowRole.FILTERED: N_("Left out by a filter. To bring it back, change the filter under Steps."),
}


def heading_tag(role: Role) -> str:
    """The word after a column's name. Analysed columns, the usual kind, are underlined instead."""
    return tr("not used") if role is Role.IGNORED else role_tag(role)


def column_tip(column: Column, role: Role) -> str:
    kind = tr("Numbers.") if column.is_numeric else tr("Text.")
    return tooltip(column.name, column.description, f"{kind} {tr(_COLUMN_ROLES[role])}")


def row_tip(role: RowRole) -> str | None:
    return tooltip(tr(_ROW_ROLES[role])) if role in _ROW_ROLES else None
