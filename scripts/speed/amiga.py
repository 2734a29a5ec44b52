"""The Amiga beside fs-uae's cycle-exact A500 in warp mode.

fs-uae cannot be told to run for a number of frames. So it runs until its busiest thread has had a
set CPU time, the state that it saves on quitting says how far it came, and Orangery then runs as
many frames. Both have 1 MB of chip, 512K of slow and 2 MB of fast RAM, and Debian's AROS.
"""

import os
import shutil
import struct
import sys
import tempfile
import time
import zipfile
from collections.abc import Iterator
from pathlib import Path

from . import Setting, cpu_time, running, x_server

SLOTS_PER_FRAME = 227 * 313
FRAMES_PER_SECOND = 3_546_895 / SLOTS_PER_FRAME
DEMOS = {
    "State of the Art": "amiga/disks/state-of-the-art.adf",
    "Rink a Dink: Redux": "amiga/disks/rink-a-dink.adf",
    "Batman Rises": "amiga/disks/batman-rises-1.adf",
}
# In seconds of fs-uae's CPU time. The first ends before the boot does, and the second goes well
# past a demo's loading.
BOOT_BUDGET = 1.5
DEMO_BUDGET = 20.0
RUNS = 3
# Finds dos.library among the ROM's modules and returns its start.
BOOT_CODE = bytes.fromhex("43FA0010 4EAEFFA0 2040 20680016 7000 4E75") + b"dos.library\0"


def busiest_thread_seconds(pid: int) -> float:
    """Software OpenGL has threads of its own, which this leaves out."""
    ticks = [0]
    for thread in Path(f"/proc/{pid}/task").iterdir():
        try:
            fields = (thread / "stat").read_text().rpartition(")")[2].split()
        except OSError:
            continue
        ticks.append(int(fields[11]) + int(fields[12]))
    return max(ticks) / os.sysconf("SC_CLK_TCK")


def make_boot_disk(orangery: Path) -> Path:
    Path("Boot/S").mkdir(parents=True)
    Path("Boot/S/Startup-Sequence").write_text("Echo Booted\n")
    disk = Path("boot.adf")
    cpu_time([orangery, "convert", "Boot", disk])
    image = bytearray(disk.read_bytes())
    image[4:8] = bytes(4)
    image[12 : 12 + len(BOOT_CODE)] = BOOT_CODE
    total = sum(struct.unpack(">256I", image[:1024])) % 0xFFFF_FFFF
    image[4:8] = struct.pack(">I", 0xFFFF_FFFF - total)
    disk.write_bytes(image)
    return disk


def run_fs_uae(roms: list[str], disk: Path, budget: float) -> tuple[int, float]:
    """Returns the frames that it ran, and the CPU time of its busiest thread."""
    with tempfile.TemporaryDirectory() as folder, x_server() as env:
        state = Path(folder, "end.uss")
        options = {
            "base_dir": folder,
            "amiga_model": "A500",
            "kickstart_file": roms[0],
            "kickstart_ext_file": roms[1],
            "chip_memory": 1024,
            "slow_memory": 512,
            "fast_memory": 2048,
            "floppy_drive_0": shutil.copy(disk, folder),
            "floppy_drive_volume": 0,
            "window_width": 200,
            "window_height": 150,
            "warp_mode": 1,
            "uae_statefile_quit": state,
        }
        command = ["fs-uae", *(f"--{name}={value}" for name, value in options.items())]
        with running(command, env | {"ALSOFT_DRIVERS": "null"}) as process:
            while (busiest := busiest_thread_seconds(process.pid)) < budget:
                if process.poll() is not None:
                    sys.exit("fs-uae stopped by itself")
                time.sleep(0.02)
        saved = state.read_bytes()
        unit, count = struct.unpack_from(">IQ", saved, saved.index(b"CYCS") + 16)
        return count // unit // SLOTS_PER_FRAME, busiest


def compare(orangery: Path, roms: list[str], disk: Path, budget: float) -> str:
    runs = []
    for _ in range(RUNS):
        frames, theirs = run_fs_uae(roms, disk, budget)
        options = ["--rom", roms[0], "--rom", roms[1], "--frames", str(frames)]
        ours = cpu_time([orangery, "run", disk, *options])
        runs.append((theirs / ours, frames / FRAMES_PER_SECOND / ours, frames))
    ratio, pace, frames = sorted(runs)[RUNS // 2]
    return f"{frames} frames at {pace:.0f} times real time: {ratio:.1f} times fs-uae"


def compare_scenes(setting: Setting) -> Iterator[str]:
    with zipfile.ZipFile("/usr/share/fs-uae/fs-uae.dat") as package:
        members = [f"share/fs-uae/aros-amiga-m68k-{half}.bin" for half in ("rom", "ext")]
        roms = [package.extract(member) for member in members]
    orangery = setting.orangery
    yield "AROS boot: " + compare(orangery, roms, make_boot_disk(orangery), BOOT_BUDGET)
    for name, disk in DEMOS.items():
        yield f"{name}: " + compare(orangery, roms, setting.corpus / disk, DEMO_BUDGET)
