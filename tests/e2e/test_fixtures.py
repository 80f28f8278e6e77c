"""What the releases wrote opens whole and plays on. freeze_release.py tells each story."""

import base64
import re
import shutil
import sqlite3
import tempfile
import unittest
from pathlib import Path

from frozen import HOME, Town, flowed, plays_in
from harness import SOURCE
from test_guest import guests_view, links_in, text_of

DATA = SOURCE / "tests/data"
# Time passes while the program runs.
SLACK = 60


def packets_in(mail):
    blocks = re.findall(r"(?s)LDBPACKETBEGIN(.*?)LDBPACKETEND", text_of(mail))
    letters = ["".join(block.split()) for block in blocks]
    return [base64.b32decode(one + "=" * (-len(one) % 8)).decode(errors="replace")
            for one in letters]


class Frozen(unittest.TestCase):
    """A subclass names the fixture. Its residents are attributes of the test too."""

    fixture = None
    maxDiff = None

    def setUp(self):
        folder = Path(tempfile.mkdtemp(prefix="ldb-"))
        self.addCleanup(shutil.rmtree, folder, ignore_errors=True)
        self.town = Town.thaw(DATA / self.fixture, folder)
        vars(self).update(self.town.residents)
        self.players = [one for one in self.town.residents.values()
                        if (one.home / ".ldbdata").exists()]

    def printed(self, player, option):
        [found] = [report["json"] for report in self.town.printed
                   if (report["by"], report["options"]) == (player.name, [option])]
        return found

    def assert_kept(self, released, now, where):
        if isinstance(released, dict):
            for name, value in released.items():
                self.assertIn(name, now, where)
                self.assert_kept(value, now[name], f"{where}: {name}")
        elif isinstance(released, list):
            self.assertEqual(len(now), len(released), where)
            for pair in zip(released, now):
                self.assert_kept(*pair, where)
        else:
            self.assertEqual(now, released, where)

    def assert_same_tables(self, released, now, where):
        now = {table["id"]: table for table in now}
        self.assertCountEqual(now, [table["id"] for table in released], where)
        for table in map(dict, released):
            today = now[table["id"]]
            today["status"] = today["status"].replace("; final notice", "")
            if table.get("clocks"):
                # A letter that waits, or a notice, may leave more time than was shown. Never less.
                may_gain = "outbox" in table["status"] or 0 in table["clocks"]
                for old, new in zip([table.pop("deadline"), *table.pop("clocks")],
                                    [today["deadline"], *today["clocks"]]):
                    self.assertGreater(new, old - SLACK, where)
                    self.assertTrue(may_gain or new < old + SLACK, (where, old, new))
            self.assert_kept(table, today, f"{where}: {table['opponent']}")

    def assert_same_events(self, released, now, where):
        """Until an event is over, a score may be cut at the match length or brought up to date."""
        for old, new in zip(released, now, strict=True):
            length = int(old["terms"].partition("-")[0])
            for table, today in zip(old["tables"], new["tables"], strict=True):
                cut = [min(points, length) for points in table["score"]]
                if old["state"] != "over" and (not table["winner"] or today["score"] == cut):
                    today["score"] = table["score"]
            self.assert_kept(old, new, where)

    def assert_same_ratings(self, released, now, where):
        """The order of those with the same rating was never promised."""
        by_name = [sorted(rows, key=lambda row: row["name"]) for rows in (released, now)]
        self.assert_kept(*by_name, where)

    def assert_opens_whole(self):
        checks = {"-list": self.assert_same_tables, "-event": self.assert_same_events,
                  "-ratings": self.assert_same_ratings}
        frozen_at = self.town.now
        for report in self.town.printed:
            self.town.now = frozen_at
            options = report["options"]
            now = self.town.residents[report["by"]].json(*options)
            checks.get(options[0], self.assert_kept)(report["json"], now,
                                                     f"{report['by']} {options[0]}")

    def rewrite_mailboxes(self):
        """As a mail program does that marks everything as read."""
        for player in self.players:
            player.mailbox.write_bytes(re.sub(rb"(?m)^(From ldb .*\n)", rb"\1Status: RO\n",
                                              player.mailbox.read_bytes()))

    def assert_rereading_is_silent(self):
        self.town.settle(*self.players)
        before = self.town.mail_counts()
        self.rewrite_mailboxes()
        for player in self.players:
            self.assertNotIn("says", player.told())
        self.assertEqual(self.town.mail_counts(), before)

    def assert_folder_rebuilds(self, owner):
        """On a new computer, which has only the key and the folder."""
        laptop = self.town.laptop
        laptop.configure(myname=owner.settings["myname"], myaddr=owner.address,
                         folder=f"{HOME}/folder", timeout=0)
        shutil.copy(owner.home / ".ldbkey", laptop.home)
        shutil.copytree(owner.home / "folder", laptop.home / "folder")
        laptop("-read")
        fields = ("id", "opponent", "waiting", "position", "cube", "score")
        self.assertCountEqual(*([[table[field] for field in fields] for table in tables
                                 if "proposes" not in table["status"]]
                                for tables in (laptop.tables(), self.printed(owner, "-list"))))

    def assert_reply_moves(self, host, opponent, sender, play):
        sender.reply(play)
        host("-read")
        host("-export", opponent.name, f"{opponent.name}.txt")
        self.assertIn(f"played {play}", (host.home / f"{opponent.name}.txt").read_text())

    def event(self, player=None):
        [event] = (player or self.dora).json("-event")
        return event

    def pass_days(self, days, *readers):
        for _ in range(days):
            self.town.wait(1)
            for reader in readers:
                reader("-read")


