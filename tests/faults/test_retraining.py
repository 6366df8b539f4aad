"""Twenty trainings under traffic."""

import re
from pathlib import Path

from recommender.services.learning.versions import KEPT
from tests.deployment import Deployment
from tests.processes import Installation, wait_for

TEN_TRAININGS = "from django.core.management import call_command\nfor _ in range(10): call_command('train')"


def footprint(site):
    """Of the web process, once it serves the active model: kilobytes of its own, open files and mapped versions."""
    server = site.server.process.pid

    def serving():
        site.assert_serves()
        children = " ".join(path.read_text() for path in Path(f"/proc/{server}/task").glob("*/children")).split()
        return [web for pid in children if site.active in ((web := Path("/proc") / pid) / "maps").read_text()]

    [web] = wait_for(serving)
    memory = int(re.search(r"RssAnon:\s+(\d+)", (web / "status").read_text())[1])
    mapped = set(re.findall(r"/models/([\w-]+)/", (web / "maps").read_text()))
    return memory, len(list((web / "fd").iterdir())), len(mapped)


def test_memory_and_disk_level_off_and_no_request_fails(tmp_path):
    installation, memory, files, mapped, disk = Installation(tmp_path / "home"), [], [], [], []
    models = installation.home / "models"
    with installation.serve("serve", "--workers", 1) as server:
        site = Deployment(installation, server)
        site.fill(fans=12)
        for _ in range(2):
            with site.traffic():
                installation.run("shell", "--no-imports", "-c", TEN_TRAININGS)
            for series, value in zip((memory, files, mapped), footprint(site), strict=True):
                series.append(value)
            disk.append(sum(path.stat().st_size for path in models.rglob("*")))
        assert site.sql("SELECT status, COUNT(*) FROM recommender_job GROUP BY status") == [("done", 21)]
    assert len(list(models.iterdir())) == KEPT
    assert disk[1] < 1.01 * disk[0]
    assert memory[1] < 1.05 * memory[0]
    assert max(mapped) <= 2
    assert files[1] < files[0] + 20
