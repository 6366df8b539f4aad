"""Fits plain and fused models. Penalties, and the trust in each projection, come from held-out ratings."""

from collections.abc import Collection
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from ..arrays import Floats
from ..data import Dataset, Events, Kind
from ..topics import Topics
from .factors import Factors
from .fused import Fused, fuse
from .methods import METHODS, Method, Settings, biases
from .ridge import products
from .sides import SOURCES, Facts
from .stage import Stage, Users

HELD_OUT_SHARE = 0.15
MOST_TRIAL_RATINGS = 300_000
FEWEST_HELD_OUT = 100  # fewer cannot tell one setting from another
MOST_STEPS = 6  # of the search for a penalty
REAL_GAIN = 1e-4  # the share of the squared error that a step must save
USUAL_GAIN, GAIN_SPREAD, LARGEST_GAIN = 0.6, 0.5, 3.0  # the belief about a gain before any rating is held out


@dataclass(frozen=True)
class Trial:
    """Most of the events, and ratings that were held out of them."""

    stage: Stage
    held_out: Events

    def misses(self, factors: Factors, users: Floats | None = None) -> Floats:
        users = factors.fold_in_all(self.stage.ratings)[0] if users is None else users
        held = self.held_out
        return held.values - factors.mean - products(users, factors.items, held.users, held.items)

    def tune(self, method: Method, settings: Settings, name: str, step: float) -> Settings:
        """Walk one penalty up, or else down, for as long as the held-out error falls."""

        def error(tried: Settings) -> float:
            return float(np.square(self.misses(self.stage.fit(method, tried).factors), dtype=np.float64).sum())

        best, least = settings, error(settings)
        for factor in (step, 1 / step):
            for _ in range(MOST_STEPS):
                tried = replace(best, **{name: getattr(best, name) * factor})
                if (found := error(tried)) >= least * (1 - REAL_GAIN):
                    break
                best, least = tried, found
            if best != settings:
                break
        return best

    def item_gains(self, factors: Factors, pull: Floats) -> Floats:
        parts = _bias_and_factors(pull.shape[1])
        moved = [self.misses(replace(factors, items=factors.items + pull * part)) for part in parts]
        return _gains(self.misses(factors), moved) @ parts

    def user_gains(self, factors: Factors, users: Users, way: str) -> Floats:
        sides, parts = users.sides(*users.projections(way)), _bias_and_factors(users.own.shape[1])
        singles = [np.outer(domain, part) for domain in np.eye(2, dtype=np.float32) for part in parts]
        moved = [self.misses(factors, fuse(users.own, users.reliability, *sides, gains)) for gains in singles]
        return _gains(self.misses(factors, users.own), moved).reshape(2, 2) @ parts


def _bias_and_factors(width: int) -> Floats:
    return np.array([np.arange(width) == 0, np.arange(width) > 0], np.float32)


def _gains(misses: Floats, moved: list[Floats]) -> Floats:
    """How much of each move to make, given the misses without any and with each alone: a Bayesian regression."""
    effects = (misses - np.array(moved)).astype(np.float64)
    prior = (np.mean(misses**2) + 1e-6) / GAIN_SPREAD**2
    gains = np.linalg.solve(effects @ effects.T + prior * np.eye(len(moved)), effects @ misses + prior * USUAL_GAIN)
    return gains.clip(0, LARGEST_GAIN).astype(np.float32)


class Trainer:
    """Fits models of one data set, which must have ratings, on demand. Untuned, it fits each model just once."""

    def __init__(
        self, data: Dataset, sources: Collection[str] = SOURCES, *, tuned: bool = True, topics: Topics | None = None
    ) -> None:
        facts = Facts.of(data, sources)
        self.stage = Stage(data, facts, topics)
        self._trial = _trial(data, facts) if tuned else None
        self._settings: dict[str, Settings] = {}
        self._with_items: dict[str, tuple[Factors, Users, tuple[Factors, Users] | None]] = {}

    @cached_property
    def baseline(self) -> Factors:
        return self.stage.fit(biases, self._bias_settings).factors

    def plain(self, method: str) -> Factors:
        return self.stage.fit(METHODS[method], self._tuned(method)).factors

    def fused(self, method: str, way: str) -> Fused:
        factors, users, tried = self._fused_items(method)
        gains = np.full((2, factors.items.shape[1]), USUAL_GAIN, np.float32)
        if self._trial and tried:
            gains = self._trial.user_gains(*tried, way)
        return Fused(factors, self.stage.sides.facts.people, *users.projections(way), gains)

    def vectors(self, model: Factors | Fused) -> Floats:
        """`model.vector` for every user of the data set."""
        if isinstance(model, Factors):
            return model.fold_in_all(self.stage.ratings)[0]
        users = self.stage.users(model.factors)
        return fuse(users.own, users.reliability, *users.sides(model.topic, model.social), model.gains)

    @cached_property
    def _bias_settings(self) -> Settings:
        settings = Settings()
        for name in ("item_bias", "user_bias"):
            settings = self._trial.tune(biases, settings, name, 1.5) if self._trial else settings
        return settings

    def _tuned(self, method: str) -> Settings:
        if self._trial and method not in self._settings:
            self._settings[method] = self._trial.tune(METHODS[method], self._bias_settings, "factors", 1.25)
        return self._settings.get(method, self._bias_settings)

    def _fused_items(self, method: str) -> tuple[Factors, Users, tuple[Factors, Users] | None]:
        """The model with side information in its item vectors, and its users; then the same in the trial."""
        if method not in self._with_items:
            gains, tried = np.full(1, USUAL_GAIN, np.float32), None
            if trial := self._trial:
                fit = trial.stage.fit(METHODS[method], self._tuned(method))
                pull = trial.stage.item_pull(fit)
                gains = trial.item_gains(fit.factors, pull)
                tried = _moved(trial.stage, fit.factors, gains * pull)
            fit = self.stage.fit(METHODS[method], self._tuned(method))
            self._with_items[method] = (*_moved(self.stage, fit.factors, gains * self.stage.item_pull(fit)), tried)
        return self._with_items[method]


def _moved(stage: Stage, factors: Factors, move: Floats) -> tuple[Factors, Users]:
    items = factors.items + move
    items[:, 1:] = np.maximum(items[:, 1:], factors.penalty.floor)
    moved = replace(factors, items=items)
    return moved, stage.users(moved)


def _trial(data: Dataset, facts: Facts) -> Trial | None:
    random, rated = np.random.default_rng(0), data.events.kinds == Kind.RATING
    # Large data is thinned by whole users, so that those who stay look as they do in all of it.
    chosen = (random.random(len(data.people)) < MOST_TRIAL_RATINGS / rated.sum())[data.events.users]
    held = chosen & rated & (random.random(len(rated)) < HELD_OUT_SHARE)
    if held.sum() < FEWEST_HELD_OUT:
        return None
    return Trial(Stage(data.keep(chosen & ~held), facts), data.events[held])
