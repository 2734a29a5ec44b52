"""The Spectrum beside Fuse and SkoolKit's tap2sna.py."""

import csv
import statistics
import subprocess
import time
from collections.abc import Iterator
from pathlib import Path

from . import MANIC_MINER, PROJECT, RUNS, Command, Setting, cpu_time, environment

FRAMES = 15_000
# What is timed, its model, its file in the corpus, and the commands that reach the starting point.
SCENES = [
    ("Manic Miner", "48k", MANIC_MINER, "until pc 33792"),
    ("128K game, AY music", "128k", "archive/cybernoid.tzx", "until tape-stopped; frames 300"),
    ("Multicolour demo", "48k", "spectrum/demos/nirvana.tap", "frames 600"),
    ("Idle BASIC", "48k", None, "frames 200"),
]
TITLE_TUNE = 37596


def peer_time(command: Command) -> float:
    """Fuse now and then crashes, so it gets a second try."""
    try:
        return cpu_time(command)
    except subprocess.CalledProcessError:
        return cpu_time(command)


def medians(ours: Command, theirs: Command) -> list[float]:
    """The commands take turns, so that a busy spell on the machine slows both."""
    runs = [(cpu_time(ours), peer_time(theirs)) for _ in range(RUNS)]
    return [statistics.median(times) for times in zip(*runs, strict=True)]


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
    run, peer = [str(setting.orangery), "run"], fuse(setting.orangery)
    for scene, model, file, commands in SCENES:
        files = [setting.corpus / file] if file else []
        cpu_time([*run, *files, "--model", model, "-e", f"{commands}; save start.z80"])
        ours, theirs = medians([*run, "start.z80", "--frames", str(FRAMES)], [*peer, "start.z80"])
        rates = f"{FRAMES / ours:,.0f} frames a second, Fuse {FRAMES / theirs:,.0f}"
        yield f"{scene}: {rates}: {theirs / ours:.1f} times"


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
    rows = list(csv.DictReader(setting.tape_list.read_text().splitlines(), delimiter="\t"))
    tap2sna = PROJECT / "target/python-tools/bin/tap2sna.py"
    ours = theirs = 0.0
    for row in rows:
        tape, model, pc = setting.corpus / "archive" / row["file"], row["model"], row["pc"]
        commands = f"until pc {pc}; save ours.z80"
        ours += cpu_time([setting.orangery, "run", tape, "--model", model, "-e", commands])
        machine = f"machine={model.removesuffix('k')}"
        theirs += cpu_time([tap2sna, "--start", pc, "-c", machine, tape, "theirs.z80"])
    times = f"{ours:.1f} s, tap2sna.py {theirs:.1f} s"
    yield f"{len(rows)} tapes: {times}: {ours / theirs:.2f} of its time"
