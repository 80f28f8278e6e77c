"""Makes docs/standings.png from a round robin that five daemons really play, as programs.

usage: python3 scripts/standings_picture.py build/ldb     (needs chromium)
"""

import json
import os
import subprocess
import sys
import tempfile
import time
from contextlib import ExitStack
from pathlib import Path

from browser import take_picture

PICTURE = Path(__file__).resolve().parents[1] / "docs/standings.png"
PLAYERS = ["Ann", "Bob", "Chidi", "Dagny", "Emre"]
SEND = "{ echo From ldb Thu Jan  1 00:00:00 2026; cat $m; echo; } >> ../$a/box"


def make_home(folder: Path, name: str) -> dict[str, str]:
    address = f"{name.lower()}@example.org"
    (folder / address).mkdir()
    (folder / address / ".ldbrc").write_text(
        f"myname={name}\nmyaddr={address}\nmailfile={folder / address}/box\nsendcmd={SEND}\n"
        "accept=all\nplayer=computer\nlevel=intermediate\n")
    return {"HOME": str(folder / address), "PATH": os.defpath}


def play_event(program: str, folder: Path) -> None:
    homes = [make_home(folder, name) for name in PLAYERS]

    def event(*arguments: str) -> str:
        return subprocess.run([program, "-event", "Spring Cup", *arguments], env=homes[0],
                              check=True, capture_output=True, text=True).stdout

    (folder / "entrants").write_text("".join(f"{name.lower()}@example.org\n" for name in PLAYERS))
    event("-format", "roundrobin", "-entrants", str(folder / "entrants"), "-match", "5",
          "-crawford", "-clock", "10+1")
    with ExitStack() as daemons:
        for home in homes:
            daemon = subprocess.Popen([program, "-daemon"], env=home, stderr=subprocess.DEVNULL)
            daemons.enter_context(daemon)
            daemons.callback(daemon.terminate)
        while json.loads(event("-json"))["unanswered"]:
            time.sleep(1)
        event("-do", "start")
        while json.loads(event("-json"))["state"] != "over":
            time.sleep(1)
    event("-publish", str(folder / "pages"))


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        play_event(str(Path(sys.argv[1]).resolve()), Path(folder))
        take_picture(Path(folder) / "pages/index.html", PICTURE, (760, 1000))


if __name__ == "__main__":
    main()
