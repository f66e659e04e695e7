import numpy as np
import pandas as pd

from pcadesk import analyze, example
from tests.samples import factor_frame


def test_the_industries_come_out_as_printed():
    order = example("industries").table("ranking").sort_values("rank").index
    assert (order[0], set(order[-3:])) == ("machinery", {"leather", "power", "coal"})


def test_a_flip_moves_alaska_and_is_questioned():
    assert example("states").table("ranking")["rank"].Alaska == 11
    assert example("states", flip=2).table("ranking")["rank"].Alaska == 35
    assert any("negative net weight to Murder," in notice for notice in example("states", reverse="Illiteracy").notices)


def test_the_rival_rankings_are_what_they_say():
    frame = factor_frame()
    ranking = analyze(frame, components=2, rank=True).table("ranking")
    varimax = analyze(frame, components=2, rotation="varimax")
    rivals = {
        "rank_first": analyze(frame, components=1).table("scores").PC1,
        "rank_varimax": varimax.table("scores") @ varimax.table("rotated_variance").variance,
        "rank_equal": varimax.table("standardized").mean(axis=1),
    }
    for column, scores in rivals.items():
        assert list(ranking[column]) == list(scores.rank(ascending=False))


def test_ties_share_the_better_rank_and_supplementary_rows_take_no_place():
    frame = factor_frame(10)
    frame = pd.concat([frame, (frame.max() + 9).to_frame("top").T, (frame.max() + 9).to_frame("twin").T])
    assert sorted(analyze(frame, rank=True).table("ranking")["rank"])[:3] == [1, 1, 3]
    ranks = analyze(frame, rank=True, supplementary_rows=["top", "twin"]).table("ranking")["rank"]
    assert sorted(ranks.iloc[:10]) == list(np.arange(1, 11))


def test_rank_intervals_are_narrow_at_a_clear_top():
    intervals = example("industries", bootstrap=200, components=1).table("ranking_intervals")
    assert (intervals.lower <= intervals["rank"]).all()
    assert intervals.lower.machinery == 1
    assert intervals.upper.max() == 13


def test_equal_sums_tie_under_equal_weights():
    values = 1000.1 + np.array([0.1, 0.7, 0.2, 1.3, 0.4])
    frame = pd.DataFrame([np.roll(values, shift) for shift in range(5)]).add_prefix("x")
    assert list(analyze(frame, rank=True, components=2, input="data").table("ranking").rank_equal) == [1] * 5
