"""Model versions on disk: written whole, renamed into place, then activated by a pointer in the database."""

import shutil
import uuid
from dataclasses import dataclass
from typing import Any

import numpy as np
from django.conf import settings
from django.db import transaction
from django.utils import timezone

from ..engine import storage
from ..engine.arrays import Ints
from ..engine.data import Dataset
from ..engine.model import Model, train
from ..models import Experiment, ModelVersion, State
from .snapshot import Snapshot

KEPT = 5  # versions, besides those in use


@dataclass(frozen=True)
class Stored:
    """A model, and what ties its indices to the database."""

    model: Model
    item_keys: Ints
    user_keys: Ints
    last_event: int
    revision: int


def untrained() -> Stored:
    """To this model every item is new and every event is live, which is enough for sensible lists."""
    return Stored(train(Dataset.empty())[0], np.empty(0, np.int64), np.empty(0, np.int64), 0, -1)


def load(version: ModelVersion) -> Stored:
    return Stored(**storage.load(version.folder), last_event=version.last_event, revision=version.revision)


def is_readable(version: ModelVersion) -> bool:
    try:
        load(version)
    except storage.UnreadableModel:
        return False
    return True


def save(*, model: Model, snapshot: Snapshot, report: dict[str, Any]) -> ModelVersion:
    version = ModelVersion(
        name=f"{timezone.now():%Y%m%d-%H%M%S}-{uuid.uuid4().hex[:6]}",
        events=len(snapshot.data.events),
        last_event=snapshot.last_event,
        revision=snapshot.revision,
        report=report,
    )
    draft = version.folder.with_suffix(".draft")
    try:
        storage.save({"model": model, "item_keys": snapshot.item_keys, "user_keys": snapshot.user_keys}, draft)
        draft.rename(version.folder)
    finally:
        shutil.rmtree(draft, ignore_errors=True)
    version.save()
    return version


@transaction.atomic
def activate(version: ModelVersion) -> None:
    State.objects.update(model=version)
    if version.events:
        State.objects.filter(launched_at=None).update(launched_at=timezone.now())


def prune() -> None:
    """Only a training job calls this, so no other is writing a folder. A process that still maps one keeps its data."""
    newest = list(ModelVersion.objects.order_by("-pk").values_list("pk", flat=True)[:KEPT])
    compared = [arm.get("model") for trial in Experiment.objects.filter(running=True) for arm in trial.arms]
    ModelVersion.objects.exclude(pk__in=filter(None, [*newest, *compared, State.objects.get().model_id])).delete()
    names = set(ModelVersion.objects.values_list("name", flat=True))
    for folder in settings.MODEL_FOLDER.iterdir():
        if folder.name not in names:
            shutil.rmtree(folder, ignore_errors=True)
