"""A club through a season: its members, its folder, and a director who loses a disk."""

import json
import re
import shutil
from collections import Counter

from harness import Screen
from hosted import add_to_maildir, use_servers
from mail_stack import MailStack
from test_events import Club, Hosting
from test_guest import reply_to, text_of

GUESTS = ("gus", "hana", "ivy")
# What a guest would read if the director's trouble had reached them.
SIGNS_OF_TROUBLE = ("has lost", "reminder", "Final notice", "not understood", "cannot be done")
MAILS_BETWEEN_RESTATEMENTS = 2000


class Season(Hosting):
    def setUp(self):
        super().setUp()
        self.stack = self.enterContext(MailStack(["alice", "bob", "dora", *GUESTS]))
        for player in (self.alice, self.bob, self.dora):
            use_servers(self.stack, player)
        self.answered = {}

    def go_round(self, *computers):
        for player in (self.alice, self.bob):
            self.sit(player)
        for guest in GUESTS:
            self.answer_new_mail(guest, self.answered)
        for computer in computers or [self.dora]:
            # A slow machine shows its progress there.
            warnings = re.sub(r"Reading mail: \d+%\n", "", computer.run("-read").stderr)
            self.assertEqual(warnings, "")

    def command(self, words):
        return self.dora("-event", "spring", "-do", words)

    def begin_league(self, entrants, *options):
        said = self.create(entrants, "-clock", "10+1", *options)
        self.go_round()
        self.command("start")
        return said

    def new_computer(self, name):
        computer = self.player(name)
        for file in (".ldbrc", ".ldbkey", "password"):
            shutil.copy(self.dora.home / file, computer.home)
        computer.settings = dict(self.dora.settings)
        return computer

    def table_of(self, *names):
        [table] = [table for table in self.event()["tables"] if set(table["players"]) == set(names)]
        return table

    def finish_at(self, *computers):
        for _ in range(1000):
            if self.event()["state"] == "over":
                return
            self.go_round(*computers)
        self.fail("the league does not end")

    def assert_no_guest_noticed(self):
        for guest in GUESTS:
            mails = self.mails_of(guest)
            turns = Counter(text_of(mail) for mail in mails if "Backgammon" in mail["Subject"])
            self.assertEqual([text for text, count in turns.items() if count > 1], [])
            self.assertEqual(len({mail["Message-ID"] for mail in mails}), len(mails))
            for mail in mails:
                for sign in SIGNS_OF_TROUBLE:
                    self.assertNotIn(sign, text_of(mail))

    def test_a_league_is_corrected_loses_its_disk_and_is_finished_from_a_second_computer(self):
        said = self.begin_league(
            b"alice@ldb.test\nbob@ldb.test\nGus <gus@ldb.test>\nHana <hana@ldb.test>\n")
        self.assertIn("folder", said.stdout + said.stderr)
        self.command("add Ivy <ivy@ldb.test>")
        self.go_round()
        self.assertEqual(sum("Ivy" in table["players"] for table in self.event()["tables"]), 4)

        self.command("record alice beat bob 1-0")
        self.command(f"award {self.table_of('Gus', 'Hana')['id']} gus")
        self.command(f"record {self.table_of('Gus', 'Hana')['id']} hana 1-0")
        self.go_round()
        before = (self.event()["standings"], self.dora("-members", "-json"))
        self.assertIn(None, [table["decision"] for table in self.event()["tables"]])

        laptop = self.new_computer("laptop")
        shutil.rmtree(self.dora.home)
        self.dora = laptop
        mails = len(self.stack.sent)
        laptop("-read")
        self.assertEqual((self.event()["standings"], laptop("-members", "-json")), before)
        self.assertEqual(len(self.stack.sent), mails)

        self.finish_at(laptop)
        event = self.event()
        self.assertEqual([table["decision"] for table in event["tables"]], ["played"] * 10)
        self.assertEqual(self.table_of("Gus", "Hana")["winner"], "Hana")
        self.assertEqual(self.table_of("Alice Tester", "Bob Tester")["winner"], "Alice Tester")
        for player in (self.alice, self.bob):
            player("-read")
            self.assertEqual(self.event(player)["standings"], event["standings"])
        for guest in GUESTS:
            self.assertIn(f"won by {event['winner']}", "".join(map(text_of, self.mails_of(guest))))
        self.assert_no_guest_noticed()

    def test_a_deputy_directs_at_the_same_time(self):
        self.begin_league(b"alice@ldb.test\nGus <gus@ldb.test>\nHana <hana@ldb.test>\n")
        deputy = self.new_computer("deputy")
        for _ in range(1000):
            if self.event()["state"] == "over":
                break
            self.sit(self.alice)
            for guest in GUESTS:
                self.answer_new_mail(guest, self.answered)
            for process in [computer.start("-read") for computer in (self.dora, deputy)]:
                self.assertEqual(process.wait(), 0, self.dora.log() + deputy.log())
        deputy("-read")
        self.assertEqual(self.event(deputy), self.event())
        self.assertEqual([table["decision"] for table in self.event()["tables"]], ["played"] * 3)
        self.assert_no_guest_noticed()

    def test_replies_leave_the_inbox_only_with_the_setting_and_never_with_a_question(self):
        self.begin_league(b"Gus <gus@ldb.test>\nHana <hana@ldb.test>\n", "-match", 7)
        self.go_round()
        self.assertEqual(len(self.stack.messages("dora")), 3)
        self.assertTrue(self.stack.messages("dora", "ldb"))

        self.dora.configure(folder="ldb")
        left = len(self.stack.messages("dora"))
        question = reply_to(self.mails_of("gus")[0], "When is the club dinner?",
                            From="gus@ldb.test", To=self.dora.address)
        self.stack.submit("gus", question)
        for _ in range(3):
            self.go_round()
        [(_, raw)] = self.stack.messages("dora")[left:]
        self.assertIn(b"club dinner", raw)

    def test_rebuilding_needs_none_of_the_oldest_copies(self):
        """Yahoo shows only the latest 10,000 messages of a folder."""
        self.begin_league(b"alice@ldb.test\nGus <gus@ldb.test>\nHana <hana@ldb.test>\n")
        self.command("record gus beat hana 1-0")
        self.go_round()
        _, copy = self.stack.messages("dora", "ldb")[-1]
        add_to_maildir(self.stack.maildir("dora") / ".ldb", [copy] * MAILS_BETWEEN_RESTATEMENTS)
        hidden = len(self.stack.messages("dora", "ldb"))
        for _ in range(2):
            self.dora("-read")
        with self.stack.imap("dora") as session:
            for mailbox, messages in (("ldb", f"1:{hidden}"), ("INBOX", "1:*")):
                session.select(mailbox)
                session.store(messages, "+FLAGS", "\\Deleted")
                session.expunge()
        standings = self.event()["standings"]
        self.dora = self.new_computer("laptop")
        self.dora("-read")
        self.assertEqual(self.event()["standings"], standings)
        self.finish_at(self.dora)
        self.assert_no_guest_noticed()


