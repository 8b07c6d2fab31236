"""Analysing a whole corpus: in order, on every core, and able to go on after a kill."""

import logging
import multiprocessing
import os
import sys
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import BrokenExecutor, Future, ProcessPoolExecutor
from contextlib import suppress
from itertools import islice
from pathlib import Path

from filelock import FileLock, Timeout

from wordrung.errors import WordrungError
from wordrung.models.download import Progress
from wordrung.models.processes import follow_parent
from wordrung.research.job import Chunk, Done, Job
from wordrung.research.records import read_records
from wordrung.userdata import files

Runner = Callable[[Job, Iterable[Chunk]], Iterator[Done]]

_RECORDS_A_CHUNK = 8
_CHUNKS_A_RAY_ROUND = 500


class Bookmark(files.Stored, frozen=True):
    job: str = ""
    records: int = 0
    failures: int = 0
    size: int = 0


def run_corpus(source: Path, out: Path, job: Job, runner: Runner, progress: Progress) -> Bookmark:
    """The bookmark beside the output says how much of that is whole."""
    if not source.is_file():
        raise WordrungError(f"{source} does not exist")
    if out.exists() and out.samefile(source):
        raise WordrungError(f"{out} is the corpus itself, and would be overwritten")
    job.check(list(islice(read_records(source), 100)), source)
    bookmark_file, lock = out.with_name(f"{out.name}.resume"), out.with_name(f".{out.name}.lock")
    fingerprint = job.fingerprint(source, progress)
    try:
        with FileLock(lock, timeout=3):
            mark = files.load(bookmark_file, Bookmark)
            if mark.job not in ("", fingerprint):
                raise WordrungError(
                    f"{out} was begun with another input or other settings: delete {bookmark_file} to start again"
                )
            if not out.exists() or out.stat().st_size < mark.size:
                mark = Bookmark()
            with out.open("ab") as file:
                file.truncate(mark.size)
                for done in runner(job, _chunks(source, mark.records)):
                    file.write(done.lines)
                    file.flush()
                    mark = Bookmark(
                        fingerprint,
                        mark.records + done.records,
                        mark.failures + done.failures,
                        mark.size + len(done.lines),
                    )
                    files.save(bookmark_file, mark)
                    progress(f"Analysing: {mark.records:,} records done", None)
            bookmark_file.unlink(missing_ok=True)
    except Timeout:
        raise WordrungError(f"another run is writing {out}") from None
    except (OSError, BrokenExecutor) as error:
        raise WordrungError(
            f"the run has stopped ({error}). Run the same command to go on"
        ) from None
    with suppress(OSError):
        lock.unlink()
    return mark


def _chunks(source: Path, skip: int) -> Iterator[Chunk]:
    records = islice(enumerate(read_records(source)), skip, None)
    while chunk := list(islice(records, _RECORDS_A_CHUNK)):
        yield chunk


def on_cores(workers: int | None) -> Runner:
    count = workers or os.cpu_count() or 1

    def run(job: Job, chunks: Iterable[Chunk]) -> Iterator[Done]:
        if count == 1 or job.needs_torch:  # torch uses every core itself
            yield from map(job.run, chunks)
            return
        # Where forking is safe, the workers begin with the lexicon and the model already loaded.
        context = multiprocessing.get_context("fork" if sys.platform == "linux" else "spawn")
        with ProcessPoolExecutor(count, context, follow_parent) as pool:
            waiting: deque[Future[Done]] = deque()
            for chunk in chunks:
                waiting.append(pool.submit(job.run, chunk))
                if len(waiting) > 3 * count:
                    yield waiting.popleft().result()
            yield from (future.result() for future in waiting)

    return run


def on_ray(job: Job, chunks: Iterable[Chunk]) -> Iterator[Done]:
    """Joins the cluster that RAY_ADDRESS names, or starts a local one."""
    os.environ.setdefault("RAY_USAGE_STATS_ENABLED", "0")
    import ray
    from ray import cloudpickle

    ray.init(include_dashboard=False, ignore_reinit_error=True, logging_level=logging.ERROR)
    context = ray.data.DataContext.get_current()
    context.execution_options.preserve_order, context.enable_progress_bars = True, False

    def work(row: dict[str, bytes]) -> dict[str, object]:
        return job.run(cloudpickle.loads(row["chunk"]))._asdict()

    chunks = iter(chunks)
    while rows := [{"chunk": cloudpickle.dumps(c)} for c in islice(chunks, _CHUNKS_A_RAY_ROUND)]:
        yield from (Done(**row) for row in ray.data.from_items(rows).map(work).iter_rows())
