"""Makes the fixtures of test_fixtures.py with a released program.

usage: python3 freeze_release.py PROGRAM FOLDER [STORY...]

The first release can tell only the story `tables`. Keys and dice differ from run to run, and a
fixture that exists is never replaced.
"""

import calendar
import signal
import sys
import tempfile
from pathlib import Path

from frozen import HOME, SENDCMD, Town, flowed, plays_in
from harness import wait_until
from test_guest import guests_view, links_in

BEGINNING = calendar.timegm((2026, 11, 2, 9, 0, 0))
SIGNATURE = "\n\n{} Tester\nHead of Purchasing, Example Ltd\nTel. +44 20 7946 0123"
EVENT_REPORTS = [["-event"], ["-ratings"]]


class Unsuitable(Exception):
    """The dice did not allow the story, so it is told again."""


def need(condition):
    if not condition:
        raise Unsuitable


def has_events(town):
    return "-event" in town.alice("-help", "all")


def sit_down(host, friend, *options):
    """A table between two ldbs, at which both have moved and it is the friend's turn."""
    host("-start", friend.address, *options)
    for _ in range(2):
        friend("-read")
        friend.play(host)
        host("-read")
        host.play(friend)
    friend("-read")
    need(friend.against(host)["waiting"] == "me")


def answer_turn(host, guest):
    """The guest's plainest answer."""
    table = host.against(guest)
    guest.reply(guest.plain_command(guests_view(table, guest.mails()[-1])))
    host("-read")


def seat_guest(host, guest, verb, *options):
    """Plays until the guest is asked for that."""
    host("-start", guest.address, "-guest", *options)
    while verb not in (table := host.against(guest))["guest"]["commands"]:
        if table["waiting"] == "me":
            host.play(guest)
        else:
            answer_turn(host, guest)


def concede(loser, winner, level="single"):
    for _ in range(6):
        for player, other in ((loser, winner), (winner, loser)):
            player("-read")
            commands = player.against(other)["commands"]
            if "agree" in commands:
                player("-game", other.name, "-do", "agree")
                return other("-read")
            if player is loser and "resign" in commands:
                player("-game", other.name, "-do", f"resign {level}")
            else:
                player.play(other)
    raise Unsuitable


def overhear(player, words):
    """The daemon takes in the mail, and leaves its notices for the user."""
    daemon = player.start("-daemon")
    try:
        wait_until(lambda: words in player.log() and "watching" in player.log(), player.log)
    finally:
        daemon.send_signal(signal.SIGTERM)
        daemon.wait()


def tables(town):
    """Alice has guests in mid-turn, a proposal to answer, waiting letters and an untold notice.

    Dora has proposed that table, and an earlier one whose result has been reported to her.
    """
    alice, bob, carol, dora = town.alice, town.bob, town.carol, town.dora
    if has_events(town):
        alice.configure(folder=f"{HOME}/folder")
    dora("-remotestart", alice.address, carol.address, "-match", 1, "-notify", dora.address)
    for player in (alice, carol):
        player("-read")
        player.do("accept")
    concede(carol, alice)
    dora("-read")
    dora("-remotestart", alice.address, town.erin.address, "-match", 3, "-notify", dora.address)

    sit_down(alice, bob, "-match", 5, "-crawford")
    bob.play(alice)

    seat_guest(alice, town.gus, "roll", "-match", 5)
    answer_turn(alice, town.gus)
    need("move" in alice.against(town.gus)["guest"]["commands"])

    seat_guest(alice, town.hana, "roll", "-match", 5)
    town.hana.reply("always roll for me" if has_events(town) else "autoroll on")
    alice("-read")
    need("move" in alice.against(town.hana)["guest"]["commands"])

    seat_guest(alice, town.ivy, "move", "-match", 5)
    answer_turn(alice, town.ivy)
    need(alice.against(town.ivy)["waiting"] == "me")

    alice.configure(sendcmd="exit 75")
    alice.play(bob, "-say", "Süß, that roll")
    alice("-game", "bob", "-say", "Lunch on Friday?")
    alice.play(town.ivy, "-say", "Mind the blot")
    alice("-start", carol.address, "-match", 7, "-say", "A longer one?")
    alice("-start", town.jo.address, "-guest", "-say", "Try this, Jo")
    bob("-game", "alice", "-say", "Take your time")
    overhear(alice, "Take your time")
    alice.configure(sendcmd=SENDCMD)
    return [["-results"]] if has_events(town) else []


