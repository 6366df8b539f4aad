"""Model versions: stored whole, then given a row, then activated by a pointer in the database."""

import logging
import threading
import time
import uuid
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

import numpy as np
from django.db import Error, connection, transaction
from django.utils import timezone

from ...engine.arrays import Ints
from ...engine.data import Dataset
from ...engine.model import Model, train
from ...engine.storage import UnreadableModel
from ...models import Experiment, ModelVersion, State
from . import vault
from .snapshot import Snapshot

KEPT = 5  # versions, besides those in use
FETCH_AGAIN_AFTER = 5.0  # seconds

log = logging.getLogger(__name__)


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
    if not vault.is_here(version.name):
        # Training prunes the copies of its own host only. A name later than all that are kept may be a draft.
        kept = _kept()
        vault.delete_here(lambda name: name not in kept and name < max(kept, default=""))
    return Stored(**vault.load(version.name), last_event=version.last_event, revision=version.revision)


def is_readable(version: ModelVersion) -> bool:
    try:
        load(version)
    except UnreadableModel:
        return False
    return True


def is_damaged(version: ModelVersion) -> bool:
    """Or of an older format. A bucket that does not answer is no reason to train."""
    try:
        _load_once(version, vault.listing(version.name))
    except UnreadableModel as error:
        return not isinstance(error, vault.Unreachable)
    return False


@lru_cache(maxsize=1)
def _load_once(version: ModelVersion, files: object) -> None:
    """Servers ask every few seconds. What was sound stays so while its files stay as they are."""
    load(version)


class Arrivals:
    """Keeps a process on the version that it has while the active one is downloaded, so that no list waits for it."""

    def __init__(self) -> None:
        self._here: int | None = None
        self._started = False
        self._fetching = threading.Lock()

    def servable(self, active: int | None) -> int | None:
        """The first call does wait, as there is nothing else to serve."""
        if active is None or not vault.is_remote():
            return active
        if active != self._here and self._fetching.acquire(blocking=False):
            if not self._started:
                self._started = True
                try:
                    self._fetch(active)
                finally:
                    self._fetching.release()
            else:
                threading.Thread(target=self._fetch_aside, args=(active,), daemon=True).start()
        return self._here

    def _fetch(self, active: int) -> None:
        try:
            load(ModelVersion.objects.get(pk=active))
        except vault.Unreachable as error:
            log.warning("Lists are served without the active model. %s", error)
        except UnreadableModel:
            self._here = active  # its reader serves simple lists, as with a damaged folder
        else:
            self._here = active

    def _fetch_aside(self, active: int) -> None:
        try:
            with suppress(Error, ModelVersion.DoesNotExist):
                self._fetch(active)
        finally:
            connection.close()
            if self._here != active:
                time.sleep(FETCH_AGAIN_AFTER)
            self._fetching.release()


servable = Arrivals().servable


def save(*, model: Model, snapshot: Snapshot, report: dict[str, Any]) -> ModelVersion:
    version = ModelVersion(
        name=f"{timezone.now():%Y%m%d-%H%M%S}-{uuid.uuid4().hex[:6]}",
        events=len(snapshot.data.events),
        last_event=snapshot.last_event,
        revision=snapshot.revision,
        report=report,
    )
    try:
        vault.save(version.name, {"model": model, "item_keys": snapshot.item_keys, "user_keys": snapshot.user_keys})
    except Exception:
        with suppress(Exception):  # the first error is the one to report, and `prune` tries again
            vault.delete(lambda name: name == version.name)
        raise
    version.save()
    return version


@transaction.atomic
def activate(version: ModelVersion) -> None:
    State.objects.update(model=version)
    if version.events:
        State.objects.filter(launched_at=None).update(launched_at=timezone.now())


def prune() -> None:
    """Only a training job calls this, so no other is writing. What killed runs have left behind goes too."""
    newest = list(ModelVersion.objects.order_by("-pk").values_list("pk", flat=True)[:KEPT])
    compared = [arm.get("model") for trial in Experiment.objects.filter(running=True) for arm in trial.arms]
    ModelVersion.objects.exclude(pk__in=filter(None, [*newest, *compared, State.objects.get().model_id])).delete()
    kept = _kept()
    vault.delete(lambda name: name not in kept)


def _kept() -> set[str]:
    return set(ModelVersion.objects.values_list("name", flat=True))
