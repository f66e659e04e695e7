"""What the grid says about its rows and columns."""

from pcadesk.model.data.dataset import Column, Role, RowRole
from pcadesk.views.widgets.basic import tooltip

ROLE_TAGS = {role: str(role) for role in Role} | {Role.ANALYSED: "", Role.IGNORED: "not used"}
"""The word after a column's name. Analysed columns, the usual kind, are underlined instead."""

_COLUMN_ROLES = {
    Role.ANALYSED: "Analysed.",
    Role.IGNORED: "Not used in the analysis.",
    Role.SUPPLEMENTARY: "Supplementary: placed among the components without shaping them.",
    Role.LABEL: "Labels the rows.",
    Role.GROUP: "Groups the rows in plots.",
    Role.WEIGHT: "Weighs the rows.",
    Role.FREQUENCY: "Says how many times each row counts.",
    Role.RESPONSE: "The response, predicted from the components.",
}
_ROW_ROLES = {
    RowRole.EXCLUDED: "Excluded from the analysis.",
    RowRole.SUPPLEMENTARY: "Supplementary: gets scores, but does not shape the components.",
}


def column_tip(column: Column, role: Role) -> str:
    kind = "Numbers" if column.is_numeric else "Text"
    return tooltip(column.name, column.description, f"{kind}. {_COLUMN_ROLES[role]}")


def row_tip(role: RowRole) -> str | None:
    return _ROW_ROLES.get(role)
