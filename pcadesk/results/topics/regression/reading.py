"""The regression in words."""

import numpy as np

from pcadesk.model.analysis.original_units import terms
from pcadesk.model.analysis.solution import Solution
from pcadesk.model.topics.regression import Regression
from pcadesk.phrases import counted
from pcadesk.results import common
from pcadesk.results.topics.regression.tables import (
    OPTIMISTIC,
    model_description,
    observed_response,
    original_coefficients,
)
from pcadesk.results.topics.scores.equations import has_original_units, written_sum
from pcadesk.results.types.formatting import Style, number, percent
from pcadesk.results.types.prose import Paragraph, Prose

MAX_WRITTEN_VARIABLES = 30
NO_GAIN = 0.02
"""A cross-validated R² below this is no better than the mean."""


def regression_model(solution: Solution) -> Prose:
    regression = Regression(solution)
    name, model = regression.response.name, regression.final
    names = common.principal_names(solution, regression.width)
    on_scores = written_sum(model.estimates[1:], [names[term] for term in model.terms], model.estimates[0], 3)
    fit = (
        f"The cross-validated error is {number(regression.validated_error)} "
        f"({number(regression.curve.rmse[0])} for the mean alone), and R² is {number(model.r2, Style.DECIMAL)}."
    )
    paragraphs = [
        Paragraph(f"The model uses {model_description(regression)}.", "Components"),
        Paragraph(fit, "Fit"),
        Paragraph(f"{name} = {on_scores}", "On components of variance 1"),
    ]
    if len(model.terms) and has_original_units(solution) and len(solution.variables) <= MAX_WRITTEN_VARIABLES:
        estimates, _ = original_coefficients(regression)
        paragraphs.append(
            Paragraph(f"{name} = {written_sum(estimates[1:], terms(solution), estimates[0])}", "In original units")
        )
    if solution.options.regress_on == "significant":
        paragraphs.append(Paragraph(OPTIMISTIC, "Caution", caution=True))
    return Prose("The model", tuple(paragraphs))


def verdict(regression: Regression) -> Paragraph:
    error, baseline = regression.validated_error, float(regression.curve.rmse[0])
    gain = 1 - (error / baseline) ** 2
    outcome = (
        f"In cross-validation it errs by about {number(error)}, against {number(baseline)} for the mean alone, "
        + (
            f"and so explains {percent(gain)} of the variance."
            if gain >= NO_GAIN
            else "so it has no real predictive value."
        )
    )
    fit = f"The model for {regression.response.name} uses {model_description(regression)}."
    check = f"On its own rows R² is {number(regression.final.r2, Style.DECIMAL)}."
    if regression.solution.new_rows and (observed := observed_response(regression.solution)) is not None:
        errors = observed - regression.predictions(regression.solution.rows)
        if len(errors := errors[~np.isnan(errors)]):
            actual = number(np.sqrt(np.mean(errors**2)))
            check = f"On the {counted(len(errors), 'new row')} with a known response it errs by {actual}."
    return Paragraph(f"{fit} {outcome} {check}", "Regression", gain < NO_GAIN)
