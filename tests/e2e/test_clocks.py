"""Two real processes, for which faketime makes days pass."""

import email.utils
import glob
import json
import shutil
import time

from harness import Case, Screen, wait_until
from skips import skip
from test_guest import guests_view, reply_to, text_of

DAY = 86400


class Timed(Case):
    def setUp(self):
        libraries = glob.glob("/usr/lib/*/faketime/libfaketimeMT.so.1")
        if not libraries:
            skip("faketime is not installed")
        super().setUp()
        self.days = 0
        for player in (self.alice, self.bob):
            player.environment |= {"LD_PRELOAD": libraries[0], "FAKETIME": "+0",
                                   "DONT_FAKE_MONOTONIC": "1", "NO_FAKE_STAT": "1"}

    def wait(self, days):
        self.days += days
        for player in (self.alice, self.bob):
            player.environment["FAKETIME"] = f"+{int(self.days * DAY)}"

    def reach_bobs_turn(self, *options):
        """Returns his days in hand."""
        self.begin("-match", 5, *options)
        if self.mover() is self.alice:
            self.take_turns(1)
        self.mover()
        clocks = self.bob.table()["clocks"]
        return clocks and round(clocks[0] / DAY)

    def matches(self, player):
        return json.loads(player("-score", "-json"))["total"]["matches"]

    def claim(self, days):
        self.wait(days + 0.1)
        self.assertIn("a final notice goes out", self.alice("-read"))
        self.wait(2.9)
        self.assertEqual(self.alice.table()["commands"], ["resend"])
        self.wait(0.2)
        self.assertEqual(self.alice.table()["commands"], ["resend", "claim"])
        self.assertIn("on time", self.alice.do("claim"))


class Clocks(Timed):
    def test_a_win_on_time_after_a_notice(self):
        days = self.reach_bobs_turn("-clock", "10+1")
        table = self.alice.table()
        self.assertAlmostEqual(table["deadline"] - table["since"], days * DAY, delta=60)
        self.assertAlmostEqual(table["since"], time.time(), delta=600)
        self.claim(days)
        self.assertIn("Final notice", self.bob.mails()[-2].get_content())
        self.wait(4)
        self.assertIn("you lost on time", self.bob("-read"))
        self.assertEqual(self.matches(self.alice), {"won": 1, "lost": 0})
        self.assertEqual(self.matches(self.bob), {"won": 0, "lost": 1})
        self.assertEqual([self.bob.table()[name] for name in ("deadline", "clocks")], [None, None])
        self.bob("-export", "alice", "out.txt")
        self.assertIn("on time", (self.bob.home / "out.txt").read_text())

    def test_a_late_answer_saves_the_table(self):
        self.claim(self.reach_bobs_turn("-clock", "10+1"))
        self.wait(2)
        self.assertIn("a move within 1 day undoes that", self.bob("-read"))
        while (table := self.bob.table())["waiting"] == "me":
            self.bob.do(self.bob.plain_command(table))
        self.assertIn("your claim is undone", self.alice("-read"))
        # If he had to ask for his dice, they have now gone, and his clock runs again.
        table = self.alice.table()
        self.assertAlmostEqual(table["clocks"][1], DAY, delta=0 if table["waiting"] == "me" else 60)
        self.assertEqual(self.matches(self.alice), {"won": 0, "lost": 0})
        self.finish()

    def test_a_holiday_is_safe(self):
        days = self.reach_bobs_turn("-clock", "3+12h")
        self.assertIn("your clock stops for 20 days", self.bob("-away", 20))
        for _ in range(4):
            self.wait(5)
            self.alice("-read")
            self.assertEqual(self.alice.table()["commands"], ["resend"])
        self.assertAlmostEqual(self.alice.table()["clocks"][1] / DAY, days, delta=0.6)
        self.assertFalse(any("Final" in mail.get_content() for mail in self.bob.mails()))
        self.assertIn("stops for 10 days, since", self.bob("-away", 15))

    def test_a_silent_table_is_abandoned_with_no_loss(self):
        self.reach_bobs_turn()
        self.wait(59)
        self.assertIn("[waited 59d]", self.alice("-list"))
        self.assertIn("you can abandon in 1 day", self.alice.refusal("-game", "bob", "-do", "ab"))
        self.wait(1.1)
        self.alice.do("abandon")
        self.bob("-read")
        for player in (self.alice, self.bob):
            self.assertEqual(player.table()["status"], "abandoned")
            self.assertEqual(self.matches(player), {"won": 0, "lost": 0})

    def test_the_daemon_warns_its_player_and_the_screen_shows_the_time(self):
        days = self.reach_bobs_turn("-clock", "10+1")
        self.wait(days - 0.5)
        self.bob.configure(notifycmd="echo $LDB_OPPONENT > warned")
        self.daemon(self.bob)
        wait_until((self.bob.home / "warned").exists)
        self.assertIn("your time runs out in 12 hours", self.bob.log())
        self.alice.environment.pop("LD_PRELOAD")
        Screen(self, self.alice, "-play").expect(f"/ {days}d")

    def test_two_computers_send_one_notice(self):
        self.alice.configure(folder=self.folder / "folder")
        days = self.reach_bobs_turn("-clock", "10+1")
        laptop = self.player("laptop")
        for name in (".ldbrc", ".ldbkey"):
            shutil.copy(self.alice.home / name, laptop.home)
        self.wait(days + 1)
        laptop.environment = self.alice.environment | {"HOME": str(laptop.home)}
        self.alice("-read")
        laptop("-read")
        self.assertEqual(sum("Final notice" in m.get_content() for m in self.bob.mails()), 1)

    def test_the_nearest_deadline_comes_first(self):
        for clock in ("none", "9", "2", "5"):
            self.alice("-start", self.bob.address, "-clock", clock)
        self.bob("-read")
        for table in self.bob.tables():
            self.bob("-game", table["id"], "-do", "accept")
        self.assertEqual([table["clocks"] and table["clocks"][0] // DAY
                          for table in self.bob.tables()], [2, 5, 9, None])

    def test_a_bad_duration_names_its_cause_and_changes_nothing(self):
        self.reach_bobs_turn("-clock", "10+1")
        sent = len(self.bob.mails())
        for arguments, cause, status in [
                (("-start", "bob", "-clock", "10+x"), "for the time gained a turn", 2),
                (("-away", "31"), "use from 0 to 30 days", 2),
                (("-game", "bob", "-do", "extend soon"), "whole number of days", 1),
                (("-start", "computer", "-clock", "1"), "between people", 1),
                (("-start", "bob", "-beavers", "-match", 3), "outside a match", 1)]:
            self.assertIn(cause, self.alice.refusal(*arguments, status=status))
        self.assertEqual((len(self.alice.tables()), len(self.bob.mails())), (1, sent))

    def test_the_settings_give_a_clock_and_the_crawford_rule(self):
        self.assertIn("no Crawford rule", self.alice("-start", self.bob.address, "-match", 3))
        self.alice.configure(crawford="yes", clock="7+1  # a week")
        self.assertRegex(self.alice("-start", "bob", "-match", 3),
                         r"Crawford rule, 7 days each plus 1 day a turn.\n$")
        self.assertNotIn("each", self.alice("-start", "computer"))


