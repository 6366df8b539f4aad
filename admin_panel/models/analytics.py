"""The database's side of the column files: see `services.analytics.columns`."""

from django.db import models


class Shelf(models.Model):
    """A folder of a table's columns, in some server's home. A restored database never trusts a folder that is ahead."""

    folder = models.CharField(max_length=100, primary_key=True)
    table = models.CharField(max_length=100)
    last_key = models.BigIntegerField(help_text="Later rows are not in the folder.")
    last_change = models.BigIntegerField(default=0, help_text="Nor are later changes.")


class Change(models.Model):
    """A row that was deleted or updated since some folder of its table was written. Triggers add these."""

    source = models.CharField(max_length=100)
    row_key = models.BigIntegerField()


class Label(models.Model):
    """A number for each pair of a placement and a source."""

    placement = models.CharField(max_length=100)
    source = models.CharField(max_length=100)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["placement", "source"], name="one_label")]


class ListTotal(models.Model):
    """What remains of served lists once they are too old to keep one by one. It names nobody."""

    day = models.BigIntegerField(help_text="Days since 1970, UTC.")
    label = models.ForeignKey(Label, on_delete=models.CASCADE)
    channel = models.CharField(max_length=100)
    shown = models.BigIntegerField(default=0)
    clicked = models.BigIntegerField(default=0)
    converted = models.BigIntegerField(default=0)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["day", "label", "channel"], name="one_list_total")]