class FirstTables(Frozen):
    fixture = "release-33c7eef/tables"
    proposals_ask_for_news = False

    def test_it_opens_whole(self):
        self.assert_opens_whole()

    def test_the_notice_is_told_once_and_the_waiting_letters_go_with_their_words(self):
        held = len(self.gus.mails()), len(self.hana.mails())
        self.assertIn("Bob Tester says: Take your time", self.alice.told())
        self.assertNotIn("Take your time", self.alice.told())
        self.assertNotIn("outbox", self.alice("-list"))
        self.assertEqual((len(self.gus.mails()), len(self.hana.mails())), held)

        news = self.bob.told()
        self.assertIn("says: Süß, that roll", news)
        self.assertIn("says: Lunch on Friday?", news)
        self.assertEqual(self.bob.against(self.alice)["waiting"], "me")
        self.assertIn("A longer one?", self.carol.told())
        self.assertEqual(self.carol.against(self.alice)["match"], 7)

        self.assertIn("Mind the blot", flowed(self.ivy.mails()[-1]))
        [invitation] = self.jo.mails()
        self.assertIn("Try this, Jo", flowed(invitation))
        before = self.alice.against(self.ivy)
        self.ivy.reply(self.guests_command(self.ivy))
        self.jo.reply("accept")
        self.alice("-read")
        self.assertNotEqual(self.alice.against(self.ivy)["guest"], before["guest"])
        self.assertNotIn("accept", self.alice.against(self.jo)["guest"]["commands"])

    def guests_command(self, guest):
        return guest.plain_command(guests_view(self.alice.against(guest), guest.mails()[-1]))

    def test_guests_move_by_the_mail_that_they_hold_and_one_is_still_rolled_for(self):
        for guest in (self.gus, self.hana):
            self.assert_reply_moves(self.alice, guest, guest, self.guests_command(guest))
        self.alice.play(self.hana)
        self.assertNotIn("roll", self.alice.against(self.hana)["guest"]["commands"])

    def test_the_proposal_begins_a_table_and_the_result_is_on_record(self):
        self.alice("-game", "erin", "-do", "accept")
        self.erin("-read")
        self.erin.do("accept")
        self.alice("-read")
        self.assertEqual(self.alice.against(self.erin)["match"], 3)
        record = self.dora.json("-read", "-results")
        self.assertEqual([proposal["table"] for proposal in record["proposals"]
                          if proposal["invitee"] == self.erin.address],
                         [self.erin.table()["id"] if self.proposals_ask_for_news else None])
        [game] = record["tables"][0]["games"]
        self.assertEqual([report["winner"] for report in game["reports"]], [self.alice.address] * 2)

    def test_a_new_address_goes_in_the_version_of_the_table_in_play(self):
        self.alice("-start", "bob")
        self.alice.configure(myaddr="moved@ldb.test")
        self.alice("-newaddr")
        self.assertEqual([body.split("\n")[0] for body in packets_in(self.bob.mails()[-1])
                          if "kind addr" in body], ["version 1"])

    def test_reading_the_mail_again_mails_nobody(self):
        self.assert_rereading_is_silent()


