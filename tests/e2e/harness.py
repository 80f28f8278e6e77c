"""Players with homes of their own, who run the real program. LDB names the binary."""

import email
import email.policy
import json
import os
import random
import shutil
import signal
import subprocess
import tempfile
import time
import unittest
from pathlib import Path

from skips import skip

SOURCE = Path(__file__).resolve().parents[2]
LDB = os.environ.get("LDB", str(SOURCE / "build/ldb"))
# The longest that anything may take. Nothing passes or fails by being quick.
PATIENCE = int(os.environ.get("LDB_PATIENCE", 120))


def wait_until(condition, what="the condition"):
    deadline = time.monotonic() + PATIENCE
    while not (result := condition()):
        if time.monotonic() > deadline:
            raise AssertionError(f"gave up waiting for {what() if callable(what) else what}")
        time.sleep(0.02)
    return result


def awaits_dice(table):
    return table["status"].startswith("waiting for your dice")


class Player:
    """By default mail goes by sendcmd into the recipient's mbox, under `post`."""

    def __init__(self, folder, name, **settings):
        self.name = name
        self.program = LDB
        self.address = f"{name}@ldb.test"
        self.home = folder / f"{name}'s home"
        self.home.mkdir()
        self.post = folder / "post"
        self.post.mkdir(exist_ok=True)
        self.mailbox = self.post / self.address
        self.environment = {"HOME": str(self.home), "PATH": os.environ["PATH"], "LANG": "C.UTF-8",
                            "ASAN_OPTIONS": "exitcode=99", "UBSAN_OPTIONS": "exitcode=99"}
        self.settings = {
            "myname": f"{name.title()} Tester", "myaddr": self.address, "mailfile": self.mailbox,
            "sendcmd": "{ echo From ldb Thu Jan  1 00:00:00 2026; cat $m; echo; } >> ../post/$a"}
        self.configure(**settings)

    def configure(self, **settings):
        self.settings |= settings
        lines = [f"{name}={value}\n" for name, value in self.settings.items()]
        (self.home / ".ldbrc").write_text("".join(lines))

    def run(self, *arguments, stdin="", status=0, **options):
        done = subprocess.run([self.program, *map(str, arguments)], env=self.environment,
                              cwd=self.home, input=stdin, capture_output=True, text=True,
                              timeout=PATIENCE, **options)
        allowed = (0, 1) if status is None else (status,)
        assert done.returncode in allowed, (arguments, done.returncode, done.stdout, done.stderr)
        return done

    def __call__(self, *arguments, **options):
        return self.run(*arguments, **options).stdout

    def refusal(self, *arguments, status=1, **options):
        return self.run(*arguments, status=status, **options).stderr

    def start(self, *arguments):
        """In the background, with its standard error in `log`."""
        with open(self.home / "log", "a") as log:
            return subprocess.Popen([self.program, *map(str, arguments)], env=self.environment,
                                    cwd=self.home, stdin=subprocess.DEVNULL,
                                    stdout=subprocess.DEVNULL, stderr=log, start_new_session=True)

    def log(self):
        return (self.home / "log").read_text()

    def tables(self):
        return json.loads(self("-list", "-json"))

    def untimed_tables(self):
        """Without the time at which each turn was read, which differs from copy to copy."""
        return [{**table, "since": None} for table in self.tables()]

    def table(self):
        return self.tables()[0]

    def do(self, command, *more, **options):
        return self("-game", self.table()["id"], "-do", command, *more, **options)

    def plays(self, position, dice):
        lines = self("-legal", position, "".join(map(str, dice))).splitlines()
        return [line.split("\t")[0] for line in lines]

    def choose(self, table, chance):
        """A valid command. The games are short: doubles and resignations come often."""
        commands = table["commands"]
        for verb, odds in [("accept", 1), ("agree", 1), ("take", 0.6), ("pass", 1),
                           ("double", 0.3), ("resign", 0.1), ("roll", 1)]:
            if verb in commands and chance.random() < odds:
                return verb
        return chance.choice(self.plays(table["position"], table["dice"]) or ["move"])

    def plain_command(self, table):
        """Never the cube, and never a resignation."""
        if "move" not in table["commands"]:
            return table["commands"][0]
        return (self.plays(table["position"], table["dice"]) or ["move"])[0]

    def mails(self):
        text = self.mailbox.read_bytes() if self.mailbox.exists() else b""
        return [email.message_from_bytes(raw.partition(b"\n")[2], policy=email.policy.default)
                for raw in (b"\n" + text).split(b"\nFrom ldb ")[1:]]


