"""The Spectrum beside Fuse and SkoolKit's tap2sna.py."""

import csv
import shutil
import statistics
import subprocess
import time
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from . import MANIC_MINER, PROJECT, RUNS, Command, Setting, cpu_time, environment

FRAMES = 15_000
TITLE_TUNE = 37596
FUSE_RETRIES = 5
# How many of the slowest rows are named. They are timed again, since they may only have met a
# busy spell on the machine.
SLOWEST = 8


@dataclass(frozen=True)
class Load:
    """A row of tapes.tsv."""

    tape: Path
    model: str
    start: str

    def command(self, orangery: Path, *options: str) -> Command:
        return [orangery, "run", self.tape, *options, "-e", f"until pc {self.start}; save start.z80"]


def loads(setting: Setting) -> list[Load]:
    rows = csv.DictReader(setting.tape_list.read_text().splitlines(), delimiter="\t")
    return [Load(setting.corpus / "archive" / it["file"], it["model"], it["pc"]) for it in rows]


def peer_time(command: Command) -> float:
    """Fuse now and then crashes, so it gets several tries."""
    for _ in range(FUSE_RETRIES):
        with suppress(subprocess.CalledProcessError):
            return cpu_time(command)
    return cpu_time(command)


def fuse(orangery: Path) -> list[str | Path]:
    """Debian's Fuse comes without Sinclair's ROMs, so it is given ours."""
    roms = [("48", "48k", 0), ("128-0", "128k", 0), ("128-1", "128k", 16)]
    options: list[str | Path] = []
    for name, model, port in roms:
        # LD BC,7FFDh : LD A,port : OUT (C),A, run from a snapshot of the bare machine.
        code = [0x01, 0xFD, 0x7F, 0x3E, port, 0xED, 0x79]
        pokes = "".join(f"poke {32768 + at} {byte}; " for at, byte in enumerate(code))
        commands = f"{pokes}register pc 32768; step 3; dump 0 16384 {name}.rom"
        cpu_time([orangery, "run", "--model", model, "-e", commands])
        options += [f"--rom-{name}", Path(f"{name}.rom").resolve()]
    stop = f"breakpoint time 0 if spectrum:frames > {FRAMES - 1}\ncommands 1\nexit 0\nend"
    return ["fuse-sdl", *options, "--no-sound", "--speed", "1000000", "--debugger-command", stop]


def compare_frames(setting: Setting) -> Iterator[str]:
    ours: Command = [setting.orangery, "run", "start.z80", "--frames", str(FRAMES)]
    theirs = [*fuse(setting.orangery), "start.z80"]

    def ratio(load: Load, runs: int) -> float:
        cpu_time(load.command(setting.orangery, "--model", load.model))
        return statistics.median(peer_time(theirs) / cpu_time(ours) for _ in range(runs))

    ratios = {load: ratio(load, 1) for load in loads(setting)}
    timed_again: set[Load] = set()
    while unsure := set(sorted(ratios, key=ratios.__getitem__)[:SLOWEST]) - timed_again:
        ratios |= {load: ratio(load, RUNS) for load in unsure}
        timed_again |= unsure
    quartiles = ", ".join(f"{it:.1f}" for it in statistics.quantiles(ratios.values()))
    yield f"{len(ratios)} rows: the quartiles are {quartiles} times Fuse. The slowest are:"
    for load in sorted(ratios, key=ratios.__getitem__)[:SLOWEST]:
        yield f"  {load.tape.name} on the {load.model}: {ratios[load]:.1f}"


def time_start(setting: Setting) -> Iterator[str]:
    tape, times = setting.corpus / MANIC_MINER, []
    command: Command = [setting.orangery, "run", tape, "-e", f"until pc {TITLE_TUNE}"]
    for _ in range(RUNS):
        start = time.perf_counter()
        # With a timeout, Python would poll for the end, and so notice it late.
        subprocess.run(command, env=environment(), check=True)
        times.append(time.perf_counter() - start)
    yield f"Manic Miner's title: {1000 * statistics.median(times):.0f} ms from the start"


def compare_tapes(setting: Setting) -> Iterator[str]:
    tap2sna = PROJECT / "target/python-tools/bin/tap2sna.py"
    told = untold = theirs = 0.0
    for load in loads(setting):
        told += cpu_time(load.command(setting.orangery, "--model", load.model))
        machine = f"machine={load.model.removesuffix('k')}"
        theirs += cpu_time([tap2sna, "--start", load.start, "-c", machine, load.tape, "theirs.z80"])
        # The data folder would remember the model from an earlier row with this tape.
        shutil.rmtree(".local", ignore_errors=True)
        untold += cpu_time(load.command(setting.orangery))
    yield f"tap2sna.py: {theirs:.1f} s"
    yield f"On the listed models: {told:.1f} s, {told / theirs:.3f} of its time"
    yield f"With no --model: {untold:.1f} s, {untold / theirs:.3f} of its time"
