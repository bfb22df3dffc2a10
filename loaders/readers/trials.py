"""ClinicalTrials.gov: the JSON of its site and API, and its older XML. Its CSV is a table."""

import re
from collections.abc import Iterable, Iterator
from typing import IO, Any

from kg.records import Document
from loaders import markup
from loaders.papers import with_body
from loaders.records import Skipped, checked, join, one_line, year_in

NUMBER = re.compile(r"NCT\d{8}")

# A heading is followed by a colon, or ends a line of its own that is no item of a list.
_CRITERIA = re.compile(
    r"\b(?:(?:key|main|general|additional|the) )?(in|ex|non-?in)clusions?(?: criteri(?:a|on))?"
    r"(?:(?<=criteria)[^:.\n]{0,60}:| ?:"
    r"|(?-i:(?<=Criteria)|(?<=CRITERIA)|(?<=[EI][xn]clusion criteria)) *$)",
    re.IGNORECASE | re.MULTILINE,
)
# The XML wraps long criteria over indented lines.
_ITEM = re.compile(r"\n(?=\S| *(?:[-*•] |\d+[.)] |\n))")


def trial(
    source: str,
    *,
    number: str,
    title: str,
    summary: str,
    description: str = "",
    conditions: Iterable[str],
    interventions: Iterable[str],
    eligibility: str,
    phases: Iterable[str],
    status: str,
    start: str,
) -> Document | Skipped:
    if not NUMBER.fullmatch(number := number.strip().upper()):
        return Skipped(source, "has no NCT number")
    text = join(one_line(title), one_line(summary))
    document = Document(
        id=f"CLINICALTRIALS:{number}",
        text=text,
        title=one_line(title),
        year=year_in(start),
        layer="trials",
        phase=phase_constant(" ".join(phases)),
        status=status_constant(status),
        conditions=distinct(conditions),
        interventions=distinct(interventions),
        exclusions=exclusions(eligibility),
    )
    return checked(with_body(document, [("DESCRIPTION", description)]), f"{source} ({number})")


def phase_constant(phases: str) -> str | None:
    """`PHASE1/PHASE2`, which the formats spell as `Phase 1/Phase 2` or `PHASE1|PHASE2`."""
    stages = re.findall(r"(?:EARLY_)?PHASE_?\d", _constant(phases))
    return "/".join(stage.replace("PHASE_", "PHASE") for stage in stages) or None


def status_constant(status: str) -> str | None:
    return _constant(status).removesuffix("_STATUS") or None


def distinct(names: Iterable[str]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(filter(None, map(one_line, names))))


def exclusions(eligibility: str) -> tuple[str, ...]:
    """Each criterion under a heading of exclusion, however often the two kinds alternate."""
    _, *parts = _CRITERIA.split(eligibility.replace("\r", ""))
    lists = (
        text for kind, text in zip(parts[::2], parts[1::2], strict=True) if kind.lower() != "in"
    )
    return distinct(item.strip().lstrip("-*•") for text in lists for item in _ITEM.split(text))


def read_json(values: Iterable[Any], name: str) -> Iterator[Document | Skipped]:
    """A value is one study, a list of them, or a page of the API's results."""
    pages = (v if isinstance(v, list) else v.get("studies", [v]) for v in values)
    for number, study in enumerate((study for page in pages for study in page), 1):
        source = f"{name}, study {number}"
        try:
            yield _study(study["protocolSection"], source)
        except (AttributeError, KeyError, TypeError):
            yield Skipped(source, "is not laid out as a ClinicalTrials.gov study")


def _study(protocol: dict[str, Any], source: str) -> Document | Skipped:
    def field(module: str, key: str) -> Any:
        return (protocol.get(f"{module}Module") or {}).get(key) or ""

    return trial(
        source,
        number=field("identification", "nctId"),
        title=field("identification", "briefTitle") or field("identification", "officialTitle"),
        summary=field("description", "briefSummary"),
        description=field("description", "detailedDescription"),
        conditions=field("conditions", "conditions"),
        interventions=[i.get("name") or "" for i in field("armsInterventions", "interventions")],
        eligibility=field("eligibility", "eligibilityCriteria"),
        phases=field("design", "phases"),
        status=field("status", "overallStatus"),
        start=(field("status", "startDateStruct") or {}).get("date") or "",
    )


def read_xml(stream: IO[bytes], name: str) -> Iterator[Document | Skipped]:
    for study in markup.records(stream, "clinical_study"):
        yield trial(
            f"{name}, line {study.sourceline}",
            number=markup.first(study, "id_info/nct_id"),
            title=markup.first(study, "brief_title", "official_title"),
            summary=markup.first(study, "brief_summary"),
            description=markup.first(study, "detailed_description"),
            conditions=map(markup.text, study.iterfind("condition")),
            interventions=map(markup.text, study.iterfind("intervention/intervention_name")),
            eligibility=study.findtext("eligibility/criteria/textblock") or "",
            phases=[markup.first(study, "phase")],
            status=markup.first(study, "overall_status"),
            start=markup.first(study, "start_date"),
        )


def _constant(words: str) -> str:
    return "_".join(re.findall(r"\w+", words.upper()))
