"""Extracting again, as a job. It replaces only untouched suggestions, so a later attempt may begin from the start."""

from collections.abc import Sequence

from django_tasks import TaskContext, task

from catalog.index.upkeep import after_many_writes
from catalog.models import BackgroundJob
from catalog.services.background.attempts import finish, run_job, save_progress
from catalog.services.background.queueing import start_job
from catalog.services.documents.extracting import extract_documents, readable_documents, summary_of
from catalog.services.extracting.sharing import extract_with_help
from catalog.services.history import Changes
from catalog.services.taxonomy.vocabulary import plant_topics
from catalog.text.plurals import counted

_MAX_LINES = 200


def start_extracting(changes: Changes, paper_ids: Sequence[int]) -> BackgroundJob:
    summary = f"Extract {counted(len(paper_ids))} again"
    return start_job(changes, extract_again, summary, steps=len(paper_ids), arguments={"ids": sorted(paper_ids)})


@task(takes_context=True)
def extract_again(context: TaskContext, job_id: int) -> None:
    run_job(context, job_id, _extract)


def _extract(job: BackgroundJob, changes: Changes) -> None:
    def advance(papers: int) -> None:
        save_progress(job, changes, steps_done=job.steps_done + papers)

    ids, changes.summary = job.arguments["ids"], "Extracted again"
    documents = readable_documents(ids)
    with changes.transaction():
        plant_topics(changes)
        change_set = changes.recorded()  # now, so that all attempts write to one
        save_progress(job, changes, steps_done=0, steps=len(ids) + len(documents))
    changed = extract_with_help(changes, ids, job.holder, advance)
    pdfs = extract_documents(changes, documents, advance)
    after_many_writes()
    message = f"{changed:,} updated{' since the interruption' * (job.attempts > 1)}, {len(ids) - changed:,} unchanged"
    with changes.transaction():
        lines = [f"{done.document}: {done.failure}" for done in pdfs if done.failure][:_MAX_LINES]
        details = {"message": f"{message}. {summary_of(pdfs)}", "lines": lines} if pdfs else {"message": message}
        finish(job, changes, **details)
        if not change_set.changes.exists():
            change_set.delete()
