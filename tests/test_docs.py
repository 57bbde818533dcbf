"""Runs the manual's examples. The demo archive, cut in two, stands in for the Webscope dump."""

import gzip
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.helpers import DEMO, ROOT

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def examples(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", page.read_text(), re.DOTALL | re.MULTILINE)


@pytest.mark.parametrize("page", [p for p in PAGES if examples(p, "sh")], ids=lambda p: p.name)
def test_examples_run(page, tmp_path, demo_folder, server_url, name):
    dump = DEMO.read_bytes()
    for number, part in enumerate([dump[:5000], dump[5000:]], 1):
        (tmp_path / f"FullOct2007.xml.part{number}.gz").write_bytes(gzip.compress(part))
    shutil.copytree(demo_folder, tmp_path / "askedbefore-archive")
    script = "".join(examples(page, "sh")).replace(
        "http://127.0.0.1:9200/", f"{server_url}/{name}-"
    )
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    python = ([sys.executable, "-c", code] for code in examples(page, "python"))
    for command in (["bash", "-ec", script], *python):
        environment = os.environ | {"PATH": path}
        done = subprocess.run(
            command, cwd=tmp_path, env=environment, capture_output=True, text=True
        )
        assert done.returncode == 0, done.stderr
        assert done.stdout


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    targets = re.findall(r"\]\((?!http)([^)#]+)", page.read_text())
    assert [target for target in targets if not (page.parent / target).exists()] == []
