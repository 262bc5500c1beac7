"""The product as users get it: installed outside the checkout, with its base dependencies alone."""

import os
import subprocess
import sys
from pathlib import Path

from tests.server.running import running
from tests.support import require

PROJECT = Path(__file__).parents[2]


def test_the_wheel_serves(tmp_path):
    require(os.environ.get("SENTILEMON_REQUIRE_ALL"), "installs packages: set SENTILEMON_REQUIRE_ALL=1 to run it")
    programs = tmp_path / "venv/bin"
    subprocess.run([sys.executable, "-m", "build", "--wheel", "--outdir", tmp_path, PROJECT], check=True)
    (wheel,) = tmp_path.glob("*.whl")
    assert wheel.stat().st_size < 10_000_000
    subprocess.run([sys.executable, "-m", "venv", programs.parent], check=True)
    environment = {
        name: value for name, value in os.environ.items() if name not in ("PYTHONPATH", "SENTILEMON_SOURCES")
    }
    subprocess.run([programs / "pip", "install", "--quiet", "--no-compile", wheel], check=True, env=environment)
    with running(program=[programs / "sentilemon"], cwd=tmp_path, env=environment) as server:
        assert server.get("api/lookup", q="alleviated").json()["entries"][0]["shifter"]["value"] is True
        assert server.get("sparql", query="ASK { ?entry sl:sentimentView sl:ActorView }").json()["boolean"]
        assert all(server.get(path).ok for path in ("", "query", "ontology", "static/style.css"))
    command = [programs / "sentilemon", "bootstrap", "shifters"]
    assert (
        f"-m pip install '{wheel}[train]'"
        in subprocess.run(command, capture_output=True, text=True, env=environment).stderr
    )


def test_looking_up_serving_and_building_import_no_machine_learning():
    modules = "sentilemon.cli, sentilemon.server.app, sentilemon.builder.edition.assembly, sentilemon.text.annotator"
    script = f"import sys, {modules}; print(*{{'numpy', 'sklearn', 'spacy', 'torch'}} & set(sys.modules))"
    assert subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True).stdout == "\n"


def test_the_demo_runs_the_whole_chain(tmp_path):
    (tmp_path / ".venv").mkdir()
    (tmp_path / "sentilemon").symlink_to(PROJECT / "sentilemon")
    make = ["make", "--file", PROJECT / "Makefile", "--assume-old", ".venv/installed-train", "demo"]
    result = subprocess.run(
        [*make, f"SENTILEMON={sys.executable} -m sentilemon", f"SENTILEMON_SOURCES={tmp_path}/none"],
        cwd=tmp_path,
        capture_output=True,
        text=True,
    )
    assert result.returncode == 0, result.stderr
    turtle = (tmp_path / ".demo/demo.ttl").read_text()
    assert "sl:shifterEvidence sl:Predicted" in turtle
    assert "sl:viewEvidence sl:Predicted" in turtle
    assert "sl:Human" not in turtle
    assert (tmp_path / ".demo/demo.json").stat().st_size > 10_000