class Members(Club):
    def setUp(self):
        super().setUp()
        self.create(b"alice@ldb.test\nbob@ldb.test\n", "-match", 5)
        for player in (self.alice, self.bob):
            self.sit(player)
        self.dora("-read", "-event", "spring", "-do", "start")

    def members(self):
        return {row["name"]: row for row in json.loads(self.dora("-members", "-json"))}

    def test_at_a_terminal_the_entrants_are_shown_and_nothing_is_sent_without_a_yes(self):
        (self.dora.home / "new").write_text("Bob Tester <bobby@ldb.test>\nalice@ldb.test\n")
        for answer, events in (("", 1), ("y", 2)):
            screen = Screen(self, self.dora, "-event", "Autumn", "-format", "ladder",
                            "-entrants", "new")
            screen.expect("Invite them to Autumn?")
            for shown in ("bobby@ldb.test", "a member", "merge"):
                self.assertIn(shown, screen.text())
            screen.type(answer)
            screen.press("Enter")
            screen.expect("nothing was sent" if events == 1 else "Inviting 2 players")
            self.assertEqual(len(json.loads(self.dora("-event", "-json"))), events)
            self.assertEqual((self.dora.post / "bobby@ldb.test").exists(), events == 2)

    def test_an_event_invites_the_players_of_an_earlier_one(self):
        self.dora("-event", "Autumn", "-format", "knockout", "-entrants", "spring")
        for player in (self.alice, self.bob):
            player("-read", "-event", "autumn", "-do", "accept")
        self.dora("-read")
        self.assertEqual({name: (row["address"], row["events"])
                          for name, row in self.members().items()},
                         {"Alice Tester": ("alice@ldb.test", ["Autumn", "Spring Cup"]),
                          "Bob Tester": ("bob@ldb.test", ["Autumn", "Spring Cup"])})

    def test_a_new_name_reaches_the_pages_and_a_forgotten_one_leaves_every_file(self):
        self.dora("-event", "spring", "-do", "record bob beat alice 5-3")
        self.dora("-event", "spring", "-publish", "pages")
        self.dora("-member", "alice", "-do", "rename Alicia Quill")
        self.assertIn("Alicia Quill", (self.dora.home / "pages/index.html").read_text())
        self.assertIn("cannot reach", self.dora("-member", "bob", "-do", "forget"))
        self.assertEqual(list(self.members()), ["Alicia Quill"])
        self.assertEqual(self.event()["winner"], "Former member")
        for name in ("entrants", ".oldldbdata"):
            (self.dora.home / name).unlink()
        for path in self.dora.home.rglob("*"):
            for trace in (b"Bob Tester", b"bob@ldb.test") if path.is_file() else ():
                self.assertFalse(trace in path.read_bytes(), (path, trace))

    def test_the_screen_follows_the_mail_and_opens_a_board(self):
        screen = Screen(self, self.dora, "-event", "spring")
        screen.type("t")
        screen.expect("In play, the slowest first")
        screen.press("Enter")
        screen.expect("No move at that table is known here")
        self.dora("-event", "spring", "-do", "record bob beat alice 5-3")
        screen.expect("Won by Bob Tester")
        self.dora("-event", "spring", "-do", f"void {self.event()['tables'][0]['id']}")
        # Members report each game's end.
        for _ in range(40):
            for player in (self.alice, self.bob):
                for table in json.loads(player("-read", "-list", "-json")):
                    if table["waiting"] == "me":
                        resigns = "resign" in table["commands"] and table["dice"]
                        player("-game", table["id"], "-do",
                               "resign" if resigns else player.plain_command(table))
            self.dora("-read")
            if sum(self.event()["tables"][0]["score"] or []) > 0:
                break
        screen.expect("In play, the slowest first")
        screen.press("Enter")
        screen.expect("Alice Tester and Bob Tester", "Bob Tester and Alice Tester")
        screen.type("q")
        screen.expect("Enter: the board")
        screen.quit()
