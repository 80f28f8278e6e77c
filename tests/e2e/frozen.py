"""People whose homes, mailboxes and time can be frozen into tests/data, and thawed again.

A fixture is NAME.tar.xz, with the files as a release left them, and NAME.json, with the time and
what that release printed. An archive keeps empty folders, modes and the names of a Maildir.
"""

import email.utils
import glob
import json
import tarfile
import time

from harness import LDB, Player
from skips import skip
from test_guest import links_in, reply_to, text_of

HOUR = 3600
DAY = 24 * HOUR
# A mailbox's cursor is stored under its path, and this one is the same wherever the home is.
HOME = "/proc/self/cwd"
SENDCMD = "{ LC_ALL=C date -u '+From ldb %a %b %e %T %Y'; cat $m; echo; } >> ../post/$a"
# Left out of a fixture, by the start of their names.
SPARE = (".oldldbdata", ".ldb_lock", "log")


def flowed(mail):
    """The plain text, without its line breaks."""
    return " ".join(text_of(mail).split())


def plays_in(mail):
    return [words for words in links_in(mail) if "/" in words or words.startswith("number")]


class Resident(Player):
    """Lives by the town's time. A guest is one who never runs the program."""

    def __init__(self, town, name):
        super().__init__(town.folder, name, sendcmd=SENDCMD,
                         mailfile=f"{HOME}/../post/{name}@ldb.test")
        self.town = town
        self.program = town.program
        self.environment |= {"LD_PRELOAD": town.faketime, "TZ": "UTC",
                             "DONT_FAKE_MONOTONIC": "1", "NO_FAKE_STAT": "1"}

    def tick(self):
        self.town.now += 10
        self.environment["FAKETIME"] = time.strftime("@%F %T", time.gmtime(self.town.now))

    def run(self, *arguments, **options):
        self.tick()
        return super().run(*arguments, **options)

    def start(self, *arguments):
        self.tick()
        return super().start(*arguments)

    def json(self, *arguments):
        return json.loads(self(*arguments, "-json"))

    def told(self, *arguments):
        done = self.run("-read", *arguments)
        return done.stdout + done.stderr

    def against(self, other):
        """The open table with them, or else the latest."""
        return self.json("-show", other.name)

    def play(self, other, *more):
        """Takes the whole turn, if it is one's own."""
        while (table := self.against(other))["waiting"] == "me":
            self("-game", table["id"], "-do", self.plain_command(table),
                 *(more if "move" in table["commands"] else ()))

    def reply(self, words, mail=None):
        """From their own address, by default to their latest mail."""
        mail = mail or self.mails()[-1]
        self.town.now += 10
        to = mail["From"].addresses[0].addr_spec
        reply = reply_to(mail, words, From=self.address, To=to,
                         Date=email.utils.formatdate(self.town.now),
                         **{"In-Reply-To": mail["Message-ID"]})
        with open(self.post / to, "ab") as mailbox:
            stamp = time.asctime(time.gmtime(self.town.now))
            mailbox.write(f"From ldb {stamp}\n".encode() + reply.as_bytes() + b"\n")


class Town:
    """Each resident is an attribute, and moves in when first named."""

    def __init__(self, folder, now, program=LDB):
        libraries = glob.glob("/usr/lib/*/faketime/libfaketimeMT.so.1")
        if not libraries:
            skip("faketime is not installed")
        self.folder, self.now, self.program, self.faketime = folder, now, program, libraries[0]
        self.residents = {}

    def __getattr__(self, name):
        if name not in self.residents:
            self.residents[name] = Resident(self, name)
        return self.residents[name]

    def wait(self, days):
        self.now += int(days * DAY)

    def mail_counts(self):
        return {box.name: (b"\n" + box.read_bytes()).count(b"\nFrom ldb ")
                for box in (self.folder / "post").iterdir()}

    def settle(self, *readers):
        """They read their mail until no more is sent."""
        for _ in range(20):
            before = self.mail_counts()
            for reader in readers:
                reader("-read")
            if self.mail_counts() == before:
                return
        raise AssertionError("the mail never stops")

    def freeze(self, stem, reports):
        """`reports` are lists of options. Each is run for everyone who has a game file."""
        def anonymous(entry):
            name = entry.name.rpartition("/")[2]
            entry.uid = entry.gid = 0
            entry.uname = entry.gname = ""
            entry.mtime = self.now
            return None if name.startswith(SPARE) else entry
        with tarfile.open(f"{stem}.tar.xz", "x:xz", format=tarfile.GNU_FORMAT) as archive:
            for path in sorted(self.folder.iterdir()):
                archive.add(path, path.name, filter=anonymous)
        # Only now, since a report may tell the notices.
        now, printed = self.now, []
        for name, resident in sorted(self.residents.items()):
            for options in reports if (resident.home / ".ldbdata").exists() else []:
                self.now = now
                printed.append({"by": name, "options": options, "json": resident.json(*options)})
        lines = ",\n".join(json.dumps(report) for report in printed)
        residents = json.dumps(sorted(self.residents))
        with open(f"{stem}.json", "x") as file:
            file.write(f'{{"now": {now}, "residents": {residents}, "printed": [\n{lines}\n]}}\n')

    @classmethod
    def thaw(cls, stem, folder):
        with open(f"{stem}.json") as file:
            record = json.load(file)
        town = cls(folder, record["now"])
        town.printed = record["printed"]
        for name in record["residents"]:
            getattr(town, name)
        with tarfile.open(f"{stem}.tar.xz") as archive:
            archive.extraction_filter = getattr(tarfile, "tar_filter", None)
            archive.extractall(folder)
        return town