def phone(town):
    """Alice has rolled by phone, and has been mailed the plays."""
    alice, bob = town.alice, town.bob
    sit_down(alice, bob, "-match", 5)
    alice.configure(phone=town.phone.address)
    bob.play(alice)
    alice("-read")
    town.phone.reply("roll")
    alice("-read")
    need(plays_in(town.phone.mails()[-1]))
    return []


def clocks(town):
    """Bob and the guest Gus had Alice's final notice a day ago. Carol's is in the outbox."""
    alice = town.alice
    alice.configure(folder=f"{HOME}/folder", timeout=0)
    seat_guest(alice, town.gus, "move", "-match", 5, "-clock", "3+1")
    sit_down(alice, town.bob, "-match", 5, "-clock", "3+1")
    sit_down(alice, town.carol, "-match", 5, "-clock", "20+1")
    alice("-game", "bob", "-do", "extend 16")
    town.bob("-read")
    deadline = alice.against(town.carol)["deadline"]
    town.now = deadline
    town.wait(-0.9)
    alice("-read")
    need(all("Final notice" in flowed(late.mails()[-1]) for late in (town.bob, town.gus)))
    town.bob("-read")
    town.wait(1)
    alice.configure(sendcmd="exit 75")
    need("final notice" in alice.told())
    alice.configure(sendcmd=SENDCMD)
    return []


class Event:
    """Dora directs. Alice and Bob have ldb, and the others are guests."""

    def __init__(self, town, name, kind, entrants, *options):
        self.town, self.name = town, name
        self.answered = set()
        self.members = [one for one in entrants if one.name in ("alice", "bob")]
        (town.dora.home / "entrants").write_text(
            "".join(f"{one.name.title()} Tester <{one.address}>\n" for one in entrants))
        town.dora("-event", name, "-format", kind, "-entrants", "entrants", *options)
        for one in entrants:
            if one in self.members:
                one("-read", "-event", name, "-do", "accept")
            else:
                one.reply("accept")
        self.settle()

    def settle(self):
        self.town.settle(self.town.dora, *self.members)

    def do(self, command, who=None):
        (who or self.town.dora)("-event", self.name, "-do", command)
        self.settle()

    def question(self, guest):
        """Their latest mail from a table, if they have had one."""
        return next((mail for mail in reversed(guest.mails()) if "Score: " in flowed(mail)), None)

    def choices(self, one):
        """The verbs or a play that they can answer with now."""
        if one not in self.members:
            mail = self.question(one)
            if mail is None or mail["Message-ID"] in self.answered:
                return []
            links = " ".join(links_in(mail))
            return plays_in(mail)[:1] + [verb for verb in ("agree", "roll", "resign")
                                         if f" {verb} " in f" {links} "]
        table = one.table()
        if table["waiting"] != "me":
            return []
        return [one.plain_command(table), *table["commands"]]

    def say(self, one, words):
        if one in self.members:
            one.do(words)
        else:
            self.answered.add(self.question(one)["Message-ID"])
            one.reply(words, self.question(one))
        self.settle()

    def reach(self, one, other):
        """Plays until the first has a play to make, and could resign."""
        for _ in range(8):
            for player in (one, other):
                if choices := self.choices(player):
                    if player is one and "/" in choices[0] and "resign" in choices:
                        return
                    self.say(player, choices[0])
        raise Unsuitable

    def beat(self, winner, loser, level="single"):
        self.reach(loser, winner)
        self.say(loser, f"resign {level}")
        self.say(winner, "agree")