class SecondTables(FirstTables):
    fixture = "release-76c5451/tables"
    proposals_ask_for_news = True

    def test_the_folder_gives_a_new_computer_the_tables(self):
        self.assert_folder_rebuilds(self.alice)


class Phone(Frozen):
    fixture = "release-76c5451/phone"

    def test_it_opens_whole(self):
        self.assert_opens_whole()

    def test_a_reply_to_the_mail_that_it_holds_moves_and_the_next_turn_comes(self):
        held = self.phone.mails()
        self.assert_reply_moves(self.alice, self.bob, self.phone, plays_in(held[-1])[0])
        self.bob("-read")
        self.bob.play(self.alice)
        self.alice("-read")
        self.assertIn("Bob Tester rolled", flowed(self.phone.mails()[-1]))
        self.assertGreater(len(self.phone.mails()), len(held))
        self.assert_rereading_is_silent()


class Clocks(Frozen):
    fixture = "release-76c5451/clocks"

    def claimable(self):
        return sorted(table["opponent"] for table in self.alice.json("-read", "-list")
                      if "claim" in table["commands"])

    def test_it_opens_whole(self):
        self.assert_opens_whole()

    def test_each_notice_runs_for_three_days_from_when_it_left(self):
        self.town.wait(1)
        self.assertEqual(self.claimable(), [])
        self.assertIn("final notice", self.carol.told())
        self.town.wait(1.1)
        self.assertEqual(self.claimable(), ["bob", "gus"])
        self.town.wait(1.7)
        self.assertEqual(self.claimable(), ["bob", "gus"])
        self.town.wait(0.3)
        self.assertEqual(self.claimable(), ["bob", "carol", "gus"])
        for late in ("bob", "carol", "gus"):
            self.assertIn("on time", self.alice("-game", late, "-do", "claim"))
        self.town.wait(4)
        self.assertIn("you lost on time", self.bob.told())
        self.assertEqual(self.alice.json("-read", "-score")["total"]["matches"],
                         {"won": 3, "lost": 0})

    def test_each_notice_can_be_answered(self):
        self.assert_reply_moves(self.alice, self.gus, self.gus, plays_in(self.gus.mails()[-1])[0])
        for late in (self.bob, self.carol):
            late("-read")
            late.play(self.alice)
        self.alice("-read")
        self.town.wait(3.1)
        self.assertEqual([table["waiting"] for table in self.alice.json("-read", "-list")],
                         ["me"] * 3)

    def test_the_folder_gives_a_new_computer_the_tables(self):
        self.assert_folder_rebuilds(self.alice)


def quickest_answer(mail):
    """What a guest says to end their table soon, if the mail asks anything."""
    words = " ".join(links_in(mail)).split() if mail.is_multipart() else []
    for verb, answer in (("agree", "agree"), ("resign", "resign backgammon"), ("roll", "roll")):
        if verb in words:
            return answer
    return plays_in(mail)[0] if words and plays_in(mail) else None


