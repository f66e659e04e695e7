"""Scoring, predicting and ranking new rows with the analysis on show."""

from dataclasses import replace
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QWidget

from pcadesk.api import applied
from pcadesk.controllers.export.controller import EXCEL, table_types
from pcadesk.controllers.export.writer import Writer
from pcadesk.controllers.jobs.subprocess import call_in_child
from pcadesk.controllers.project.importer import Importer, Request
from pcadesk.controllers.project.recent_files import RecentFiles
from pcadesk.controllers.session import Session
from pcadesk.exporting import export
from pcadesk.i18n import tr, trc
from pcadesk.model.analysis.cautions import cautions
from pcadesk.model.analysis.solution import Solution
from pcadesk.model.edits.replacement import next_reading
from pcadesk.model.notices import Notice
from pcadesk.model.options.checking import with_values
from pcadesk.model.options.conflicts import needs_rows
from pcadesk.model.project import Project
from pcadesk.model.topics.advice import advice
from pcadesk.results import catalog
from pcadesk.views.dialogs.new_rows import NewRowsDialog, Page
from pcadesk.views.dialogs.prompts import FileType
from pcadesk.views.window.commands import Command, Commands


class NewRowsController(QObject):
    """The project is left as it is: the new rows live only in their dialog."""

    def __init__(
        self, session: Session, window: QWidget, commands: Commands, recent_files: RecentFiles, writer: Writer
    ) -> None:
        super().__init__(window)
        self._session, self._window, self._recent_files = session, window, recent_files
        self._importer = Importer(session, window)
        self._runner, self._writer = session.new_runner(), writer
        self._action = commands[Command.APPLY]
        self._action.triggered.connect(self._choose)
        session.opened.connect(self._reset)
        self._reset()

    def _reset(self) -> None:
        self._importer.cancel()
        self._runner.cancel()
        self._action.setEnabled(self._session.is_open)

    def _choose(self) -> None:
        solution = self._session.solution()

        def check_analysis() -> None:
            if not solution.has_rows:
                raise needs_rows(tr("Scoring new rows needs the rows of data."))
            cautions(solution)

        self._runner.run(
            check_analysis, lambda _: self._recent_files.choose_to_open(tr("Choose the new rows"), self._apply_to)
        )

    def _apply_to(self, path: Path) -> None:
        fitted = self._session.solution()

        def check(new: Project) -> str:
            cautions(applied(fitted, new))
            return ""

        def accept(new: Project) -> None:
            again = replace(request, reading=new.source.asked)
            self._runner.run(
                lambda: _notices_and_results(applied(fitted, new)), lambda found: self._show(again, *found)
            )

        request = Request(path, next_reading(fitted.project), tr("&Apply"), accept, check)
        self._importer.read(request)

    def _show(self, request: Request, solution: Solution, notices: list[Notice], pages: list[Page]) -> None:
        assert solution.new_rows
        dialog = NewRowsDialog(self._window, solution.project, solution.new_rows, notices, pages)
        dialog.settings_wanted.connect(lambda: self._importer.preview(request))
        dialog.rereading_wanted.connect(
            lambda changes: self._importer.read(replace(request, reading=with_values(request.reading, changes)))
        )
        dialog.export_wanted.connect(lambda id: self._choose_export(solution, id))
        self._session.informed.connect(dialog.show_status)
        dialog.open()

    def _choose_export(self, solution: Solution, id: str) -> None:
        """One table or, with no ID, all of them as a workbook."""

        def write(path: Path, type: FileType) -> None:
            ids = [id] if id else []
            self._writer.write(
                path, partial(export, solution, path, ids, type.decimal_comma, type.format, call_in_child)
            )

        assert solution.new_rows
        stem, types = (
            self._recent_files.stem(solution.new_rows.source, id or trc("in a file name", "results")),
            table_types() if id else (EXCEL,),
        )
        self._recent_files.choose_to_export(tr("Export the results for the new rows"), stem, types, write)


def _notices_and_results(solution: Solution) -> tuple[Solution, list[Notice], list[Page]]:
    """The notices that concern the new rows, and every result that there is for them."""
    seen = [notice.message for notice in cautions(Solution(solution.project, solution.cache))]
    notices = [notice for notice in (*cautions(solution), *advice(solution)) if notice.message not in seen]
    results = catalog.applicable(solution, catalog.offered(solution))
    return solution, notices, [Page(entry.id, tr(entry.label), result) for entry, result in results]
