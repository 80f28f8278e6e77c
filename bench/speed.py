"""Times ldb on large mailboxes and many tables, each beside its yardstick.

usage: python3 bench/speed.py BUILD_FOLDER [scans|tables|series|study|club|imap]
The build needs -DLDB_TOOLS=ON, TMPDIR 2 GB, study and club -DLDB_TESTS=ON, and imap the tests'
servers.
"""

import importlib
import json
import os
import pty
import resource
import select
import shutil
import statistics
import subprocess
import sys
import tempfile
import termios
import time
from collections.abc import Callable
from pathlib import Path

import scan

MARKER = "LDBPACKETBEGIN"
PLANTED = 200
RUNS = 7
IMAP_MESSAGES = 100_000
IDLE_SECONDS = 10
OPENING = "4HPwATDgc/ABMA"

Task = Callable[[], float]


class Home:
    def __init__(self, build: Path, path: Path, settings: str = "") -> None:
        path.mkdir()
        self.ldb = str(build / "ldb")
        self.path = path
        self.environment = {"HOME": str(path), "PATH": os.environ["PATH"], "TERM": "xterm"}
        (path / ".ldbrc").write_text(f"myname={path.name}\nmyaddr={path.name}@ldb.test\n"
                                     f"sendcmd=cat $f >> sent\n{settings}\n")

    def output(self, *arguments: str) -> str:
        return subprocess.run([self.ldb, *arguments], env=self.environment, check=True,
                              capture_output=True, text=True).stdout

    def time(self, *arguments: str) -> float:
        return timed([self.ldb, *arguments], self.environment)

    def processor_time(self, *arguments: str) -> float:
        before = resource.getrusage(resource.RUSAGE_CHILDREN)
        self.output(*arguments)
        after = resource.getrusage(resource.RUSAGE_CHILDREN)
        return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime

    def take_sent(self) -> str:
        text = (self.path / "sent").read_text()
        (self.path / "sent").unlink()
        return text

    def keep(self) -> None:
        shutil.copy(self.path / ".ldbdata", self.path / "kept")

    def put_back(self) -> None:
        shutil.copy(self.path / "kept", self.path / ".ldbdata")
        with open(self.path / ".ldbdata") as database:
            os.fsync(database)


def timed(command: list[str], environment: dict[str, str] | None = None) -> float:
    start = time.perf_counter()
    # Not to /dev/null, at the sight of which grep stops at the first match.
    subprocess.run(command, env=environment, check=True, capture_output=True)
    return time.perf_counter() - start


def compare(title: str, tasks: dict[str, Task], runs: int = RUNS) -> None:
    """Medians of interleaved runs, each as a multiple of the first task's."""
    rounds = [{name: task() for name, task in tasks.items()} for _ in range(runs)]
    medians = {name: statistics.median(times[name] for times in rounds) for name in tasks}
    print(title)
    for name, median in medians.items():
        print(f"  {name:<34} {1000 * median:8.1f} ms {median / next(iter(medians.values())):6.2f}x",
              flush=True)


