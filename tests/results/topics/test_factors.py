import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy import stats

from pcadesk import UserError, analyze
from pcadesk.results.topics import correlations, factors
from pcadesk.results.topics.regression.tables import regression_rotated
from tests.samples import DATA, as_ratings, factor_frame, with_gaps


def values(table):
    return {column.key: column.values for column in table.columns}


def test_total_variance_agrees_with_pspp():
    solution = analyze(DATA / "bfi.csv", components=5, extraction="principal-axis", rotation="promax", power=3).solution
    table = values(factors.total_variance(solution))
    assert_allclose(table["initial"][:6], [5.13431, 2.75189, 2.1427, 1.85233, 1.54816, 1.07358], atol=1e-5)
    assert_allclose(table["extraction"][:6], [4.59953, 2.26793, 1.5487, 1.21831, 0.95558, np.nan], atol=5e-4)
    assert_allclose(solution.shown.loadings[0], [0.13529, 0.12914, 0.06471, -0.45687, -0.06521], atol=5e-4)
    assert "rotation_percent" not in table


def test_an_orthogonal_rotation_shares_out_the_same_total():
    table = values(factors.total_variance(analyze(factor_frame(), components=2, rotation="varimax").solution))
    assert table["rotation_cumulative_percent"][1] == pytest.approx(table["initial_cumulative_percent"][1])
    assert table["rotation"][0] < table["initial"][0]


def test_the_fit_is_that_of_factanal():
    result = analyze(DATA / "bfi.csv", components=5, extraction="maximum-likelihood")
    assert_allclose(values(factors.model_fit(result.solution))["value"][:2], [1490.587, 185], atol=1e-3)
    assert "χ²(185) = 1,490.59" in " ".join(result.text("methods").split())


@pytest.mark.parametrize(
    ("frame", "options", "reason"),
    [
        (factor_frame(), {"extraction": "principal-axis"}, "Only maximum likelihood"),
        (factor_frame().corr(), {}, "sample size"),
        (as_ratings(factor_frame()), {"matrix": "polychoric"}, "polychoric"),
        (with_gaps(factor_frame()), {"missing": "iterative"}, "filling"),
        (factor_frame(variables=2), {}, "as many unknowns"),
    ],
)
def test_a_fit_that_cannot_be_tested_says_why(frame, options, reason):
    solution = analyze(frame, **{"extraction": "maximum-likelihood", "components": 1, **options}).solution
    with pytest.raises(UserError, match=reason):
        factors.model_fit(solution)


@pytest.mark.parametrize("matrix", ["correlation", "covariance"])
def test_a_pairwise_p_rests_on_its_own_rows(matrix):
    frame = with_gaps(factor_frame(), 0.2)
    table = values(correlations.correlation_p(analyze(frame, missing="pairwise", matrix=matrix, components=1).solution))
    both = frame[["x1", "x2"]].dropna()
    assert table["x1"][1] == pytest.approx(stats.pearsonr(both.x1, both.x2).pvalue)


@pytest.mark.parametrize("extraction", ["components", "principal-axis"])
def test_regression_on_rotated_scores_is_least_squares_on_their_standardised_values(extraction):
    frame = factor_frame()
    result = analyze(frame, response="y", components=2, extraction=extraction, rotation="oblimin", name=[(2, "Care")])
    scores, table = result.table("scores"), regression_rotated(result.solution)
    design = np.column_stack([np.ones(len(frame)), scores / scores.std()])
    assert_allclose(values(table)["estimate"], np.linalg.lstsq(design, frame.y)[0])
    assert table.row_keys[-1] == "Care"
