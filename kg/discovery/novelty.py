"""What is known already. Only the cut-off limits that: a filter makes no old link new."""

from collections.abc import Collection, Iterable

import numpy as np
import polars as pl

from kg.ask.names import linked, names
from kg.discovery.arrays import Flags, Integers, common, flags, row
from kg.discovery.literature import Literature
from kg.discovery.results import Direct
from kg.discovery.shelf import literature_before
from kg.workspace import Snapshot

NOVELTIES = ("unmentioned", "unstated", "untried", "any")

_LISTED = 10  # ids in a `Direct`
# The salience of a concept that a trial lists, has in its title or names three times.
_TESTED = 0.55
# Vocabularies list an element apart from its ions.
_CHARGED = (" ion", " cation", " anion")


class Knowledge:
    """The documents of a `merged` concept include those of its descendants."""

    def __init__(
        self, snapshot: Snapshot, before: int | None, merged: Collection[str] = ()
    ) -> None:
        self._snapshot, self._merged = snapshot, merged
        self.literature = literature_before(snapshot, before)
        self._is_trial = self.literature.documents["trial"].to_numpy()

    def members(self, concept: str) -> Integers:
        if concept in self._merged:
            return self.literature.corpus.below(concept)
        number = self.literature.number(concept)
        return np.array([] if number is None else [number], int)

    def documents(self, members: Integers) -> Integers:
        held = self.literature.held_by[members].indices
        return np.flatnonzero(flags(self.literature.documents.height, held))

    def targets(self, among: Literature, start: int, novelty: str = "unmentioned") -> Flags:
        """Those concepts of a narrower literature that are new to one of them.

        None is its ancestor, descendant or synonym, and a vocabulary names each.
        """
        id = among.concept(start)["id"]
        known = flags(self.literature.size, self._known(self.members(id), novelty))
        if among is not self.literature:
            known = among.concepts["id"].is_in(self._ids(known)).to_numpy()
        return np.asarray(among.linked & ~known & ~self.alike(among, start))

    def alike(self, among: Literature, concept: int) -> Flags:
        """A concept, its ancestors and descendants, and those that go by one of its names."""
        every = names(self._snapshot)
        own = every.filter(id=among.concept(concept)["id"])
        bare = own.with_columns(pl.col("key").str.replace(f"(?:{'|'.join(_CHARGED)})$", ""))
        own = pl.concat(bare.with_columns(pl.col("key") + ending) for ending in ("", *_CHARGED))
        # Two genes may share an alias, and still be two genes.
        namesakes = every.filter(pl.col("key").is_in(own["key"].implode())).filter(
            pl.col("own")
            | ~linked(pl.col("id"))
            | pl.col("key").is_in(own.filter("own")["key"].implode())
        )
        synonyms = [n for id in namesakes["id"] if (n := among.number(id)) is not None]
        return flags(among.size, [concept, *synonyms, *among.hierarchy.kin_of(concept)])

    def direct(self, a: Integers, c: Integers) -> Direct:
        """The documents that mention a member of each group, whatever they say of the two."""
        both = common(self.documents(a), self.documents(c))
        trials = both[self._is_trial[both]]
        tests = trials[self._dwell_on(a, trials) & self._dwell_on(c, trials)]
        # They are in the order of their ids already.
        rows = self.literature.documents.select("id", "year")[both]
        rows = rows.sort("year", nulls_last=True, maintain_order=True)
        return Direct(
            papers=len(both) - len(trials),
            trials=len(trials),
            first_year=next(iter(rows["year"]), None),
            documents=rows["id"][:_LISTED].to_list(),
            tested_by=self.literature.documents["id"][tests[:_LISTED]].to_list(),
        )

    def directs(self, a: Integers, others: Iterable[str]) -> list[Direct]:
        literature = self.literature
        own = flags(literature.documents.height, self.documents(a))
        return [
            self.direct(a, c)
            if any(own[row(literature.held_by, member)].any() for member in c)
            else Direct(papers=0, trials=0, first_year=None, documents=[], tested_by=[])
            for c in map(self.members, others)
        ]

    def _known(self, members: Integers, novelty: str) -> Integers:
        if novelty == "unstated":
            ends = self.literature.corpus.claims.select("subject", "object").to_numpy()
            return np.asarray(ends[np.isin(ends, members).any(axis=1)].ravel())
        documents = self.documents(members)
        if novelty == "untried":
            documents = documents[self._is_trial[documents]]
        return np.asarray(
            self.literature.holds[documents[:0] if novelty == "any" else documents].indices
        )

    def _dwell_on(self, members: Integers, documents: Integers) -> Flags:
        salience = self.literature.salience[documents][:, members]
        return np.asarray((salience >= _TESTED).sum(axis=1) > 0)

    def _ids(self, chosen: Flags) -> pl.Series:
        return self.literature.concepts["id"].filter(chosen).implode()
