"""A single-node OpenSearch from conda-forge, on loopback, for machines without Docker.

Usage: python -m scripts.server [PORT]
"""

import asyncio
import os
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path
from typing import Any

import urllib3
from filelock import FileLock

PACKAGE = "opensearch==3.5.0"
_IS_ROOT = os.geteuid() == 0
# OpenSearch refuses to run as root, and another user cannot read root's home.
HOME = Path("/var/lib/askedbefore") if _IS_ROOT else Path.home() / ".local/share/askedbefore"
_START_SECONDS = 180


def installed() -> Path:
    prefix = HOME / "opensearch"
    HOME.mkdir(parents=True, exist_ok=True)
    with FileLock(HOME / "install.lock"):
        if not (prefix / "installed").exists():
            asyncio.run(_install(prefix))
            (prefix / "libexec" / "opensearch" / "plugins").mkdir(exist_ok=True)
            (prefix / "installed").touch()
    return prefix


async def _install(prefix: Path) -> None:
    import rattler

    platform = rattler.VirtualPackage.detect()
    records = await rattler.solve(["conda-forge"], [PACKAGE], virtual_packages=platform)
    await rattler.install(records, prefix, show_progress=False)


def free_port() -> int:
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return int(probe.getsockname()[1])


class Server:
    """Its data stays in `folder`, or in a temporary one that `close` removes."""

    def __init__(
        self, port: int | None = None, folder: Path | None = None, heap: str = "1g"
    ) -> None:
        self._scratch = None if folder else tempfile.TemporaryDirectory(prefix="opensearch-")
        self._folder = Path(self._scratch.name if self._scratch else str(folder))
        self._port, self._heap = port or free_port(), heap
        self.url = f"http://127.0.0.1:{self._port}"
        self.start()

    def start(self) -> None:
        prefix, folder = installed(), self._folder
        program = prefix / "libexec" / "opensearch"
        shutil.copytree(program / "config", folder / "config", dirs_exist_ok=True)
        options = folder / "config" / "jvm.options"
        lines = options.read_text().splitlines()  # these would write beside the program
        options.write_text("\n".join(line for line in lines if "logs/" not in line))
        user: dict[str, Any] = {}
        if _IS_ROOT:
            subprocess.run(["chown", "-R", "nobody", folder], check=True)
            user = {"user": "nobody"}
        settings = {
            "discovery.type": "single-node",
            "network.host": "127.0.0.1",
            "http.port": self._port,
            "transport.port": free_port(),
            "path.data": folder / "data",
            "path.logs": folder / "logs",
            "cluster.routing.allocation.disk.threshold_enabled": "false",
        }
        environment = {
            "PATH": os.environ["PATH"],
            "OPENSEARCH_JAVA_HOME": str(prefix / "lib" / "jvm"),
            "OPENSEARCH_PATH_CONF": str(folder / "config"),
            "OPENSEARCH_JAVA_OPTS": f"-Xms{self._heap} -Xmx{self._heap}",
        }
        command = [
            str(program / "bin" / "opensearch"),
            *(f"-E{k}={v}" for k, v in settings.items()),
        ]
        with (folder / "output.log").open("w") as log:
            self.process = subprocess.Popen(
                command, env=environment, stdout=log, stderr=log, **user
            )
        self._wait_until_ready()

    def _wait_until_ready(self) -> None:
        deadline = time.monotonic() + _START_SECONDS
        health = f"{self.url}/_cluster/health?wait_for_status=yellow&timeout=1s"
        while self.process.poll() is None and time.monotonic() < deadline:
            time.sleep(0.5)
            with suppress(urllib3.exceptions.HTTPError):
                if urllib3.request("GET", health, retries=False, timeout=5).status == 200:
                    return
        self.stop()
        log = (self._folder / "output.log").read_text()[-2000:]
        raise SystemExit(f"OpenSearch did not start:\n{log}")

    def stop(self) -> None:
        self.process.terminate()
        self.process.wait()

    def close(self) -> None:
        self.stop()
        if self._scratch:
            self._scratch.cleanup()


if __name__ == "__main__":
    port = int(sys.argv[1]) if sys.argv[1:] else 9200
    with socket.socket() as probe:
        if probe.connect_ex(("127.0.0.1", port)) == 0:
            raise SystemExit(f"Port {port} is in use. Choose another: make server PORT=9201")
    print("Starting OpenSearch. A first run downloads about 400 MB.", file=sys.stderr)
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    server = Server(port, HOME / f"server-{port}")
    print(server.url, flush=True)
    print(f"Use it with --archive {server.url}/NAME. Ctrl-C stops it.", file=sys.stderr)
    with suppress(KeyboardInterrupt):
        server.process.wait()
    server.close()
