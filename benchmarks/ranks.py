"""Statistics that depend only on order."""

from collections.abc import Sequence
from itertools import groupby
from statistics import correlation


def ranks(values: Sequence[float]) -> list[float]:
    """From 1 for the lowest. Equal values share the mean of their ranks."""
    ranked, below = [0.0] * len(values), 0
    for _, group in groupby(sorted(range(len(values)), key=values.__getitem__), values.__getitem__):
        tied = list(group)
        for index in tied:
            ranked[index] = below + (len(tied) + 1) / 2
        below += len(tied)
    return ranked


def rank_correlation(xs: Sequence[float], ys: Sequence[float]) -> float:
    """Spearman's."""
    return correlation(ranks(xs), ranks(ys))


def auc(predictions: Sequence[float], rights: Sequence[bool]) -> float:
    """The chance that a right answer was predicted higher than a wrong one."""
    right = sum(rights)
    rank_sum = sum(rank for rank, was in zip(ranks(predictions), rights, strict=True) if was)
    return (rank_sum - right * (right + 1) / 2) / (right * (len(rights) - right))
