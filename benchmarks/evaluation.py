"""The commands that train without storing a model: `evaluate`, and `reproduce` for each paper that the data suits."""

from .bench import Bench
from .tables import show


def run(bench: Bench) -> None:
    list(bench.load())
    papers = ["clustering", "ranking", *(["fusion", "fitting"] if bench.rated else [])]
    commands = [("evaluate",), *(("reproduce", paper) for paper in papers)]
    rows = ((" ".join(words), *bench.cost(*words)) for words in commands)
    show(f"Evaluating: {bench.size}", ["command", "seconds", "MB"], rows)
