"""The controls for the range of an axis and for the derivative along it."""

from pcadesk.i18n import N_, tr, trc
from pcadesk.model.options.axis import axis_places
from pcadesk.model.project import Project
from pcadesk.views.intents import Intents
from pcadesk.views.panel.controls import Control
from pcadesk.views.state import AnalysisState
from pcadesk.views.widgets.basic import button, label
from pcadesk.views.widgets.fields import NumberField, Picker

DERIVATIVES = {None: N_("None"), 0: N_("Smooth only"), 1: N_("First"), 2: N_("Second")}
MAX_PLACE = 1e9


class DerivativeControl(Control):
    def __init__(self, name: str, intents: Intents) -> None:
        super().__init__(name, intents)
        self.field = Picker(6)
        self.field.activated.connect(lambda index: self._choose(list(DERIVATIVES)[index]))
        self._hold(self.field)

    def show_state(self, project: Project, facts: AnalysisState | None) -> None:
        self.field.show_items(list(map(tr, DERIVATIVES.values())), list(DERIVATIVES).index(self._value(project)))


class RangeControl(Control):
    """The two ends, in the order of the axis, and the way back to all of it."""

    def __init__(self, name: str, intents: Intents) -> None:
        super().__init__(name, intents)
        self.first, self.last = NumberField(-MAX_PLACE, MAX_PLACE, 6), NumberField(-MAX_PLACE, MAX_PLACE, 6)
        self._places: list[float] = []
        for field, accessible_name in ((self.first, tr("Start of the range")), (self.last, tr("End of the range"))):
            field.setAccessibleName(accessible_name)
            field.setFixedWidth(self.fontMetrics().horizontalAdvance("0000.000") + 34)
            field.valueChanged.connect(self._choose_typed)
        self.whole = button(tr("Whole range"), lambda: self._choose(None), "link")
        self.whole.setAccessibleName(self.whole.text())
        self._hold(self.first, label(trc("between the ends of a range", "to"), "muted"), self.last, self.whole)

    def show_state(self, project: Project, facts: AnalysisState | None) -> None:
        self._places = places = list(axis_places(tuple(project.dataset.by_name)).values())
        if places:
            ends = sorted(self._value(project) or (places[0], places[-1]), reverse=places[0] > places[-1])
            for field, end in zip((self.first, self.last), ends, strict=True):
                field.setSingleStep(abs(places[1] - places[0]))
                field.show_value(end)
        self.whole.setEnabled(self._value(project) is not None)

    def _choose_typed(self) -> None:
        low, high = sorted((self.first.value(), self.last.value()))
        self._choose(None if all(low <= place <= high for place in self._places) else (low, high))
