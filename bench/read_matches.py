#!/usr/bin/env python3
"""Times `ldb -check FILE` beside GNU Backgammon's import of the same file.

With no files, GNU Backgammon plays itself a match and a money session, and saves each as
.mat and .sgf. Each figure is the fastest of several runs of the whole program. The net figures
leave out each program's start-up, timed on a game of one move.
"""

import argparse
import os
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path

ONE_MOVE = " 1 point match\n\n Game 1\n A : 0     B : 0\n  1) 31: 8/5 6/5\n"
SELF_PLAY = """set display off
set rng mersenne
set seed 1
set player 1 gnubg
set player both chequer evaluation plies 0
set player both cube evaluation plies 0
"""


def run(command: list[str], folder: Path, script: str = "") -> float:
    start = time.perf_counter()
    subprocess.run(command, input=script.encode(), cwd=folder, check=True,
                   env=os.environ | {"HOME": str(folder)},
                   stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    return time.perf_counter() - start


def make_files(gnubg: list[str], folder: Path, games: int) -> list[Path]:
    plans = {"match": "new match 25\n",
             "session": "set automatic game off\nnew session\n" + "new game\n" * games}
    for name, plan in plans.items():
        run(gnubg, folder, f"{SELF_PLAY}{plan}export match mat {name}.mat\nsave match {name}.sgf\n")
    return [folder / f"{name}.{ending}" for name in plans for ending in ("mat", "sgf")]


def time_both(ldb: str, gnubg: list[str], file: Path, folder: Path,
              runs: int) -> tuple[float, float]:
    verb = "load match" if file.suffix.lower() == ".sgf" else "import mat"
    pairs = [(run([ldb, "-check", str(file)], folder), run(gnubg, folder, f'{verb} "{file}"\n'))
             for _ in range(runs)]
    return min(ours for ours, _ in pairs), min(theirs for _, theirs in pairs)


def ratio(ours: float, theirs: float) -> str:
    """A time under half a millisecond is lost in the noise of starting a process."""
    return f"{theirs / ours:.1f}x" if min(ours, theirs) > 0.0005 else "-"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("ldb", type=Path, help="the program to time")
    parser.add_argument("files", type=Path, nargs="*", help="match files to read")
    parser.add_argument("--runs", type=int, default=7)
    parser.add_argument("--games", type=int, default=60, help="in the money session")
    options = parser.parse_args()
    program = shutil.which("gnubg", path=os.environ.get("PATH", "") + ":/usr/games")
    if not program:
        sys.exit("gnubg is not installed")
    gnubg = [program, "-t", "-q", "-r"]
    ldb = str(options.ldb.resolve())

    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        (folder / "one.mat").write_text(ONE_MOVE)
        our_start, their_start = time_both(ldb, gnubg, folder / "one.mat", folder, options.runs)
        print(f"start-up: ldb {our_start * 1000:.1f} ms, gnubg {their_start * 1000:.1f} ms")
        print(f"{'file':24}{'kB':>7}{'ldb ms':>9}{'gnubg ms':>10}{'faster':>9}{'net':>8}")
        for file in options.files or make_files(gnubg, folder, options.games):
            ours, theirs = time_both(ldb, gnubg, file.resolve(), folder, options.runs)
            print(f"{file.name:24}{os.path.getsize(file) // 1000:7}{ours * 1000:9.1f}"
                  f"{theirs * 1000:10.1f}{ratio(ours, theirs):>9}"
                  f"{ratio(ours - our_start, theirs - their_start):>8}")


if __name__ == "__main__":
    main()
