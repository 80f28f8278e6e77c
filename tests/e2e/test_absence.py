"""A cup through the real mail servers, whose director is off for two weeks. Dora directs."""

import json

from hosted import use_servers
from mail_stack import MailStack
from test_clocks import DAY, Timed
from test_events import ASIDES, Hosting
from test_guest import reply_to, text_of

GUESTS = ("gus", "hana")


class Absence(Timed, Hosting):
    # A guest who only asks to be asked has not moved, and is rightly late two weeks on.
    asides = (*ASIDES, "ask me")

    def setUp(self):
        super().setUp()
        self.dora.environment = {**self.alice.environment, "HOME": str(self.dora.home)}
        self.stack = self.enterContext(MailStack(["alice", "bob", "dora", "friend", *GUESTS]))
        for player in (self.alice, self.bob, self.dora):
            use_servers(self.stack, player)
        self.answered = {}

    def wait(self, days):
        super().wait(days)
        self.dora.environment["FAKETIME"] = self.alice.environment["FAKETIME"]
        self.stack.clock_ahead = self.days * DAY

    def let_players_play(self):
        for player in (self.alice, self.bob):
            self.sit(player)
        for guest in GUESTS:
            self.answer_new_mail(guest, self.answered)

    def test_nobody_loses_on_time_or_by_a_friends_unsubscribe(self):
        self.create(b"alice@ldb.test\nbob@ldb.test\nGus <gus@ldb.test>\nHana <hana@ldb.test>\n",
                    "-clock", "10+1", "-match", 3, kind="knockout")
        self.let_players_play()
        self.dora("-read", "-event", "spring", "-do", "start")
        for _ in range(3):
            self.let_players_play()
            self.dora("-read")
        self.assertEqual(self.event()["state"], "playing")
        self.stack.submit("friend", reply_to(self.mails_of("gus")[-1], "Unsubscribe",
                                             From="friend@ldb.test", To=self.dora.address))
        for _ in range(7):
            self.let_players_play()
            self.wait(2)
        self.assertIn("friend@ldb.test, who is not known", self.dora("-read"))
        self.assertTrue(any("Was that reply yours?" in text_of(mail)
                            for mail in self.mails_of("gus")))
        for player in (self.alice, self.bob):
            for table in json.loads(player("-read", "-list", "-json")):
                if table["clocks"]:
                    self.assertGreater(table["clocks"][0], 9 * DAY)
        for _ in range(1000):
            self.let_players_play()
            self.dora("-read")
            if self.event()["state"] == "over":
                break
        self.assertEqual([table["decision"] for table in self.event()["tables"]], ["played"] * 3)
        for name in ("alice", "bob", *GUESTS):
            for mail in self.mails_of(name):
                # The invitation explains the clock.
                self.assertNotRegex(text_of(mail).lower(), r"(?<!you get a )final notice")
