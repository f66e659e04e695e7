"""Adding the scores to the data as columns."""

from pcadesk.controllers.session import Session
from pcadesk.errors import UserError
from pcadesk.i18n import listing
from pcadesk.model.edits.table import with_scores
from pcadesk.model.project import Project
from pcadesk.views.grid.data_grid import DataGrid


class ScoreAdder:
    def __init__(self, session: Session, grid: DataGrid) -> None:
        self._session, self._grid = session, grid
        self._scoring = session.new_runner()
        session.opened.connect(self._scoring.abandon)

    def add_scores(self) -> None:
        session, solution = self._session, self._session.solution()
        first = len(solution.project.dataset.columns)

        def arrive(project: Project) -> None:
            if not _same_analysis(session.project, solution.project):
                session.fail(UserError("The analysis changed while its scores were being computed. Add them again."))
                return
            session.edit("Add scores", lambda now: now.with_source(dataset=project.source.dataset))
            session.informed.emit(f"Added {listing(column.name for column in project.dataset.columns[first:])}.")
            self._grid.scroll_to_columns(first, len(project.dataset.columns) - 1)

        self._scoring.run(lambda: with_scores(solution), arrive)


def _same_analysis(one: Project, other: Project) -> bool:
    """A change to the display or the report moves no score."""
    return (one.dataset, one.options, one.analysis.interpretations) == (
        other.dataset,
        other.options,
        other.analysis.interpretations,
    )
