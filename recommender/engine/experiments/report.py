"""What an experiment hands back: our tables, the paper's claims beside our figures, and plots."""

import operator
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

from ..arrays import Floats, Ints

Cell = str | int | float
Numbers = Sequence[float] | Floats | Ints
_RELATIONS = {"at least": operator.ge, "at most": operator.le, "above": operator.gt, "below": operator.lt}


class UnsuitableData(Exception):
    """The data cannot carry the experiment. The message says what is lacking."""


@dataclass(frozen=True)
class Table:
    title: str
    columns: Sequence[str]
    rows: Sequence[Sequence[Cell]]


@dataclass(frozen=True)
class Claim:
    """The claim holds if `ours` stands in `relation` to `paper`: "at least", "at most", "above" or "below"."""

    statement: str
    relation: str
    paper: float
    ours: float

    @property
    def holds(self) -> bool:
        return bool(_RELATIONS[self.relation](self.ours, self.paper))


@dataclass(frozen=True)
class Report:
    title: str
    tables: Sequence[Table]
    claims: Sequence[Claim]
    plots: Sequence[Path] = ()
    notes: Sequence[str] = ()  # the protocol, and whatever else a reader needs to judge the figures

    def as_json(self) -> dict[str, Any]:
        """Plain values that `json.dumps` takes. Each claim carries its verdict as `holds`."""
        return {
            "title": self.title,
            "tables": [
                {"title": table.title, "columns": list(table.columns), "rows": [_plain(row) for row in table.rows]}
                for table in self.tables
            ],
            "claims": [
                asdict(claim) | {"paper": float(claim.paper), "ours": float(claim.ours), "holds": claim.holds}
                for claim in self.claims
            ],
            "plots": [str(path) for path in self.plots],
            "notes": list(self.notes),
        }


def _plain(row: Sequence[Any]) -> list[Cell]:
    return [cell.item() if hasattr(cell, "item") else cell for cell in row]


def plot_lines(path: Path, x_label: str, x: Numbers, panels: Mapping[str, Mapping[str, Numbers]]) -> Path:
    """Write a picture with one chart per panel. A panel's key labels its y axis; its value names the lines."""
    figure, charts = _figure(len(panels), 5.5, 4.0)
    for chart, (y_label, lines) in zip(charts, panels.items(), strict=True):
        for name, y in lines.items():
            chart.plot(x, y, label=name, marker="o" if len(x) <= 20 else None, markersize=3)
        chart.set(xlabel=x_label, ylabel=y_label)
        chart.grid(alpha=0.3)
        chart.legend(fontsize="small")
    return _write(figure, path)


def plot_bars(path: Path, x_label: str, panels: Mapping[str, Mapping[str, float]]) -> Path:
    """Write a picture with one bar chart per panel. A panel's key is its title; its value names the bars."""
    figure, charts = _figure(len(panels), 3.4, 2.6)
    for chart, (title, bars) in zip(charts, panels.items(), strict=True):
        chart.barh(list(bars)[::-1], list(bars.values())[::-1])
        chart.set(title=title, xlabel=x_label)
    return _write(figure, path)


def _figure(panels: int, width: float, height: float) -> tuple[Any, list[Any]]:
    # A bare Figure needs no display, unlike pyplot.
    from matplotlib.figure import Figure

    columns = min(panels, 4)
    rows = -(-panels // columns)
    figure = Figure(figsize=(max(width * columns, 7), height * rows), layout="constrained")
    return figure, [figure.add_subplot(rows, columns, place + 1) for place in range(panels)]


def _write(figure: Any, path: Path) -> Path:
    path.parent.mkdir(parents=True, exist_ok=True)
    figure.savefig(path, dpi=120)
    return path
