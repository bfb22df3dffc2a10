"""The benchmarks by name, and a run over some of them."""

from collections.abc import Callable, Sequence
from functools import cache, partial
from pathlib import Path

from extract.pipeline import Extractor
from kg.errors import LitbridgeError
from litbridge.evaluation import (
    abbreviations,
    denial,
    entities,
    events,
    modality,
    parsing,
    relations,
)
from litbridge.evaluation.harness import Harness, Tallies
from litbridge.evaluation.scores import Score, Tally

BENCHMARKS: dict[str, Callable[[Harness, Tallies], None]] = {
    "bc5cdr": entities.bc5cdr,
    "biored": entities.biored,
    "bc2gm": entities.bc2gm,
    "anatem": entities.anatem,
    "ncbi-disease": entities.ncbi_disease,
    "jnlpba": entities.jnlpba,
    "craft-concepts": entities.craft_concepts,
    "drugs": entities.drugs,
    "ab3p": abbreviations.ab3p,
    "negex-context": denial.negex_context,
    "craft-dependencies": parsing.craft_dependencies,
    "semrep-gold": relations.semrep_gold,
    "drugprot": relations.drugprot,
    "aimed": relations.aimed,
    "bioinfer": relations.bioinfer,
    "gad": relations.gad,
    "ddi13": relations.ddi13,
    "ge13": events.ge13,
    "cg13": events.cg13,
    "bioscope": modality.bioscope,
}


def evaluate(
    data: Path,
    names: Sequence[str] = (),
    *,
    split: str = "test",
    limit: int | None = None,
    mode: str = "both",
    progress: Callable[[str, int, int], None] = lambda name, done, total: None,
) -> list[Score]:
    """Run the named benchmarks, or all, on at most `limit` records of each.

    `mode` says whose entity spans count: `dictionary`, `model` or `both`.
    """
    if unknown := [name for name in names if name not in BENCHMARKS]:
        raise LitbridgeError(
            f"No benchmark is named {unknown[0]!r}; there are {', '.join(BENCHMARKS)}."
        )
    if split not in ("dev", "test"):
        raise LitbridgeError(f"Unknown split {split!r}; choose dev or test.")
    if limit is not None and limit < 1:
        raise LitbridgeError(f"The limit must be at least 1, not {limit}.")
    extractor = cache(partial(Extractor, entities=mode))
    scores = []
    for name in dict.fromkeys(names or BENCHMARKS):
        tallies = Tallies(Tally)
        harness = Harness(data, split, limit, extractor, partial(progress, name))
        BENCHMARKS[name](harness, tallies)
        scores += [tally.score(name, measure) for measure, tally in tallies.items()]
    return scores