def cup(town):
    """A round robin in its first round, with Bob on holiday.

    The guest Gus leads the guest Hana 1-0, and she had a final notice a day ago. Alice waits for
    the guest Ivy, who is in good time.
    """
    alice, bob, gus, hana, ivy = town.alice, town.bob, town.gus, town.hana, town.ivy
    alice.configure(folder=f"{HOME}/folder")
    event = Event(town, "Cup", "roundrobin", [gus, bob, hana, alice, ivy],
                  "-match", 3, "-clock", "10+1")
    event.do("start")
    event.beat(gus, hana)
    event.reach(hana, gus)
    table = alice.table()["id"]
    event.do(f"extend {table} 20")
    event.reach(alice, ivy)
    event.reach(ivy, alice)
    wait_for_notice(event, hana)
    bob("-away", 10)
    event.settle()
    town.wait(1)
    return EVENT_REPORTS


def wait_for_notice(event, late):
    for _ in range(40):
        event.town.wait(1)
        event.settle()
        if any("final notice" in flowed(mail).lower() for mail in late.mails()):
            return
    raise Unsuitable


def ladder(town):
    """Two guests have challenged, with a signature below.

    Gus has beaten Alice 2-0. Hana's table is open, and Bob had a final notice there a day ago.
    """
    alice, bob, gus, hana = town.alice, town.bob, town.gus, town.hana
    event = Event(town, "Ladder", "ladder", [alice, bob, gus, hana], "-match", 1, "-clock", "10+1")
    event.do("start")
    for guest, member in ((gus, alice), (hana, bob)):
        guest.reply(f"challenge {member.name.title()}" + SIGNATURE.format(guest.name.title()))
    event.settle()
    event.beat(gus, alice, "gammon")
    event.reach(bob, hana)
    wait_for_notice(event, bob)
    town.wait(1)
    return EVENT_REPORTS


def gammon(town):
    """A finished round robin, in which three players beat each other in a circle.

    Gus wins by a gammon in a 1-point match. With that score cut, Alice would, as the top seed.
    """
    alice, bob, gus = town.alice, town.bob, town.gus
    event = Event(town, "Autumn", "roundrobin", [alice, bob, gus], "-match", 1)
    event.do("start")
    event.beat(gus, alice, "gammon")
    event.beat(bob, gus)
    event.beat(alice, bob)
    return EVENT_REPORTS


def withdrawal(town):
    """The same circle, after Hana has beaten Alice and withdrawn.

    Bob wins and Alice is third. Without Hana's tables, Alice would win as the top seed.
    """
    alice, bob, gus, hana = town.alice, town.bob, town.gus, town.hana
    event = Event(town, "Winter", "roundrobin", [alice, bob, hana, gus], "-match", 1)
    event.do("start")
    event.beat(hana, alice)
    event.do("withdraw Hana")
    event.beat(bob, gus)
    event.beat(gus, alice)
    event.beat(alice, bob)
    return EVENT_REPORTS


STORIES = {story.__name__: story
           for story in (tables, phone, clocks, cup, ladder, gammon, withdrawal)}


def freeze(program, story, stem):
    for attempts_left in reversed(range(5)):
        with tempfile.TemporaryDirectory(prefix="ldb-") as folder:
            town = Town(Path(folder), BEGINNING, program)
            try:
                reports = story(town)
            except Unsuitable:
                if not attempts_left:
                    raise
                continue
            return town.freeze(stem, [["-list"], ["-score"], *reports])


def main():
    if len(sys.argv) < 3 or not set(sys.argv[3:]) <= set(STORIES):
        sys.exit(f"{__doc__}\nThe stories: {', '.join(STORIES)}")
    program, folder = Path(sys.argv[1]).resolve(), Path(sys.argv[2])
    folder.mkdir(parents=True, exist_ok=True)
    for name in sys.argv[3:] or STORIES:
        freeze(str(program), STORIES[name], folder / name)


if __name__ == "__main__":
    main()
