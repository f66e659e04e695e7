"""The variables and the options of the analysis."""

from collections.abc import Sequence

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QFormLayout, QLineEdit, QScrollArea, QToolButton

from pcadesk.model.dataset import Role
from pcadesk.model.project import Project
from pcadesk.views.fields import FIELD_PADDING
from pcadesk.views.intents import Intents
from pcadesk.views.shown import Facts
from pcadesk.views.special_controls import make_control
from pcadesk.views.style import icon
from pcadesk.views.variable_list import VariableList
from pcadesk.views.widgets import button, column, holder, label, row, tooltip

MAIN = ("label", "group", "observations", "matrix", "missing", "components", "rotation", "kaiser_normalization")
FURTHER = ("response", "weight", "frequency", "input", "bootstrap", "seed", "rank")
FOR_ROWS = ("label", "group", "missing", "response", "weight", "frequency", "bootstrap", "rank")
"""These mean nothing for a matrix."""


class AnalysisPanel(QScrollArea):
    def __init__(self, intents: Intents) -> None:
        super().__init__(widgetResizable=True)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setAccessibleName("Analysis")
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self._intents = intents
        self._has_rows, self._may_be_matrix = True, False
        self._tally = label(kind="muted")
        self.all = button("All", lambda: self._tick_listed(Role.ANALYSED), "link")
        self.all.setToolTip(tooltip("Analyse every listed column of numbers that has no other role."))
        self.none = button("None", lambda: self._tick_listed(Role.IGNORED), "link")
        self.none.setToolTip(tooltip("Analyse none of the listed columns."))
        self.search = QLineEdit(placeholderText="Search", clearButtonEnabled=True)
        self.search.setAccessibleName("Search the variables")
        self.search.addAction(icon("mdi6.magnify"), QLineEdit.ActionPosition.LeadingPosition)
        self.variables = VariableList(intents)
        self.search.textChanged.connect(self.variables.search)
        self.search.returnPressed.connect(self.variables.setFocus)
        self.controls = {name: make_control(name, intents) for name in (*MAIN, *FURTHER)}
        self.further = QToolButton()
        self.further.setText("More options")
        self.further.setCheckable(True)
        self.further.setObjectName("disclosure")
        self.further.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
        self.further.toggled.connect(self._show_rows)
        self.further.clicked.connect(lambda: QTimer.singleShot(0, self, self._scroll_to_end))
        self._form = self._make_form()
        heading = row(label("Variables", "heading"), self._tally, None, row(self.all, self.none, spacing=0))
        layout = column(heading, self.search, self.variables, self._form, spacing=6, margins=(12, 2, 12, 6))
        layout.setStretchFactor(self.variables, 1)
        self.setWidget(holder(layout))
        self.setMinimumWidth(self.fontMetrics().horizontalAdvance("Sample size Parallel analysis") + 110)
        self._show_rows()

    def show_state(self, project: Project, facts: Facts | None) -> None:
        self.variables.show_project(project)
        roles, options = list(self.variables.variables.roles.values()), project.options
        self._tally.setText(f"{roles.count(Role.ANALYSED):,} of {len(roles):,}" if roles else "")
        for control in self.controls.values():
            control.show_state(project, facts)
        self._has_rows = options.input == "data" or (options.input == "auto" and (facts is None or facts.has_rows))
        self._may_be_matrix = not self._has_rows or options.observations is not None
        self._show_rows()

    def reveal(self, names: Sequence[str]) -> None:
        self.search.clear()
        self.variables.reveal(names)

    def _make_form(self) -> QFormLayout:
        form = QFormLayout(horizontalSpacing=10, verticalSpacing=5)
        form.setContentsMargins(0, 6, 0, 0)
        form.setFieldGrowthPolicy(QFormLayout.FieldGrowthPolicy.AllNonFixedFieldsGrow)
        form.setLabelAlignment(Qt.AlignmentFlag.AlignLeft)
        height = self.fontMetrics().height() + FIELD_PADDING
        width = max(self.fontMetrics().horizontalAdvance(self.controls[name].caption) for name in FURTHER)
        for name, control in self.controls.items():
            if name == FURTHER[0]:
                form.addRow(self.further)
            caption = label(control.caption)
            caption.setToolTip(control.toolTip())
            caption.setMinimumWidth(width)
            caption.setFixedHeight(height if control.caption else 1)
            form.addRow(caption, control)
        return form

    def _show_rows(self) -> None:
        is_open = self.further.isChecked()
        self.further.setIcon(icon("mdi6.chevron-down" if is_open else "mdi6.chevron-right"))
        for name, control in self.controls.items():
            applies = self._may_be_matrix if name == "observations" else self._has_rows or name not in FOR_ROWS
            if (visible := applies and (is_open or name in MAIN)) != self._form.isRowVisible(control):
                self._form.setRowVisible(control, visible)

    def _scroll_to_end(self) -> None:
        self.verticalScrollBar().setValue(self.verticalScrollBar().maximum())

    def _tick_listed(self, role: Role) -> None:
        model, other = self.variables.variables, Role.IGNORED if role is Role.ANALYSED else Role.ANALYSED
        if names := [each.name for each in model.listed if each.is_numeric and model.roles[each.name] is other]:
            self._intents.role_chosen.emit(names, role)
