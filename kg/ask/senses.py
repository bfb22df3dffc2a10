"""Which of a graph's concepts a name means. Where vocabularies leave a doubt, its texts decide."""

import re
from collections import Counter, defaultdict
from collections.abc import Collection

import polars as pl

from kg.ask import scope, usage
from kg.ask.names import linked, names
from kg.vocabulary.names import fold, is_symbol
from kg.workspace import Snapshot

# Words that add nothing to the name of a disease.
_HEADS = ("disease", "syndrome", "phenomenon")
_OWNER = re.compile(r"\w+(?=['’])")
# A phrase may be a list of concepts, as "MEK1/2" is, so only single words are learned from texts.
_WORD = re.compile(r"[\w'’-]+")
# How many times as often a longer name is written than a word that is just a stump of it.
_DWARFS = 20


class _Options:
    """The ids that a term may mean, by the reason for thinking so."""

    def __init__(self, term: str) -> None:
        self.term, self.key = term.strip(), fold(term)
        self.own: set[str] = set()  # It is the vocabulary's name for them,
        self.sure: set[str] = set()  # or a synonym,
        self.doubtful: set[str] = set()  # or a doubtful one.
        self.longer: set[str] = set()  # It is short for their name.
        self.bare: set[str] = set()  # They are unlinked, and nothing but this name.
        self.written: set[str] = set()  # Some text calls them so.
        self.acronyms: set[str] = set()  # It spells their acronym, but is typed as a plain word.
        self.begun: set[str] = set()  # Their name has one more word, so they might be `longer`.

    @property
    def listed(self) -> set[str]:
        return self.own | self.sure | self.doubtful | self.longer | self.bare

    @property
    def ids(self) -> set[str]:
        return self.listed | self.written

    def is_settled_among(self, ids: set[str]) -> bool:
        return len(ids) < 2 and ids <= self.own | self.sure | self.longer

    @property
    def is_timeless(self) -> bool:
        """Whether no choice of documents could give it another meaning."""
        ids = self.ids | self.begun
        return len(ids) < 2 and ids <= self.own | self.sure


def choose(snapshot: Snapshot, terms: Collection[str], before: int | None) -> dict[str, str]:
    """The id of a concept for each of the terms that the graph holds.

    Later documents have no say, except that they may name a concept which they alone mention.
    """
    options = _options(snapshot, terms, usage.spellings(snapshot), set())
    dated = {term: each for term, each in options.items() if not each.is_timeless}
    if before is None or not dated:
        return _chosen(snapshot, options, before)
    ids = {id for each in dated.values() for id in each.ids | each.begun}
    spellings = usage.by_name(snapshot, ids, before)
    later = ids.difference(spellings["id"], usage.of(snapshot, ids, before)["id"])
    chosen = _chosen(snapshot, options | _options(snapshot, dated, spellings, later), before)
    rest = _chosen(snapshot, {term: dated[term] for term in dated.keys() - chosen}, None)
    return chosen | {term: id for term, id in rest.items() if id in later}


def _chosen(snapshot: Snapshot, options: dict[str, _Options], before: int | None) -> dict[str, str]:
    unsettled = (each for each in options.values() if not each.is_settled_among(each.ids))
    ids = {id for each in unsettled for id in each.ids}
    documents: Counter[str] = Counter()
    if ids:
        documents.update(dict(usage.of(snapshot, ids, before).select("id", "documents").rows()))
    pools = {term: _pool(each, documents) for term, each in options.items()}
    disputed = (pool for term, pool in pools.items() if not options[term].is_settled_among(pool))
    spelt = defaultdict(list)
    for text, id, _, uses in usage.by_name(snapshot, set().union(*disputed), before).rows():
        spelt[fold(text)].append((text, id, uses))

    chosen = {}
    for term, each in options.items():
        uses = _uses(each, [row for row in spelt[each.key] if row[1] in pools[term]])
        if best := _best(each, pools[term], uses, documents):
            whole = best in each.bare and _whole(snapshot, each.key, best, documents[best], before)
            chosen[term] = whole or best
    return chosen


def _pool(options: _Options, documents: Counter[str]) -> set[str]:
    """An own name beats all else. A concept that documents only deny comes last."""
    present = {id for id in options.ids if documents[id]}
    called = present if present & options.listed else present | options.listed
    return called & options.own or called


def _uses(options: _Options, spellings: list[tuple[str, str, int]]) -> Counter[str]:
    """Letter case counts where the texts bear it out: "MG" is not "Mg", nor "flu" "FLU"."""
    exact = [row for row in spellings if row[0] == options.term]
    known = options.listed - options.bare
    is_telling = is_symbol(options.term) or any(id in known for _, id, _ in exact)
    uses: Counter[str] = Counter()
    for _, id, count in exact if exact and is_telling else spellings:
        uses[id] += count
    return uses


