"""Refuses to analyse a table that the steps could not finish."""

from pcadesk.i18n import message, tr
from pcadesk.model.notices import Fix, NotApplicableError
from pcadesk.model.project import Project

SWITCH_OFF = message("switch-off-step", "Switch the step off")


def require_steps(project: Project) -> None:
    if failure := project.prepared.failure:
        number, step = failure.index + 1, project.steps[failure.index].summary()
        raise NotApplicableError(
            tr(
                "Step {number}, “{step}”, no longer fits the table. {reason}",
                number=number,
                step=step,
                reason=failure.reason,
            ),
            Fix(SWITCH_OFF, {"skip_step": (number,)}),
        )
