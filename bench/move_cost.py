"""Times the processor for each play of 5-point matches by mail, with several programs in turn.

usage: python3 bench/move_cost.py MATCHES PROGRAM...
"""

import json
import os
import resource
import statistics
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from itertools import zip_longest
from pathlib import Path

SENDCMD = "{ echo From ldb Thu Jan  1 00:00:00 2026; cat $m; echo; } >> ../$a"


class Player:
    def __init__(self, program: str, folder: Path, name: str) -> None:
        self.program = program
        self.home = folder / name
        self.address = f"{name}@ldb.test"
        self.home.mkdir()
        (self.home / ".ldbrc").write_text(
            f"myname={name}\nmyaddr={self.address}\nmailfile={folder / self.address}\n"
            f"accept=all\nsendcmd={SENDCMD}\n")

    def __call__(self, *arguments: str) -> str:
        return subprocess.run([self.program, *arguments], cwd=self.home, check=True, text=True,
                              env={"HOME": str(self.home), "PATH": os.environ["PATH"]},
                              stdin=subprocess.DEVNULL, capture_output=True).stdout

    def best_play(self, table: str) -> str:
        shown = json.loads(self("-show", table, "-json"))
        hint = self("-hint", f"{shown['position_id']}:{shown['match_id']}", "-plies", "0", "-json")
        plays = json.loads(hint)["plays"]
        return str(plays[0]["play"]) if plays else "move"


def processor_ms() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return 1000 * (usage.ru_utime + usage.ru_stime)


def plays_of_match(program: str) -> Iterator[float]:
    """Nobody doubles, so that every play has the opponent's cube to consider."""
    with tempfile.TemporaryDirectory() as folder:
        players = [Player(program, Path(folder), name) for name in ("ann", "bob")]
        players[0]("-start", players[1].address, "-match", "5", "-crawford")
        while True:
            for player in reversed(players):
                [table] = json.loads(player("-read", "-list", "-json"))
                if table["waiting"] == "nobody":
                    return
                if "roll" in table["commands"]:
                    player("-game", table["id"], "-do", "roll")
                elif table["commands"][:1] == ["move"]:
                    play = player.best_play(table["id"])
                    before = processor_ms()
                    player("-game", table["id"], "-do", play)
                    yield processor_ms() - before


def main() -> None:
    programs = [str(Path(name).resolve()) for name in sys.argv[2:]]
    if not programs:
        sys.exit(__doc__)
    times: dict[str, list[float]] = {program: [] for program in programs}
    for _ in range(int(sys.argv[1])):
        for one_each in zip_longest(*map(plays_of_match, programs)):
            for program, time in zip(programs, one_each):
                if time is not None:
                    times[program].append(time)
    for program, measured in times.items():
        print(f"{program}: mean {statistics.mean(measured):.1f} ms, 99 in 100 under "
              f"{statistics.quantiles(measured, n=100)[-1]:.1f} ms, of {len(measured)} plays")


if __name__ == "__main__":
    main()
