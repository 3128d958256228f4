"""A light Twinbook sandbox for tests. It needs only Python's standard library."""

import json
import os
import subprocess
import tempfile
import urllib.request
from pathlib import Path
from typing import Any


class Sandbox:
    """Starts `twinbook up --light` in a temporary folder, and returns once it takes commands."""

    def __init__(self) -> None:
        self._folder = tempfile.TemporaryDirectory(prefix="twinbook-light-")
        program = os.environ.get("TWINBOOK", "twinbook")
        self._up = subprocess.Popen(
            [program, "up", "--light", "--dir", self._folder.name], stdout=subprocess.PIPE, text=True
        )
        assert self._up.stdout is not None
        if not self._up.stdout.readline().startswith("ready"):
            self.close()
            raise RuntimeError(f"{program} did not start a sandbox")
        addresses = json.loads(Path(self._folder.name, "sandbox.json").read_text())
        self.token: str = addresses["token"]
        self.url: str = addresses["cities"]["local"]["http"][0]
        self._control: str = addresses["control"]

    def send(self, command: dict[str, Any]) -> Any:
        return self._call(f"{self.url}/v1/commands", command)

    def get(self, path: str) -> Any:
        return self._call(f"{self.url}/v1/{path}", None)

    def advance(self, duration: str) -> None:
        """Moves the ledger's clock on, and returns once all that fell due has happened."""
        self._call(f"{self._control}/advance", {"duration": duration})

    def reset(self) -> None:
        self._call(f"{self._control}/reset", {})

    def close(self) -> None:
        self._up.terminate()
        self._up.communicate()
        self._folder.cleanup()

    def _call(self, url: str, body: Any) -> Any:
        headers = {"Authorization": f"Bearer {self.token}", "Content-Type": "application/json"}
        data = None if body is None else json.dumps(body).encode()
        with urllib.request.urlopen(urllib.request.Request(url, data, headers)) as answer:
            return json.load(answer)