class Cup(Frozen):
    fixture = "release-76c5451/cup"

    def test_it_opens_whole(self):
        self.assert_opens_whole()

    def test_the_guest_who_ignores_the_notice_loses_on_time(self):
        self.pass_days(1, self.dora)
        self.assertEqual([table["decision"] for table in self.event()["tables"]], [None, None])
        self.pass_days(2, self.dora)
        first, second = self.event()["tables"][:2]
        self.assertEqual((first["winner"], first["decision"], first["score"], second["decision"]),
                         ("Gus Tester", "time", [1, 0], None))

    def go_round(self, seen):
        """Everyone answers what is new. Returns whether any mail was sent."""
        before = self.town.mail_counts()
        for guest in seen:
            mails = guest.mails()
            latest = {mail["Subject"]: mail for mail in mails[seen[guest]:]}
            seen[guest] = len(mails)
            for mail in latest.values():
                if answer := quickest_answer(mail):
                    guest.reply(answer, mail)
        self.dora("-read")
        for member in (self.alice, self.bob):
            for table in member.json("-read", "-list"):
                if table["waiting"] == "me":
                    member("-game", table["id"], "-do",
                           "resign backgammon" if "resign" in table["commands"]
                           else member.plain_command(table))
        return self.town.mail_counts() != before

    def test_it_waits_for_the_holiday_and_runs_to_its_winner(self):
        seen = {guest: len(guest.mails()) for guest in (self.gus, self.hana, self.ivy)}
        for guest in (self.hana, self.ivy):
            guest.reply(plays_in(guest.mails()[-1])[0])
        while self.go_round(seen):
            pass
        self.assertEqual([table["decision"] for table in self.event()["tables"][:2]],
                         ["played"] * 2)
        self.assertEqual(self.bob.tables(), [])
        self.town.wait(9)
        for _ in range(100):
            if not self.go_round(seen):
                if self.event()["state"] == "over":
                    break
                self.town.wait(0.5)
        event = self.event()
        self.assertEqual([table["decision"] for table in event["tables"]], ["played"] * 10)
        for member in (self.alice, self.bob):
            self.assertEqual(self.event(member)["standings"], event["standings"])
        self.assertIn(f"won by {event['winner']}", flowed(self.gus.mails()[-1]))

    def test_a_member_gets_no_new_table_until_they_have_upgraded(self):
        self.town.wait(9)
        self.assertIn("Bob Tester has been asked to upgrade", self.dora.told())
        self.assertIn("please upgrade ldb", " ".join(map(flowed, self.bob.mails())))
        self.town.settle(self.dora, self.alice)
        self.assertEqual(self.event()["not_upgraded"], ["Bob Tester"])
        self.assertIn("no new table: Bob Tester", self.dora("-event", self.event()["name"]))
        for _ in range(12):
            self.town.wait(5)
            self.town.settle(self.dora, self.alice)
        bobs = [table for table in self.event()["tables"] if "Bob Tester" in table["players"]]
        self.assertEqual([table for table in bobs if table["decision"]], [])
        self.assertNotIn("new table. Run ldb", " ".join(map(flowed, self.bob.mails())))

        self.town.settle(self.dora, self.alice, self.bob)
        self.assertEqual(self.event()["not_upgraded"], [])
        self.assertNotEqual(self.bob.tables(), [])

    def test_the_folder_gives_a_members_new_computer_the_table(self):
        self.assert_folder_rebuilds(self.alice)


