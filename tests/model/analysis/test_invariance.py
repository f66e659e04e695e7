"""What must not change a result."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pandas.testing import assert_frame_equal

from pcadesk import analyze
from pcadesk.model.options.checking import choices
from tests.samples import as_ratings, factor_frame, with_gaps

TABLES = (
    *("eigenvalues", "loadings", "rotated_loadings", "rotated_variance", "communalities", "residuals", "scores"),
    *("regression_coefficients", "regression_cv", "regression_fit", "predictions", "ranking", "ranking_weights"),
    *("adequacy", "reliability", "diagnostics", "loading_intervals", "eigenvalue_intervals"),
)
IN_ITEM_UNITS = ("raw_alpha", "omega")
ROTATIONS = choices("rotation")[1:]
seeds = st.integers(0, 10_000)
quick = settings(max_examples=8)


def assert_same(first, second, tables=TABLES, without=()):
    for id in tables:
        pair = (each.table(id).drop(columns=list(without), errors="ignore") for each in (first, second))
        assert_frame_equal(*pair, check_like=True, atol=2e-5, rtol=1e-5, obj=id)


def everything(frame, rotation, **more):
    return analyze(frame, components=2, rotation=rotation, response="y", rank=True, folds=5, bootstrap=40, **more)


@quick
@given(seeds, st.sampled_from(ROTATIONS))
def test_order_of_rows_and_columns(seed, rotation):
    frame = factor_frame(seed=seed)
    shuffled = frame.sample(frac=1, random_state=seed).sample(frac=1, axis=1, random_state=seed)
    assert_same(everything(frame, rotation), everything(shuffled, rotation))


@quick
@given(seeds, st.sampled_from([1e-12, 0.3048, 1e9]), st.sampled_from([0, 1e4]))
def test_unit_of_a_variable(seed, factor, offset):
    frame = factor_frame(seed=seed)
    assert_same(
        everything(frame, "oblimin"),
        everything(frame.assign(x2=(frame.x2 + offset) * factor), "oblimin"),
        without=IN_ITEM_UNITS,
    )


@pytest.mark.parametrize("factor", [1e-12, 1e9])
def test_common_unit_of_a_covariance_analysis(factor):
    frame = factor_frame()
    options = {"matrix": "covariance", "rotation": "geomin", "kaiser_normalization": False, "components": 2}
    assert_same(
        analyze(frame, **options), analyze(frame * factor, **options), ["rotation_matrix", "scores", "residual_summary"]
    )


@quick
@given(seeds, st.sampled_from(ROTATIONS), st.booleans(), st.floats(-180, 180))
def test_rotation_preserves_communalities(seed, rotation, normalize, degrees):
    frame = factor_frame(80, 9, 3, seed)
    result = analyze(
        frame, components=3, rotation=rotation, kaiser_normalization=normalize, turn=[(1, 3, degrees)], flip=2
    )
    pattern, scores = result.table("rotated_loadings").to_numpy(), result.table("scores")
    assert result.solution.optimum.converged
    assert np.allclose(scores.var(), 1)
    assert np.allclose(
        np.diag(pattern @ scores.corr().to_numpy() @ pattern.T), result.table("communalities").communality
    )
    assert np.allclose(result.table("loadings").to_numpy() @ result.table("rotation_matrix").to_numpy(), pattern)


@pytest.mark.parametrize("matrix", choices("matrix"))
@pytest.mark.parametrize("missing", ["listwise", "pairwise", "mean"])
def test_a_frequency_is_that_many_rows(matrix, missing):
    frame = with_gaps(as_ratings(factor_frame(80)), 0.03)
    counts = np.random.default_rng(0).integers(1, 4, len(frame))
    options = {
        "matrix": matrix,
        "missing": "pairwise" if matrix == "polychoric" else missing,
        "components": 2,
        "response": "y",
    }
    counted = analyze(frame.assign(n=counts), frequency="n", **options)
    repeated = analyze(frame.loc[frame.index.repeat(counts)].reset_index(drop=True), **options)
    assert_same(counted, repeated, ["eigenvalues", "loadings", "adequacy", "regression_coefficients"])


def test_a_matrix_gives_what_its_data_give():
    frame = factor_frame()
    options = {"rotation": "promax", "reverse": "x1", "ignore": "y"}
    tables = ["eigenvalues", "rotated_loadings", "adequacy", "retention", "reliability", "score_coefficients"]
    assert_same(analyze(frame, **options), analyze(frame.cov(), observations=len(frame), **options), tables)


def test_more_variables_than_rows_agree_with_the_full_matrix():
    frame = factor_frame(15, 300)
    tables = ["loadings", "residual_summary", "reliability"]
    assert_same(analyze(frame, components=3), analyze(frame.corr(), components=3), tables, without=IN_ITEM_UNITS)
