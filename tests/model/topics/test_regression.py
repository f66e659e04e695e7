import numpy as np
import pytest

from pcadesk import UserError, analyze, example
from tests.samples import factor_frame, with_gaps


def refitted_error(frame, **options):
    """Leave-one-out the slow way: a whole new analysis without each row, applied to it."""
    errors = [
        analyze(frame.drop(row), response="y", **options)
        .apply(frame.loc[[row, row]])
        .table("predictions")
        .residual.iloc[0]
        for row in frame.index[frame.y.notna()]
    ]
    return np.sqrt(np.nanmean(np.square(errors)))


@pytest.mark.parametrize(
    ("variables", "options"),
    [
        (4, {}),
        (4, {"regress_on": "significant"}),
        (4, {"regressors": [1, 3]}),
        (4, {"matrix": "spearman"}),
        (30, {"matrix": "covariance"}),
    ],
)
def test_cross_validation_repeats_every_step(variables, options):
    frame = factor_frame(16, variables)
    frame.loc[["r2", "r5"], "y"] = np.nan
    fit = analyze(frame, response="y", components=2, **options).table("regression_fit")
    assert fit.value.cv_rmse == pytest.approx(refitted_error(frame, components=2, **options), rel=1e-7)


def test_all_components_are_least_squares():
    result = analyze(factor_frame(), response="y", components=6, reverse="x2", log="x3")
    fit, equation, ordinary = (result.table(f"regression_{id}") for id in ("fit", "equation", "ordinary"))
    assert np.allclose(fit.value, fit.ordinary)
    assert np.allclose(equation[["estimate", "std_error"]], ordinary[["estimate", "std_error"]])


def test_the_equation_rebuilds_the_predictions_even_without_a_response():
    frame = factor_frame()
    frame.loc["r7", "y"] = np.nan
    result = analyze(frame, response="y", components=2, reverse="x1", log="x2", flip=1)
    slopes = result.table("regression_equation").estimate
    rebuilt = slopes.intercept + frame.drop(columns="y").assign(x2=np.log(frame.x2)) @ slopes.drop("intercept")
    assert np.allclose(rebuilt, result.table("predictions").predicted)
    assert result.table("summary").value.rows_used == len(frame)


@pytest.mark.parametrize("options", [{}, {"rotation": "promax"}, {"matrix": "covariance"}, {"score_scale": "unit"}])
def test_the_score_equations_rebuild_the_scores(options):
    frame = factor_frame()
    result = analyze(frame, components=2, reverse="x1", flip=2, **options)
    equation, scores = result.table("score_equation"), result.table("scores")
    assert np.allclose(frame @ equation.drop("intercept") + equation.loc["intercept"], scores)
    assert np.allclose(result.table("standardized") @ result.table("score_coefficients"), scores)


def test_the_grain_example_gives_its_printed_figures():
    fit = example("grain", predictors=["tractors", "fertilizer"]).table("regression_fit")
    assert (round(fit.value.r2, 3), round(fit.value.f, 2), round(fit.ordinary.r2, 3)) == (0.486, 5.04, 0.469)
    assert list(example("grain").table("regression_steps").dropped) == ["PC5", "PC4"]


def test_stepwise_selection_on_noise_is_called_useless():
    frame = factor_frame(40, 20).assign(y=np.random.default_rng(1).normal(size=40))
    result = analyze(frame, response="y", regress_on="significant")
    assert result.table("regression_fit").value.p < 0.05
    assert "no real predictive value" in " ".join(result.text().split())


def test_a_clearly_better_count_is_offered():
    assert any("in place of 1" in notice for notice in example("gasoline", components=1).notices)
    assert not any("in place of" in notice for notice in example("gasoline").notices)


def test_least_squares_says_why_it_cannot_fit():
    with pytest.raises(UserError, match="cannot fit 401 variables to 50 rows"):
        example("gasoline").table("regression_ordinary")


def test_filled_rows_are_predicted():
    frame = with_gaps(factor_frame())
    assert analyze(frame, response="y", missing="iterative").table("predictions").predicted.notna().all()


def test_no_advice_to_use_nearly_as_many_components_as_rows():
    frame = factor_frame(21, 18, 1)
    frame["y"] = analyze(frame, ignore="y", components=16, score_scale="unit").table("scores").sum(axis=1)
    result = analyze(frame, response="y", components=1)
    errors = result.table("regression_cv").rmse
    assert errors.min() < 0.6 * errors["1"]
    assert not any("in place of" in notice for notice in result.notices)
