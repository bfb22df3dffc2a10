"""ClinicalTrials.gov: the JSON of its site and API, and its older XML. Its CSV is a table."""

import re
from collections.abc import Iterable, Iterator
from typing import IO, Any

from kg.records import Document
from loaders import markup
from loaders.papers import one_line, with_body, with_paragraphs
from loaders.records import Skipped, checked, year_in


def trial(
    source: str,
    *,
    number: str,
    title: str,
    summary: str,
    description: str = "",
    conditions: Iterable[str],
    interventions: Iterable[str],
    phases: Iterable[str],
    status: str,
    start: str,
) -> Document | Skipped:
    """Eligibility criteria are left out: what a trial excludes is no evidence."""
    if not re.fullmatch(r"NCT\d{8}", number := number.strip().upper()):
        return Skipped(source, "has no NCT number")
    # The three formats spell these differently: `Phase 1/Phase 2`, `PHASE1|PHASE2`.
    stages = re.findall(r"(?:EARLY_)?PHASE_?\d", _constant(" ".join(phases)))
    document = Document(
        id=f"CLINICALTRIALS:{number}",
        text=one_line(title),
        title=one_line(title),
        year=year_in(start),
        layer="trials",
        phase="/".join(stage.replace("PHASE_", "PHASE") for stage in stages) or None,
        status=_constant(status).removesuffix("_STATUS") or None,
    )
    paragraphs = [
        *(("CONDITIONS", name) for name in conditions),
        *(("INTERVENTIONS", name) for name in dict.fromkeys(interventions)),
        ("SUMMARY", summary),
    ]
    document = with_body(with_paragraphs(document, paragraphs), [("DESCRIPTION", description)])
    return checked(document, f"{source} ({number})")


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
            phases=[markup.first(study, "phase")],
            status=markup.first(study, "overall_status"),
            start=markup.first(study, "start_date"),
        )


def _constant(words: str) -> str:
    return "_".join(re.findall(r"\w+", words.upper()))
