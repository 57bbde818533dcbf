"""Install the wheel, and then the git URL, outside the checkout, and do the main job with each."""

import json
import subprocess
import sys
import tempfile
import venv
from pathlib import Path

ROOT = Path(__file__).parents[1]


def check(requirement: str, folder: Path) -> None:
    def run(program: str, *arguments: object) -> str:
        command = [folder / "bin" / program, *map(str, arguments)]
        return subprocess.check_output(command, cwd=folder, text=True)

    venv.create(folder, with_pip=True)
    run("pip", "install", "--quiet", "--constraint", ROOT / "constraints.txt", requirement)
    shown = run("askedbefore", "demo")
    assert all(f"Verdict: {verdict}" in shown for verdict in ("answered", "related", "none")), shown
    (folder / "faq.csv").write_text("Question,Answer\nHow do I reset my password?,Use the link.\n")
    run("askedbefore", "index", "faq.csv")
    reply = json.loads(run("askedbefore", "ask", "how can i reset the password", "--json"))
    assert reply["answer"] == "Use the link.", reply
    run("python", "-c", "import askedbefore.evaluation.page, askedbefore.web.server")
    assert list(folder.glob("lib/*/site-packages/askedbefore/py.typed"))
    print(f"{run('askedbefore', '--version').strip()} works from {requirement.rpartition('/')[2]}")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        build = [sys.executable, "-m", "build", "--outdir", scratch, ROOT]
        subprocess.run(build, check=True, stdout=subprocess.DEVNULL)
        check(str(next(Path(scratch).glob("*.whl"))), Path(scratch, "from-wheel"))
        check(f"git+{ROOT.resolve().as_uri()}", Path(scratch, "from-git"))
