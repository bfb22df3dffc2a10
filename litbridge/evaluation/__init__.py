"""Scores the shipped pipeline on public corpora."""

from litbridge.evaluation.benchmarks import BENCHMARKS, evaluate
from litbridge.evaluation.scores import Score

__all__ = ["BENCHMARKS", "Score", "evaluate"]
