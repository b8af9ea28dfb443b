#!/usr/bin/env python3
"""Uses an installed sgs as a newcomer would, in an empty folder and with an empty data folder.

python3 .ci/smoke.py sgs
python3 .ci/smoke.py wine /path/to/sgs.exe
"""

import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
import threading
import urllib.request
from pathlib import Path

PATIENCE_SECONDS = 300


class Sgs:
    def __init__(self, command: list[str], home: Path) -> None:
        self.command = [os.path.abspath(shutil.which(command[0]) or command[0]), *command[1:], "--lang", "en"]
        self.home, self.mod = home, home / "我的 mod"
        self.environment = {**os.environ, "SGS_DATA_DIR": str(home / "user data")}

    def start(self, arguments: list[str], folder: Path) -> "subprocess.Popen[str]":
        pipe = subprocess.PIPE
        return subprocess.Popen(
            self.command + arguments, cwd=folder, env=self.environment, stdin=pipe, stdout=pipe, encoding="utf-8"
        )

    def run(self, *arguments: str, folder: Path | None = None, typed: str = "", status: int = 0) -> str:
        with self.start(list(arguments), folder or self.mod) as process:
            try:
                output, _ = process.communicate(typed, PATIENCE_SECONDS)
            finally:
                process.kill()
        assert process.returncode == status, f"sgs {' '.join(arguments)} exited with {process.returncode}:\n{output}"
        return output


def new(sgs: Sgs) -> None:
    sgs.run("new", sgs.mod.name, folder=sgs.home)
    for name in ["data/pack.toml", "scripts/forage.lua", ".luarc.json", ".taplo.toml", ".sgs/sgs.lua"]:
        assert (sgs.mod / name).stat().st_size > 0, name
    packs = {pack["id"] for pack in json.loads(sgs.run("list", "packs", "--json"))}
    assert packs >= {"standard", "maneuvering", "wind", "fire", "forest", "mountain", "god", "我的_mod"}, packs


def check(sgs: Sgs) -> None:
    report = json.loads(sgs.run("check", "--json"))
    assert report["problems"] == [] and report["games"] > 0, report
    typo = sgs.mod / "scripts/typo.lua"
    typo.write_bytes('-- As Windows PowerShell saves it.\r\nsgs.skil("typo")\r\n'.encode("utf-16"))
    problems = json.loads(sgs.run("check", "--json", status=1))["problems"]
    typo.unlink()
    found = {(problem["severity"], problem["path"], problem["line"]) for problem in problems}
    assert found == {("warning", "scripts/typo.lua", 1), ("error", "scripts/typo.lua", 2)}, problems


def test(sgs: Sgs) -> None:
    output = sgs.run("test")
    assert re.search(r"^[1-9]\d* passed, 0 failed$", output, re.MULTILINE), output


def sim(sgs: Sgs) -> None:
    arguments = "sim --json --seed 1 --games 4 --players 3 --generals scout,guan_yu,xiahou_yuan --threads".split()
    one, two = (json.loads(sgs.run(*arguments, threads)) for threads in "12")
    assert one["games"] == 4 and one["errors"] == 0 and one["skills"]["forage"]["used"] > 0, one
    assert one["digest"] == two["digest"], (one["digest"], two["digest"])
    print("digest", one["digest"])


def play(sgs: Sgs) -> None:
    # Trying each number in turn answers any question. Windows shells pipe a byte order mark and CRLF.
    typed = "\ufeff" + "".join(f"{number % 10}\r\n" for number in range(5000))
    output = sgs.run(*"play --seed 1 --players 2 --general scout".split(), typed=typed)
    assert "Scout (you) draws" in output and "Game over" in output, output[-2000:]
    assert len(list(sgs.home.glob("user data/records/*.jsonl"))) == 1
    sgs.run("replay", "--verify")


def serve(sgs: Sgs) -> None:
    def fetch(url: str, media_type: str) -> str:
        with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(url, timeout=PATIENCE_SECONDS) as reply:
            assert reply.headers.get_content_type() == media_type, (url, reply.headers)
            return reply.read().decode()

    with sgs.start("serve --host 127.0.0.1 --port 0".split(), sgs.mod) as server:
        deadline = threading.Timer(PATIENCE_SECONDS, server.kill)
        deadline.start()
        try:
            assert server.stdout
            address = server.stdout.readline().strip()
            assert re.fullmatch(r"http://127\.0\.0\.1:\d+", address), address
            page = fetch(address, "text/html")
            scripts, styles = re.findall(r'src="(/\S+\.js)"', page), re.findall(r'href="(/\S+\.css)"', page)
            assert scripts and styles, page
            assert all("import " in fetch(address + script, "text/javascript") for script in scripts)
            assert all(fetch(address + style, "text/css") for style in styles)
        finally:
            deadline.cancel()
            server.kill()


def completions(sgs: Sgs) -> None:
    for shell, hook in [("bash", "complete -F"), ("powershell", "Register-ArgumentCompleter")]:
        script = sgs.run("completions", shell)
        assert hook in script and "--general" in script, shell


def main(command: list[str]) -> None:
    if not __debug__:
        sys.exit("The checks are assertions, which -O and PYTHONOPTIMIZE turn off.")
    steps = [new, check, test, sim, play, serve, completions]
    with tempfile.TemporaryDirectory() as home:
        sgs = Sgs(command, Path(home))
        for step in steps:
            print("sgs", step.__name__, flush=True)
            step(sgs)
    print(f"{len(steps)} passed, 0 failed")


if __name__ == "__main__":
    main(sys.argv[1:] or ["sgs"])