class Ladder(Frozen):
    fixture = "release-76c5451/ladder"

    def test_it_opens_whole(self):
        self.assert_opens_whole()

    def test_reading_the_mail_again_repeats_no_challenge(self):
        held = len(self.gus.mails())
        self.rewrite_mailboxes()
        self.assertNotIn("7946", self.dora.told())
        self.assert_rereading_is_silent()
        self.assertEqual((len(self.event()["tables"]), len(self.gus.mails())), (2, held))
        self.assertFalse([mail for mail in self.hana.mails() if "already" in text_of(mail)])

    def test_a_new_challenge_begins_a_table(self):
        self.gus.reply("challenge Hana")
        self.dora("-read")
        self.assertEqual(self.event()["tables"][-1]["players"], ["Gus Tester", "Hana Tester"])

    def test_the_member_answers_the_notice_and_plays_on(self):
        self.bob("-read")
        self.bob.play(self.hana)
        self.pass_days(4, self.dora, self.bob)
        self.assertIsNone(self.event()["tables"][1]["decision"])
        self.assertTrue(quickest_answer(self.hana.mails()[-1]))

    def test_the_member_cannot_lose_on_time_before_they_have_upgraded(self):
        self.pass_days(20, self.dora)
        self.assertIsNone(self.event()["tables"][1]["decision"])
        reminders = [mail for mail in self.bob.mails() if "please upgrade" in flowed(mail)]
        self.assertEqual(len(reminders), 3)
        self.town.settle(self.bob, self.dora)
        self.pass_days(2, self.dora)
        self.bob.play(self.hana)
        self.pass_days(4, self.dora, self.bob)
        self.assertIsNone(self.event()["tables"][1]["decision"])

    def test_a_member_who_upgrades_first_plays_on_and_says_so_once(self):
        before = len(self.dora.mails())
        self.pass_days(2, self.bob)
        self.assertEqual(len(self.dora.mails()), before + 1)
        self.bob.play(self.hana)
        self.dora("-read")
        self.assertNotIn("Bob Tester", self.event()["not_upgraded"])
        self.assertTrue(quickest_answer(self.hana.mails()[-1]))

    def test_a_director_restored_to_before_the_pairing_begins_no_second_table(self):
        table = self.bob.against(self.hana)["id"]
        with sqlite3.connect(self.dora.home / ".ldbdata") as database:
            database.execute("DELETE FROM marks WHERE mark GLOB 'bulletin *'")
            database.execute("DELETE FROM packets WHERE instr(bytes, CAST(? AS BLOB))",
                             ("kind bulletin",))
            for name, column in (("tables", "id"), ("summaries", "id"), ("pairings", "table_id"),
                                 ("packets", "table_id"), ("outbox", "table_id")):
                database.execute(f"DELETE FROM {name} WHERE {column} = ?", (table,))
        self.town.settle(self.dora, self.bob)
        self.bob.play(self.hana)
        self.pass_days(4, self.dora, self.bob)
        self.assertEqual([(row["id"], row["decision"]) for row in self.event()["tables"]
                          if "Bob Tester" in row["players"]], [(table, None)])

    def test_the_member_who_ignores_the_notice_loses_on_time(self):
        self.pass_days(1, self.dora, self.bob)
        self.assertIsNone(self.event()["tables"][1]["decision"])
        for _ in range(20):
            self.pass_days(1, self.dora, self.bob)
            if (table := self.event()["tables"][1])["decision"]:
                break
        self.assertEqual((table["winner"], table["decision"]), ("Hana Tester", "time"))


class WonByAGammon(Frozen):
    fixture = "release-76c5451/gammon"
    places = ["Gus Tester", "Bob Tester", "Alice Tester"]

    def test_the_places_stay_as_they_were_announced(self):
        self.assert_opens_whole()
        held = len(self.gus.mails())
        self.assert_rereading_is_silent()
        self.assert_opens_whole()
        self.assertEqual(len(self.gus.mails()), held)
        for player in (self.dora, self.alice, self.bob):
            self.assertEqual([row["name"] for row in self.event(player)["standings"]], self.places)


class WonByAWithdrawal(WonByAGammon):
    fixture = "release-76c5451/withdrawal"
    places = ["Bob Tester", "Gus Tester", "Alice Tester", "Hana Tester"]
