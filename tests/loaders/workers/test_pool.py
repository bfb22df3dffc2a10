import os
import subprocess
import sys
from contextlib import closing
from itertools import count
from pathlib import Path

import pytest

from kg.errors import LitbridgeError
from kg.records import Document
from loaders.workers import Pool, annotate_all
from tests.loaders import extractors
from tests.loaders.extractors import documents, first_word, load

LARGE = 400


def test_a_small_job_starts_no_process():
    results = annotate_all(documents(60), 8, extractors.load_reporting_process)
    assert {process for process, _ in results} == {os.getpid()}


def test_a_large_job_runs_in_workers_of_one_thread():
    results = set(annotate_all(documents(LARGE), 2, extractors.load_reporting_process))
    assert os.getpid() not in {process for process, _ in results}
    assert {threads for _, threads in results} == {"1"}


@pytest.mark.parametrize(("workers", "poison"), [(1, "raise"), (1, "die"), (2, "die")])
def test_a_failure_costs_one_document_and_the_order_holds(workers, poison):
    good = documents(LARGE)
    results = list(annotate_all([*good[:99], Document("bad", poison), *good[99:]], workers, load))
    assert results.pop(99).source == "bad"
    assert results == list(map(first_word, good))


@pytest.mark.parametrize(
    ("loader", "message"),
    [(extractors.fail_to_load, "weights are missing"), (extractors.die_on_load, "die as they")],
)
def test_an_extractor_that_cannot_load_is_an_error(loader, message):
    with pytest.raises(LitbridgeError, match=message):
        list(annotate_all(documents(LARGE), 2, loader))


def test_an_endless_stream_is_read_only_a_little_ahead():
    numbers = count()
    with closing(annotate_all((Document(str(n), "Text") for n in numbers), 2, load)) as results:
        assert next(results).document.id == "0"
    assert next(numbers) < 1000


def test_a_slow_batch_leaves_no_other_worker_idle(tmp_path):
    """The first document waits for a file, which is made once all other batches are done."""
    slow = Document("slow", f"await {tmp_path / 'go'}")
    done = 0
    for part in Pool(load, 2).parts([slow, *documents(20 * 64 - 1)], waiting=lambda _: None):
        done += part.tables["documents"].height
        if done == 19 * 64:
            (tmp_path / "go").touch()
    assert part.tables["documents"]["text"][0] == slow.text
    assert part.tables["concepts"]["name"][0] == "await"


def test_a_script_needs_no_main_guard_and_no_file_of_the_working_directory_is_run(tmp_path):
    (home := tmp_path / "home").mkdir()
    (home / "signal.py").write_text("print('a file of the user')")
    (script := tmp_path / "script.py").write_text(
        f"import sys; sys.path.insert(0, {str(Path(__file__).parents[3])!r})\n"
        "from loaders.workers import annotate_all\n"
        "from tests.loaders.extractors import documents, load\n"
        "print('started', flush=True)\n"
        f"print(len(list(annotate_all(documents({LARGE}), 2, load))))\n"
    )
    run = subprocess.run(
        [sys.executable, script], cwd=home, capture_output=True, text=True, check=True
    )
    assert (run.stdout, run.stderr) == (f"started\n{LARGE}\n", "")
