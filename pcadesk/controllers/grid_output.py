"""What the grid draws from the analysis and gives to other programs: scores as columns, and the data as a file."""

from dataclasses import replace
from pathlib import Path

from pcadesk.controllers.places import Places
from pcadesk.controllers.session import Session
from pcadesk.errors import UserError
from pcadesk.model.edits import with_scores
from pcadesk.model.project import Project
from pcadesk.phrases import counted, listing
from pcadesk.views.asking import choose_file
from pcadesk.views.data_grid import DataGrid
from pcadesk.views.export_dialogs import may_abandon_export

KINDS = ["CSV (*.csv)", "Excel workbook (*.xlsx)"]


class GridOutput:
    def __init__(self, session: Session, grid: DataGrid) -> None:
        self._session, self._grid, self._places = session, grid, Places(session, grid)
        self._scoring, self._saving = session.new_runner(), session.new_runner()
        session.opened.connect(self._scoring.abandon)

    def add_scores(self) -> None:
        session, solution = self._session, self._session.solution()
        first = len(solution.project.dataset.columns)

        def arrive(project: Project) -> None:
            if not _same_analysis(session.project, solution.project):
                session.fail(UserError("The analysis changed while its scores were being computed. Add them again."))
                return
            session.edit("Add scores", lambda now: replace(now, dataset=project.dataset))
            session.informed.emit(f"Added {listing(column.name for column in project.dataset.columns[first:])}.")
            self._grid.scroll_to_columns(first, len(project.dataset.columns) - 1)

        self._scoring.run(lambda: with_scores(solution), arrive)

    def ask_to_save(self) -> None:
        # Not the name of the file that was read, whose titles and notes would be lost.
        name = Path(self._session.project.source.name.replace("/", " ")).stem
        suggested = self._places.folder() / f"{name} data.csv"
        dialog = choose_file(self._grid, "Save data", suggested, KINDS, self._save, saving=True)
        self._session.opened.connect(dialog.reject)

    def may_close(self) -> bool:
        return not self._saving.busy or may_abandon_export(self._grid)

    def _save(self, path: Path) -> None:
        if self._saving.busy:
            self._session.fail(UserError("The data are still being saved. Try again when that is done."))
            return
        dataset, decimal_comma = self._session.project.dataset, self._grid.sheet.decimal == ","
        done = f"Saved {counted(len(dataset), 'row')} as “{path.name}”."

        def work() -> None:
            from pcadesk.export.data_files import write_data

            write_data(dataset, path, decimal_comma)

        self._saving.run(work, lambda _: self._session.informed.emit(done))


def _same_analysis(one: Project, other: Project) -> bool:
    """A change to the display or the report moves no score."""
    return (one.dataset, one.options, one.interpretations) == (other.dataset, other.options, other.interpretations)
