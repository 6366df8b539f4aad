import re
import subprocess
import sys
from pathlib import Path

from recommender.services.serving.wording import SENTENCES

GUIDE = (Path(__file__).parents[2] / "docs" / "api.md").read_text()


def test_the_guides_examples_run_in_order(server, monkeypatch, capsys):
    variables = server.installation.env
    variables["PATH"] = f"{Path(sys.executable).parent}:{variables['PATH']}"
    names, printed = {}, ""
    for language, code in re.findall(r"```(sh|python)\n(.*?)```", GUIDE, re.DOTALL):
        if language == "python":
            exec(code, names)
            continue
        script = code.replace("http://127.0.0.1:8000", server.url) + "echo; env | grep -E '^(RECSITE|KEY|PUBLIC_KEY)='"
        done = subprocess.run(["bash", "-ec", script], env=variables, capture_output=True, text=True)
        assert done.returncode == 0, done.stdout + done.stderr
        printed += done.stdout
        for name, value in re.findall(r"^(\w+)=(.*)", done.stdout, re.MULTILINE):
            variables[name] = value
            monkeypatch.setenv(name, value)
    assert '"results":[{"item_id":"teapot"' in printed and '{"events":2}{"deleted":1}' in printed
    first, *others = capsys.readouterr().out.splitlines()
    assert first.startswith("Clay teapot - ")
    assert others == ["['purchase', 'view']", "Copper kettle", "{'events': 1}", "['teapot']"]


def test_the_guide_explains_every_kind_of_reason():
    assert not [kind for kind in SENTENCES if f"`{kind}`" not in GUIDE]
