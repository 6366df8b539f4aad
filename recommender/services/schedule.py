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
UNREADABLE = "The active model cannot be read."


def tick(*, planning: bool = True) -> list[Job]:
    """Ask for whatever is due. Returns the next job of each kind, so that no kind waits for another.

    Any number of hosts may call this at once. Without `planning`, which is then left to beat, it only repairs.
    """
    jobs.reclaim()
    busy = Job.objects.filter(kind__in=[Job.Kind.TRAIN, Job.Kind.IMPORT], status__in=Job.OPEN)  # half a file is no use
    if not busy.exists() and (cause := _reason_to_train(planning)):
        jobs.request(kind=Job.Kind.TRAIN, cause=cause)
    if planning and Feed.objects.filter(paused=False, due_at__lte=timezone.now()).exists():
        jobs.request(kind=Job.Kind.FEEDS, cause="A feed is due.")
    first = {job.kind: job for job in Job.objects.filter(status__in=Job.OPEN).order_by("-pk")}
    return [job for job in first.values() if job.status == Job.Status.QUEUED]


def _reason_to_train(planning: bool) -> str | None:
    from .learning import versions  # the engine is slow to load, and the server should not wait for it to start

    last, state = Job.objects.filter(kind=Job.Kind.TRAIN).order_by("pk").last(), State.objects.get()
    rested = _has_rested(last)
    # A repair needs no rest, unless it follows another: then training may be no cure, and must not run without end.
    if state.model and (rested or (last and last.cause != UNREADABLE)) and versions.is_damaged(state.model):
        return UNREADABLE
    return _news(state) if planning and rested else None


def _has_rested(last: Job | None) -> bool:
    if last is None:
        return True
    if last.finished_at is None:
        return False
    worked = last.finished_at - (last.started_at or last.finished_at)
    shortest = SHORTEST_REST if last.status == Job.Status.DONE else REST_AFTER_FAILURE
    return timezone.now() - last.finished_at >= max(shortest, REST_PER_WORK * worked)


def _news(state: State) -> str | None:
    latest = ModelVersion.objects.order_by("pk").last()
    if latest is None:
        return "There is no model yet." if Item.objects.exists() else None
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
