"""The searches of one build: the user's queries, the saved ones, and those around a topic."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from operator import itemgetter
from pathlib import Path
from typing import Literal

from kg.errors import LitbridgeError
from kg.records import Concept
from kg.vocabulary import lexicon_of
from loaders.ingest import Ingestion, Progress
from loaders.records import one_line
from loaders.services import bridges
from loaders.services.bridges import Bridge
from loaders.services.fetching import Fetcher, Job, Outcome, Services
from loaders.services.saved import Saved, Search
from loaders.services.wording import concept_named, query_for

HUGE = 50_000  # No more of a search is downloaded unasked.
TOPIC_PAPERS = 2000
BRIDGE_PAPERS = 500
_FEWEST_LISTED = 20
_RUNNERS_UP = 10


class Dialogue:
    """What a build tells and asks its user. As it stands here, nobody is there to ask."""

    def counted(self, searches: Sequence[Outcome]) -> None:
        """These searches are about to be downloaded."""

    def confirm(self, question: str) -> bool:
        """Whether to go on with a huge download."""
        return False

    def choose(self, listed: Sequence[Bridge]) -> Sequence[str]:
        """The names or ids of the B terms to fetch."""
        return [bridge["id"] for bridge in listed if bridge["chosen"]]


@dataclass(frozen=True)
class Request:
    """The arguments of `Graph.build` that concern the services."""

    pubmed: str | None
    trials: str | None
    around: str | None
    via: Sequence[str]
    bridges: int
    limit: int | None
    layer: str | None
    update: bool

    def __post_init__(self) -> None:
        for text in (self.pubmed, self.trials, self.around, *self.via):
            if text is not None and not (text.strip() and "".join(text.split()).isprintable()):
                raise LitbridgeError(f"Cannot search for {text!r}. Give printable words.")
        if self.via and not self.around:
            raise LitbridgeError("--via names the B terms of a topic. Give that with --around.")
        if self.limit is not None and not (self.pubmed or self.trials or self.around):
            raise LitbridgeError("--limit needs a search: --pubmed, --trials or --around.")
        if self.bridges < 0 or (self.limit or 0) < 0:
            raise LitbridgeError("Neither the limit nor the number of B terms can be negative.")


class Searching:
    """`count` changes nothing, so a failed or refused search leaves no trace."""

    def __init__(
        self,
        request: Request,
        graph: Path,
        services: Services,
        dialogue: Dialogue,
        report: Callable[[Progress], None],
    ) -> None:
        self._request = request
        self._graph = graph
        self._services = services
        self._dialogue = dialogue
        self._report = report
        self._lexicon = lexicon_of(graph)
        self._saved = {search.key: search for search in Saved.read(graph).searches}
        self._topic = concept_named(request.around, self._lexicon) if request.around else None
        self._jobs: list[Job] = []
        self.bridges: list[Bridge] = []

    @property
    def outcomes(self) -> list[Outcome]:
        return [job.outcome for job in self._jobs]

    def count(self) -> None:
        request = self._request
        if request.update and not self._saved:
            raise LitbridgeError(
                f"{self._graph} has no saved query. Add one with --pubmed, --trials or --around."
            )
        searches = [self._about(self._topic)] if self._topic else []
        searches += [self._search("pubmed", request.pubmed)] if request.pubmed else []
        searches += [self._search("trials", request.trials)] if request.trials else []
        named = {search.key for search in searches}
        searches += [s for s in self._saved.values() if request.update and s.key not in named]
        self._jobs = self._services.count(searches, self._report)
        if self._topic and not self._jobs[0].outcome["found"]:
            raise LitbridgeError(f"PubMed has no paper on {request.around!r}. Try another name.")
        self._announce(self._jobs)

    def fetch(self, ingestion: Ingestion) -> None:
        if not self._jobs:
            return
        fetcher = Fetcher(self._services, ingestion, self._request.update)
        found = fetcher.fetch(self._jobs)
        if not (topic := self._topic):
            return
        if not (terms := self._request.via):
            self.bridges = self._listed(ingestion, topic, found[0])
            terms = self._dialogue.choose(self.bridges)
        concepts = dict.fromkeys(concept_named(term, self._lexicon) for term in terms)
        for bridge in self.bridges:
            bridge["chosen"] = any(concept.id == bridge["id"] for concept in concepts)
        if concepts:
            jobs = self._services.count([self._about(c, topic) for c in concepts], self._report)
            self._announce(jobs)
            self._jobs += jobs
            self._forget_bridges(topic, keep={job.search.key for job in jobs})
            fetcher.fetch(jobs)

    def _listed(self, ingestion: Ingestion, topic: Concept, papers: list[str]) -> list[Bridge]:
        wanted = self._request.bridges
        shown = max(wanted, _FEWEST_LISTED)
        snapshot = ingestion.workspace.snapshot()
        found = bridges.candidates(snapshot, self._lexicon, topic, papers, shown)
        jobs = self._services.count([self._about(c, topic) for c, _ in found], self._report)
        counted = (
            Bridge(id=c.id, name=c.name, type=c.type, shared=n, papers=o["found"], chosen=False)
            for (c, n), (_, o) in zip(found, jobs, strict=True)
        )
        listed = bridges.ranked(counted, len(papers), self._jobs[0].outcome["found"])
        for bridge in listed[:wanted]:
            bridge["chosen"] = True
        return listed[: shown + _RUNNERS_UP]

    def _announce(self, jobs: Sequence[Job]) -> None:
        """A limit is consent, and so is an earlier download of as many."""
        news = [(o["found"] - search.taken, o) for search, o in jobs if not search.limit]
        if (total := sum(count for count, _ in news)) > HUGE:
            _, most = max(news, key=itemgetter(0))
            fact = f"{most['service']} has {most['found']:,} records for {most['label']!r}"
            if not self._dialogue.confirm(f"{fact}. Download {total:,} records?"):
                raise LitbridgeError(
                    f"{fact}, and none was downloaded. Narrow the query, or add --limit N for "
                    "the best N, or --yes for all."
                )
        self._dialogue.counted([job.outcome for job in jobs])

    def _about(self, concept: Concept, topic: Concept | None = None) -> Search:
        """The search for a topic, or for the papers on a B term that lie outside its topic."""
        query = query_for(concept, self._lexicon)
        if topic:
            query = f"({query}) NOT ({query_for(topic, self._lexicon)})"
        search = self._search("pubmed", query, BRIDGE_PAPERS if topic else TOPIC_PAPERS)
        return search.model_copy(update={"concept": concept.name, "topic": topic and topic.name})

    def _search(self, service: Literal["pubmed", "trials"], query: str, limit: int = 0) -> Search:
        search = Search(service=service, query=one_line(query))
        search = self._saved.get(search.key, search)
        limit = limit if self._request.limit is None else self._request.limit
        layer = self._request.layer or search.layer
        return search.model_copy(update={"limit": limit, "layer": layer})

    def _forget_bridges(self, topic: Concept, keep: set[tuple[str, str]]) -> None:
        saved = Saved.read(self._graph)
        saved.searches = [s for s in saved.searches if s.topic != topic.name or s.key in keep]
        saved.write(self._graph)