class Case(unittest.TestCase):
    def setUp(self):
        self.folder = Path(tempfile.mkdtemp(prefix="ldb-"))
        self.addCleanup(shutil.rmtree, self.folder, ignore_errors=True)
        self.chance = random.Random(1)
        self.alice = self.player("alice")
        self.bob = self.player("bob")

    def player(self, name, **settings):
        return Player(self.folder, name, **settings)

    def daemon(self, player):
        process = player.start("-daemon")
        self.addCleanup(process.wait)
        self.addCleanup(process.kill)
        wait_until(lambda: "watching" in player.log(), player.log)
        return process

    def stop(self, daemon):
        daemon.send_signal(signal.SIGTERM)
        self.assertEqual(daemon.wait(PATIENCE), 0)

    def mover(self):
        """Reads the mail until the table waits for one of the two. None when it is over."""
        for _ in range(4):
            for player in (self.alice, self.bob):
                tables = json.loads(player("-read", "-list", "-json"))
                if tables and tables[0]["waiting"] == "me":
                    return player
        return None

    def waiter(self):
        return self.bob if self.mover() is self.alice else self.alice

    def begin(self, *options, turns=2):
        self.alice("-start", self.bob.address, *options)
        self.take_turns(1 + turns)

    def take_turns(self, count):
        for _ in range(count):
            mover = self.mover()
            while (table := mover.table())["waiting"] == "me":
                mover.do(mover.plain_command(table))
                if awaits_dice(mover.table()):
                    self.mover()

    def finish(self):
        while mover := self.mover():
            mover.do(mover.choose(mover.table(), self.chance))
        self.assert_agreed()
        self.assertEqual(self.alice.table()["waiting"], "nobody")

    def concede(self, level="single"):
        """Returns the winner."""
        while "resign" not in self.mover().table()["commands"]:
            self.take_turns(1)
        self.mover().do(f"resign {level}")
        winner = self.mover()
        winner.do("agree")
        self.mover()
        return winner

    def assert_agreed(self):
        mine, theirs = (json.loads(player("-show", player.table()["id"], "-json"))
                        for player in (self.alice, self.bob))
        for field in ("id", "position_id", "cube"):
            self.assertEqual(mine[field], theirs[field])
        self.assertEqual(mine["score"], theirs["score"][::-1])
        return mine


class Screen:
    """The program in tmux. The shell around it shows how it left the terminal."""

    def __init__(self, case, player, *arguments, term="vt100", size=(80, 24)):
        if not shutil.which("tmux"):
            skip("tmux is not installed")
        self.socket = tempfile.mktemp(dir=case.folder)
        script = ('before=$(stty -g); TERM=$0 sh -c \'echo $$ > pid; exec "$@"\' sh "$@"; code=$?; '
                  '[ "$before" = "$(stty -g)" ] && echo "restored, status $code"; read line')
        self.home = player.home
        subprocess.run(["tmux", "-u", "-S", self.socket, "-f", "/dev/null", "new", "-d",
                        "-x", str(size[0]), "-y", str(size[1]),
                        "sh", "-c", script, term, player.program, *map(str, arguments)],
                       env=player.environment, cwd=player.home, check=True)
        case.addCleanup(self.tmux, "kill-server")

    def tmux(self, *arguments):
        return subprocess.run(["tmux", "-u", "-S", self.socket, *arguments], capture_output=True,
                              text=True).stdout

    def text(self, *options):
        return self.tmux("capture-pane", "-p", *options)

    def type(self, text):
        self.tmux("send-keys", "-l", "--", text)

    def press(self, *keys):
        self.tmux("send-keys", *keys)

    def expect(self, *choices):
        """Returns the screen once it shows one of the texts."""
        def shown():
            text = self.text()
            # The same twice, so that it is not caught half drawn.
            return any(choice in text for choice in choices) and text == self.text() and text
        return wait_until(shown, lambda: f"{choices} on\n{self.text()}")

    def answer(self, question, text):
        """Types a line once the last one on the screen ends in the question."""
        wait_until(lambda: self.text().rstrip().endswith(question),
                   lambda: f"{question} on\n{self.text()}")
        lines = self.text().rstrip().count("\n")
        self.type(text + "\n")
        wait_until(lambda: self.text().rstrip().count("\n") > lines, self.text)

    def quit(self):
        self.type("q")
        self.expect("restored, status 0")

    def signal(self, number):
        os.kill(int((self.home / "pid").read_text()), number)