class Guests(Timed):
    def answer(self, words):
        date = email.utils.formatdate(time.time() + self.days * DAY)
        with open(self.alice.mailbox, "ab") as mailbox:
            reply = reply_to(self.bob.mails()[-1], words, Date=date)
            mailbox.write(b"From ldb Thu Jan  1 00:00:00 2026\n" + reply.as_bytes() + b"\n")

    def move(self):
        self.answer(self.bob.plain_command(guests_view(self.alice.table(), self.bob.mails()[-1])))

    def reach_guests_turn(self, *options):
        self.alice("-start", self.bob.address, "-guest", *options)
        self.answer("accept")
        self.alice("-read")
        while (table := self.alice.table())["waiting"] == "me":
            self.alice.do(self.alice.plain_command(table))
        self.answer("autoroll on")
        self.alice("-read")

    def test_a_guest_is_timed_by_their_reply_and_can_go_away(self):
        self.reach_guests_turn("-clock", "5+1")
        self.assertIn("Time left: you 5 days", " ".join(text_of(self.bob.mails()[-1]).split()))
        self.wait(1)
        self.answer("Away 10")
        self.assertIn("they are away for 10 days", self.alice("-read"))
        self.wait(12)
        self.move()
        self.wait(3)
        self.alice("-read")
        self.assertAlmostEqual(self.alice.table()["clocks"][1] / DAY, 5 - 3 + 1, delta=0.01)

    def test_a_guest_gets_a_notice_and_can_undo_a_claim_for_three_days(self):
        for days, status in ((2, "your turn"), (4, "you won on time")):
            self.reach_guests_turn("-clock", "5")
            self.claim(5)
            self.assertIn("Final notice", text_of(self.bob.mails()[-2]).splitlines()[0])
            self.wait(days)
            self.move()
            self.alice("-read")
            self.assertIn(status, [table["status"] for table in self.alice.tables()])
            if days == 2:
                self.alice.do("leave")
                self.wait(0.01)

    def test_a_word_from_a_guest_breaks_the_silence(self):
        self.reach_guests_turn()
        self.wait(50)
        self.answer("In hospital; I will move next week")
        self.alice("-read")
        self.wait(11)
        self.assertEqual(self.alice.table()["commands"], ["resend"])

    def test_a_guest_beavers_at_nackgammon_by_the_whole_word(self):
        self.reach_guests_turn("-beavers", "-nackgammon")
        self.assertIn("194 pips", " ".join(text_of(self.bob.mails()[0]).split()))
        self.move()
        self.alice("-read")
        self.alice.do("double")
        for words, status in (("Be", "you doubled to 2"), ("Beaver", "beavers to 4")):
            self.answer(words)
            self.alice("-read")
            self.assertEqual(self.alice.table()["status"], status)
        self.assertIn("to play", self.alice.do("take"))
        self.assertEqual(self.alice.table()["cube"], 4)