def _best(
    options: _Options, pool: set[str], uses: Counter[str], documents: Counter[str]
) -> str | None:
    """The concept that most texts call so, unless the unlinked name is the commoner node."""
    bare = pool & options.bare
    undefined = max((uses[id] for id in bare), default=0)

    def is_credible(id: str) -> bool:
        if id in options.own | options.sure | options.longer:
            return True
        # That one paper writes "COLD" for a lung disease says nothing of the word "cold".
        least = 2 if id in options.acronyms else 0 if id in options.doubtful else 1
        return uses[id] >= max(least, undefined / 2)

    def votes(id: str) -> tuple[bool, int, int]:
        # A sense that a vocabulary lists too yields only to a clear majority.
        count = uses[id] * (3 if id in options.sure | options.doubtful else 1)
        return documents[id] > 0, documents[id] if id in options.longer else count, documents[id]

    called = sorted(sorted(filter(is_credible, pool - bare)), key=votes, reverse=True)
    return max([*called[:1], *sorted(bare)], key=documents.__getitem__, default=None)


def _whole(
    snapshot: Snapshot, key: str, stump: str, documents: int, before: int | None
) -> str | None:
    """The disease whose name nearly always has one more word, as with "covid" or "rheumatoid"."""
    if " " in key or not stump.startswith("litbridge:disease/"):
        return None
    name = pl.col("key")
    begun = names(snapshot).filter(name.str.starts_with(f"{key} "), linked(pl.col("id")))
    longer = set(begun.filter(name.str.count_matches(" ") == 1).select("key", "id").rows())
    concepts = scope.concepts(snapshot, {id for _, id in longer})
    diseases = {id for id, concept in concepts.items() if concept["type"] == "disease"}
    uses: Counter[str] = Counter()
    for text, id, _, count in usage.by_name(snapshot, diseases, before).rows():
        uses[id] += count * ((fold(text), id) in longer)
    least = max(_DWARFS * max(documents, 1), 0.75 * uses.total())
    return next((id for id, count in uses.items() if count >= least), None)


def _options(
    snapshot: Snapshot, terms: Collection[str], spellings: pl.DataFrame, absent: set[str]
) -> dict[str, _Options]:
    """In a graph whose texts have these spellings, and which lacks the `absent` concepts."""
    found = {term: _Options(term) for term in terms}
    lexicon = snapshot.lexicon
    senses = {term: lexicon.lookup(term) for term in found}
    meant = {sense.concept for own in senses.values() for sense in own}
    held = scope.concepts(snapshot, meant - absent)
    keys = {each.key for each in found.values()}
    named = _named(snapshot, keys | {f"{key} {head}" for key in keys for head in _HEADS}, absent)
    words = {t: {e.term.lower(), e.key} for t, e in found.items() if _WORD.fullmatch(e.term)}
    written = spellings.filter(pl.col("lower").is_in(set().union(*words.values())))
    spelt = defaultdict(list)
    for lower, text, id in written.select("lower", "text", "id").rows():
        spelt[lower].append((text, id))

    for term, each in found.items():
        doubts = [(s.name, s.concept) for s in senses[term] if s.doubtful and s.concept in held]
        each.doubtful = {id for _, id in doubts}
        each.sure = {s.concept for s in senses[term] if not s.doubtful and s.concept in held}
        for id, is_own, is_linked in named[each.key]:
            if is_own or id not in each.doubtful:
                (each.own if is_own else each.sure if is_linked else each.bare).add(id)
        texts = [row for word in words.get(term, ()) for row in spelt[word]]
        each.written = {id for _, id in texts}
        if each.term.islower() and lexicon.is_word(each.term):
            plain = {id for text, id in doubts + texts if not is_symbol(text)}
            plain |= {id for id in each.doubtful if _has_word(snapshot, id, each.term)}
            each.acronyms = (each.doubtful | each.written) - plain
        longer = (row for head in _HEADS for row in named[f"{each.key} {head}"])
        each.begun = {id for id, _, is_linked in longer if is_linked}
        # "Raynaud" is short for a disease, as a person's name or as a name in use by itself.
        if not (each.own or each.sure or any(not sense.doubtful for sense in senses[term])):
            each.longer = {
                id
                for id in each.begun
                if each.listed or _is_eponym(snapshot, spellings, each.key, id)
            }
    return found


def _named(
    snapshot: Snapshot, keys: set[str], absent: set[str]
) -> dict[str, list[tuple[str, bool, bool]]]:
    """By key, each id, whether the key is its own name, and whether it is linked."""
    rows = names(snapshot).filter(pl.col("key").is_in(keys)).filter(~pl.col("id").is_in(absent))
    found = defaultdict(list)
    for key, id, own, is_linked in rows.with_columns(is_linked=linked(pl.col("id"))).rows():
        found[key].append((id, own, is_linked))
    return found


def _has_word(snapshot: Snapshot, id: str, word: str) -> bool:
    """Whether a name of the concept ends in it as a plain word, as "Human Flu" does in "flu"."""
    endings = f" {word}", f" {word.title()}"
    return any(name.endswith(endings) for name in _listed_names(snapshot, id))


def _listed_names(snapshot: Snapshot, id: str) -> tuple[str, ...]:
    concept = snapshot.lexicon.concept(id)
    return (concept.name, *concept.synonyms) if concept else ()


def _is_eponym(snapshot: Snapshot, spellings: pl.DataFrame, key: str, id: str) -> bool:
    """Whether a vocabulary or a text gives the key a possessive, which "cerebellar" never has."""
    texts = " ".join((*spellings.filter(id=id)["text"], *_listed_names(snapshot, id)))
    return key.rpartition(" ")[2] in map(fold, _OWNER.findall(texts))