def peak_megabytes(home: Home, *arguments: str) -> float:
    """Sampled from /proc, because a child's rusage starts from this large process's own."""
    process = subprocess.Popen([home.ldb, *arguments], env=home.environment,
                               stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    peak = 0
    while process.poll() is None:
        for line in Path(f"/proc/{process.pid}/status").read_text().splitlines():
            if line.startswith("VmHWM"):
                peak = int(line.split()[1])
    return peak / 1024


def time_scans(build: Path, folder: Path) -> None:
    box = folder / "box"
    reader = Home(build, folder / "reader", f"mailfile={box}")
    writer = Home(build, folder / "writer")
    writer.output("-start", "reader@ldb.test")
    (reader.path / "invitation").write_text(writer.take_sent())
    reader.output("-read", str(reader.path / "invitation"))
    reader.output("-game", "writer", "-do", "accept")
    (writer.path / "ldb.rcv").write_text(reader.take_sent())
    writer.output("-read")
    reader.keep()
    planted = []
    for number in range(PLANTED):
        writer.output("-game", "reader", "-say", f"word {number}")
        planted.append(writer.take_sent())

    def first_scan() -> float:
        reader.put_back()
        return reader.time("-read")

    def scan_beside_peers(title: str, grep_options: str) -> None:
        tasks: dict[str, Task] = {
            f"grep {grep_options}": lambda: timed(["grep", grep_options, MARKER, str(box)]),
            "ldb -read": first_scan}
        if shutil.which("rg"):
            tasks["rg -cF"] = lambda: timed(["rg", "-cF", MARKER, str(box)])
        os.sync()
        compare(title, tasks)
        reader.put_back()
        found = reader.output("-read").count("says: word")
        reader.put_back()
        peak = peak_megabytes(reader, "-read")
        print(f"  found {found} of {PLANTED} packets, in {peak:.0f} MB")

    scan.make_mbox(box, 1 << 30, planted)
    scan_beside_peers("First scan of a 1 GB mbox", "-cF")
    compare("Nothing new", {"no mailbox": lambda: writer.time("-read"),
                            "that mbox": lambda: reader.time("-read")})
    box.unlink()
    scan.make_maildir(box, 50_000, planted)
    scan_beside_peers("First scan of a 50,000-file Maildir", "-rcF")
    shutil.rmtree(box)
    time_daemon(reader, writer, box)


def time_daemon(reader: Home, writer: Home, box: Path) -> None:
    with subprocess.Popen([reader.ldb, "-daemon"], env=reader.environment,
                          stderr=subprocess.PIPE, text=True) as daemon:
        assert daemon.stderr is not None
        daemon.stderr.readline()
        delays = []
        for _ in range(RUNS):
            writer.output("-game", "reader", "-say", "ping")
            time.sleep(0.3)
            start = time.perf_counter()
            with open(box, "a") as mailbox:
                mailbox.write(f"From ldb Thu Jan  1 00:00:00 2026\n\n{writer.take_sent()}\n")
            while "ping" not in daemon.stderr.readline():
                pass
            delays.append(time.perf_counter() - start)

        def nanoseconds_used() -> int:
            threads = Path(f"/proc/{daemon.pid}/task").iterdir()
            return sum(int((thread / "schedstat").read_text().split()[0]) for thread in threads)
        time.sleep(1)
        before = nanoseconds_used()
        time.sleep(IDLE_SECONDS)
        used = nanoseconds_used() - before
        daemon.terminate()
    print(f"The daemon\n  stores local mail in {1000 * statistics.median(delays):.0f} ms "
          f"(slowest {1000 * max(delays):.0f} ms)\n"
          f"  uses {used / 1e6:.2f} ms of CPU in {IDLE_SECONDS} idle seconds")


def first_screen(home: Home, *arguments: str) -> float:
    ours, theirs = pty.openpty()
    termios.tcsetwinsize(theirs, (24, 80))
    start = time.perf_counter()
    with subprocess.Popen([home.ldb, *arguments], env=home.environment, stdin=theirs,
                          stdout=theirs) as screen:
        shown = b""
        while b"pips" not in shown:
            shown += os.read(ours, 65536)
        elapsed = time.perf_counter() - start
        os.write(ours, b"q")
        while screen.poll() is None:
            if select.select([ours], [], [], 0.01)[0]:
                os.read(ours, 65536)
    os.close(ours)
    os.close(theirs)
    return elapsed


def mover(build: Path, home: Home, open_tables: int, finished: int, packets: int = 0) -> Task:
    """In processor time if `packets` gives the length of a series."""
    subprocess.run([build / "bench/ldb-make-tables", home.path,
                    *map(str, (open_tables, finished, packets))], check=True)
    home.keep()
    last = f"p{open_tables + finished - 1}"
    table = next(t for t in json.loads(home.output("-list", "-json")) if t["opponent"] == last)
    plays = home.output("-legal", table["position"], "".join(map(str, table["dice"])))

    def move() -> float:
        home.put_back()
        clock = home.processor_time if packets else home.time
        return clock("-game", table["id"], "-do", plays.partition("\t")[0] or "move")
    return move


def time_tables(build: Path, folder: Path) -> None:
    one, many = Home(build, folder / "one"), Home(build, folder / "many")
    compare("One move", {"with one table": mover(build, one, 1, 0),
                         "with 1,000 open and 10,000 finished": mover(build, many, 1000, 10_000)})
    compare("With those 11,000 tables", {
        "ldb -version": lambda: many.time("-version"), "ldb -list": lambda: many.time("-list"),
        "ldb -score": lambda: many.time("-score"), "the first screen": lambda: first_screen(many)})


def time_series(build: Path, folder: Path) -> None:
    home = Home(build, folder / "version")
    tasks: dict[str, Task] = {"ldb -version": lambda: home.processor_time("-version")}
    for packets in (100, 10_000, 60_000):
        tasks[f"a move after {packets:,} packets"] = mover(
            build, Home(build, folder / f"series{packets}"), 1, 0, packets)
    compare("Processor time in a long series", tasks, 5 * RUNS)


def director(build: Path, folder: Path, members: int, results: int,
             mail: str = "$m") -> tuple[str, Task]:
    home = Home(build, folder / f"dora{members + results}{mail[1]}",
                f"myaddr=dora@ldb.test\nmailfile=box\nsendcmd=cat {mail} >> sent")
    tables = subprocess.run(
        [build / "bench/ldb-bench-club", "ladder", home.path, str(members), str(results)],
        check=True, capture_output=True, text=True).stdout.strip()
    home.output("-read")
    shutil.copy(home.path / "reply", home.path / "box")
    home.keep()

    def take_reply() -> float:
        home.put_back()
        seconds = home.time("-read")
        assert "and played" in home.take_sent()
        return seconds
    plain = ", plain text" if mail == "$f" else ""
    return f"{members} members, {tables} tables, {results:,} results{plain}", take_reply


def time_club(build: Path, folder: Path) -> None:
    compare("A director's round that takes in one reply",
            dict([director(build, folder, 4, 0, "$f"), director(build, folder, 4, 0),
                  director(build, folder, 500, 0), director(build, folder, 500, 10_000)]),
            3 * RUNS)


def count_imap(build: Path, folder: Path) -> None:
    sys.path.append(str(Path(__file__).resolve().parents[1] / "tests/e2e"))
    writer = Home(build, folder / "inviter")
    planted = []
    for _ in range(20):
        writer.output("-start", "alice@ldb.test")
        planted.append(writer.take_sent())
    with importlib.import_module("mail_stack").MailStack() as stack:
        proxy = importlib.import_module("imap_proxy").ImapProxy(stack)
        alice = Home(build, folder / "alice", f"mailfile={proxy.url}\ncafile={stack.ca_file}\n"
                                              "passwordcmd=echo alice-secret\npatience=600")

        def report(title: str, size: int = 0) -> None:
            proxy.reset()
            seconds = alice.time("-read")
            share = f" ({100 * proxy.downloaded / size:.2f}% of the mailbox)" if size else ""
            print(f"  {title:<34} {proxy.logins()} login, {len(proxy.commands)} commands, "
                  f"{proxy.downloaded:,} bytes{share}, {seconds:.1f} s", flush=True)
        print("IMAP, with an archive and a spam folder beside the inbox")
        report("an empty mailbox")
        scan.make_maildir(folder / "imap", IMAP_MESSAGES, planted)
        files = [path for path in (folder / "imap").rglob("*") if path.is_file()]
        size = sum(path.stat().st_size for path in files)
        for path in files:
            shutil.move(path, stack.maildir("alice") / "cur")
        report(f"a first scan of {IMAP_MESSAGES:,} messages", size)
        print(f"  found {len(json.loads(alice.output('-list', '-json')))} of {len(planted)}")
        report("nothing new among them")


def time_study(build: Path, folder: Path) -> None:
    student = Home(build, folder / "student")
    compare("A hint", {
        "ldb -version": lambda: student.time("-version"),
        "ldb -hint at 0 plies": lambda: student.time("-hint", OPENING, "31", "-plies", "0")},
        5 * RUNS)
    (folder / "matches").mkdir()
    subprocess.run([build / "bench/ldb-make-matches", folder / "matches", "1000"], check=True)
    files = sorted((folder / "matches").glob("*.xg"))
    longest = max(files, key=lambda file: file.stat().st_size)
    compare(f"reading the longest match, {longest.stat().st_size // 1000} kB as .xg", {
        "ldb -check of its .mat": lambda: student.time("-check", str(longest.with_suffix(".mat"))),
        "ldb -check of its .xg": lambda: student.time("-check", str(longest))}, 3 * RUNS)
    for count in (100, 1000):
        some = folder / f"{count} matches"
        some.mkdir()
        for file in files[:count]:
            os.link(file, some / file.name)
        peak = peak_megabytes(student, "-analyze", str(some), "-as", "Me", "-plies", "0", "-json")
        print(f"analyzing {count} .xg files takes {peak:.0f} MB", flush=True)
    progress = json.loads(student.output("-progress", "-json"))
    megabytes = (student.path / ".ldbstudy").stat().st_size / 2**20
    compare(f"{progress['matches']} matches, {progress['decisions']} decisions, "
            f"{progress['problems_due']} problems, {megabytes:.0f} MB", {
                "ldb -version": lambda: student.time("-version"),
                "ldb -progress": lambda: student.time("-progress"),
                "the first drill problem": lambda: first_screen(student, "-drill")})


def main() -> None:
    parts = {"scans": time_scans, "tables": time_tables, "series": time_series, "study": time_study,
             "club": time_club, "imap": count_imap}
    if len(sys.argv) < 2 or not set(sys.argv[2:]) <= parts.keys():
        sys.exit(__doc__)
    with tempfile.TemporaryDirectory() as folder:
        for name in sys.argv[2:] or parts:
            parts[name](Path(sys.argv[1]).resolve(), Path(folder))


if __name__ == "__main__":
    main()
