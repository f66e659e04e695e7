"""The searchable list of variables, over the options of the analysis."""

from collections.abc import Sequence

from PySide6.QtWidgets import QLineEdit, QWidget

from pcadesk.model.data.dataset import Role
from pcadesk.model.project import Project
from pcadesk.views.intents import Intents
from pcadesk.views.panel.options_form import MARGIN, OptionsForm
from pcadesk.views.panel.variable_list import VariableList
from pcadesk.views.state import AnalysisState
from pcadesk.views.style import icon
from pcadesk.views.widgets.basic import button, column, label, row, tooltip


class AnalysisPanel(QWidget):
    def __init__(self, intents: Intents) -> None:
        super().__init__()
        self.setAccessibleName("Analysis")
        self._intents = intents
        self._tally = label(kind="muted")
        every = button("All", lambda: self._tick_listed(Role.ANALYSED), "link")
        every.setToolTip(tooltip("Analyse every listed column of numbers that has no other role."))
        none = button("None", lambda: self._tick_listed(Role.IGNORED), "link")
        none.setToolTip(tooltip("Analyse none of the listed columns."))
        self.search = QLineEdit(placeholderText="Search", clearButtonEnabled=True)
        self.search.setAccessibleName("Search the variables")
        self.search.addAction(icon("mdi6.magnify"), QLineEdit.ActionPosition.LeadingPosition)
        self.variables, self.options = VariableList(intents), OptionsForm(intents)
        self.search.textChanged.connect(self.variables.search)
        self.search.returnPressed.connect(self.variables.setFocus)
        heading = row(label("Variables", "heading"), self._tally, None, row(every, none, spacing=0))
        upper = column(heading, self.search, self.variables, spacing=6, margins=(MARGIN, 2, MARGIN, 0))
        self.setLayout(column(upper, self.options, spacing=MARGIN))
        self.setMinimumWidth(self.fontMetrics().horizontalAdvance("Sample size Parallel analysis") + 120)

    def show_state(self, project: Project, facts: AnalysisState | None) -> None:
        self.variables.show_project(project)
        roles = list(self.variables.variables.roles.values())
        self._tally.setText(f"{roles.count(Role.ANALYSED):,} of {len(roles):,}" if roles else "")
        self.options.show_state(project, facts)

    def reveal(self, names: Sequence[str]) -> None:
        self.search.clear()
        self.variables.reveal(names)

    def _tick_listed(self, role: Role) -> None:
        model, other = self.variables.variables, Role.IGNORED if role is Role.ANALYSED else Role.ANALYSED
        if names := [each.name for each in model.listed if each.is_numeric and model.roles[each.name] is other]:
            self._intents.role_chosen.emit(names, role)
