"""When to train and to check the feeds without being asked."""

from datetime import timedelta

from django.db.models import Max
from django.utils import timezone

from ..models import Event, Feed, Item, Job, ModelVersion, State
from . import jobs

NEW_SHARE, FEWEST_NEW = 0.05, 20  # events or changed items, against those that the last model was trained on
SHORTEST_REST = timedelta(seconds=20)
REST_PER_WORK = 4  # so that training never takes more than a fifth of the time
REST_AFTER_FAILURE = timedelta(minutes=10)


def tick() -> list[Job]:
    """Ask for whatever is due. Returns the next job of each kind, so that no kind waits for another."""
    jobs.reclaim()
    last = Job.objects.filter(kind=Job.Kind.TRAIN).order_by("pk").last()
    importing = Job.objects.filter(kind=Job.Kind.IMPORT, status__in=Job.OPEN).exists()  # half a file is no use
    if not importing and _has_rested(last) and (cause := _cause()):
        jobs.request(kind=Job.Kind.TRAIN, cause=cause)
    if Feed.objects.filter(paused=False, due_at__lte=timezone.now()).exists():
        jobs.request(kind=Job.Kind.FEEDS, cause="A feed is due.")
    first = {job.kind: job for job in Job.objects.filter(status__in=Job.OPEN).order_by("-pk")}
    return [job for job in first.values() if job.status == Job.Status.QUEUED]


def _has_rested(last: Job | None) -> bool:
    if last is None:
        return True
    if last.finished_at is None:
        return False
    worked = last.finished_at - (last.started_at or last.finished_at)
    shortest = SHORTEST_REST if last.status == Job.Status.DONE else REST_AFTER_FAILURE
    return timezone.now() - last.finished_at >= max(shortest, REST_PER_WORK * worked)


def _cause() -> str | None:
    from . import versions  # the engine is slow to load, and the server should not wait for it to start

    state = State.objects.get()
    latest, active = ModelVersion.objects.order_by("pk").last(), state.model
    if latest is None:
        return "There is no model yet." if Item.objects.exists() else None
    if active and not versions.is_readable(active):
        return "The active model cannot be read."
    if state.train_every_hours is None:
        return None
    enough = max(int(NEW_SHARE * latest.events), FEWEST_NEW)
    if (Event.objects.aggregate(last=Max("pk"))["last"] or 0) - latest.last_event >= enough:
        return "Enough new events have come."
    if Item.objects.filter(revision__gt=latest.revision)[max(enough, 1000) :].exists():
        return "Much of the catalogue has changed."
    if timezone.now() - latest.created_at >= timedelta(hours=state.train_every_hours):
        return "It is on the schedule."
    return None
