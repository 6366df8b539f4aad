from django.db import models


class Job(models.Model):
    """The truth about a piece of background work. Celery only delivers its id."""

    class Kind(models.TextChoices):
        TRAIN = "train"
        IMPORT = "import"
        FEEDS = "feeds"

    class Status(models.TextChoices):
        QUEUED = "queued"
        RUNNING = "running"
        DONE = "done"
        FAILED = "failed"
        CANCELLED = "cancelled"

    OPEN = (Status.QUEUED, Status.RUNNING)

    kind = models.CharField(max_length=20, choices=Kind)
    status = models.CharField(max_length=20, choices=Status, default=Status.QUEUED)
    cause = models.TextField(help_text="Why it was asked for.")
    stage = models.TextField(default="")
    progress = models.FloatField(default=0)
    process = models.TextField(default="", help_text="The host and process id of the last attempt.")
    attempts = models.IntegerField(default=0)
    error = models.TextField(default="")
    created_at = models.DateTimeField(auto_now_add=True)
    started_at = models.DateTimeField(null=True)
    heartbeat_at = models.DateTimeField(null=True)
    finished_at = models.DateTimeField(null=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["kind"],
                condition=models.Q(status__in=["queued", "running"]) & ~models.Q(kind="import"),
                name="one_open_job",
            )
        ]
