"""What the parts of scripts/compare-speed share. Each runs in a scratch folder."""

import os
import resource
import subprocess
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

PROJECT = Path(__file__).resolve().parents[2]
RUNS = 5
MANIC_MINER = "spectrum/willy/manic-miner.tap"

Command = Sequence[str | Path]


@dataclass(frozen=True)
class Setting:
    orangery: Path
    corpus: Path
    tape_list: Path


def environment(**more: str) -> dict[str, str]:
    """With none of the user's own settings, for us or for a peer."""
    inherited = {name: value for name, value in os.environ.items() if not name.startswith("XDG_")}
    return inherited | {"HOME": os.getcwd(), "SDL_VIDEODRIVER": "dummy"} | more


def children_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def cpu_time(command: Command) -> float:
    before, quiet = children_seconds(), subprocess.DEVNULL
    subprocess.run(command, env=environment(), check=True, stdout=quiet, stderr=quiet, timeout=300)
    return children_seconds() - before


@contextmanager
def running(command: Command, env: dict[str, str]) -> Iterator[subprocess.Popen[str]]:
    with subprocess.Popen(
        command, env=env, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True
    ) as process:
        try:
            yield process
        finally:
            process.terminate()
            try:
                process.communicate(timeout=10)
            except subprocess.TimeoutExpired:
                process.kill()


@contextmanager
def x_server() -> Iterator[dict[str, str]]:
    """Gives the environment for its clients."""
    options = ["-displayfd", "1", "-nolisten", "tcp", "-noreset", "-screen", "0", "1280x1024x24"]
    with running(["Xvfb", *options], environment()) as server:
        assert server.stdout
        yield environment(DISPLAY=f":{int(server.stdout.readline())}", SDL_VIDEODRIVER="x11")
