"""Playing by mail and against the computer, through the script interface."""

import fcntl
import json
import mailbox
import re
import shutil
import sqlite3

from harness import SOURCE, Case

OPENING = "4HPwATDgc/ABMA"


class Matches(Case):
    def test_two_homes_finish_a_crawford_match_and_agree_on_every_board(self):
        self.begin("-match", 3, "-crawford")
        leader = self.concede("gammon")
        crawford_turns = 0
        while mover := self.mover():
            shown = self.assert_agreed()
            table = mover.table()
            if shown["crawford_game"]:
                self.assertNotIn("double", table["commands"])
                crawford_turns += 1
            # The trailer wins the Crawford game, so that the cube comes back.
            resigns = shown["crawford_game"] and mover is leader and "resign" in table["commands"]
            mover.do("resign" if resigns else mover.choose(table, self.chance))
        self.assertGreater(crawford_turns, 0)
        self.assertGreaterEqual(max(self.assert_agreed()["score"]), 3)
        self.assertEqual(self.bob.table()["commands"], [])

    def test_a_turn_with_no_cube_is_one_readable_mail(self):
        self.begin("-match", 1)
        mover, waiter = self.mover(), self.waiter()
        before = len(waiter.mails())
        mover.do(mover.plain_command(mover.table()), "-say", "Your go, Zoë \x1b[2J")
        self.assertEqual(len(waiter.mails()), before + 1)
        text = waiter.mails()[-1].get_content()
        for part in (f"{mover.name.title()} Tester rolled", "Your go, Zoë", "13 14 15", "Run ldb"):
            self.assertIn(part, text)
        shown = waiter("-read") + waiter("-show", mover.name)
        self.assertIn("Your go, Zoë", shown)
        self.assertNotIn("\x1b", shown)

    def test_the_invitee_may_insist_on_strict_dice(self):
        self.alice("-start", self.bob.address)
        self.mover().do("accept", "-strict")
        self.take_turns(1)
        mover = self.mover()
        mover.do("roll")
        self.assertEqual((mover.table()["waiting"], mover.table()["dice"]), ("opponent", []))
        self.assertIs(self.mover(), mover)
        self.assertEqual(len(mover.table()["dice"]), 2)

    def test_a_roll_cannot_be_taken_back_and_a_refusal_changes_nothing(self):
        self.begin(turns=1)
        mover = self.mover()
        game = ["-game", mover.table()["id"][:4], "-do"]
        self.assertIn("roll first", mover.refusal(*game, "13/8"))
        mover.do("ROL")
        self.assertIs(self.mover(), mover)
        before = mover.table()
        for command, reason in [("double", "before you roll"), ("move", "still to play"),
                                ("re", "resign, refuse or resend"), ("24/1", "does not fit")]:
            self.assertIn(reason, mover.refusal(*game, command))
        self.assertIn("not your turn", self.waiter().refusal(*game, "roll"))
        self.assertEqual(mover.table(), before)

    def test_the_rule_options_reach_the_invitee(self):
        self.alice("-permanent", "--jacoby", "-start", self.bob.address, "-european",
                   "-color", "xo")
        self.assertIn("permanent game, Jacoby rule, European scoring", self.bob("-read"))
        self.take_turns(2)
        self.assertIn("You are o", self.bob("-show", "alice"))
        winner = self.concede("backgammon")
        self.assertEqual(winner.table()["score"], [1, 0])
        self.mover().do("last")
        self.concede()
        self.assertEqual(winner.table()["waiting"], "nobody")

    def test_declining_closes_both_sides(self):
        self.alice("-start", self.bob.address)
        self.mover().do("decline")
        self.assertIsNone(self.mover())
        self.assertIn("declined", self.alice("-list"))

    def test_autoroll_off_waits_for_roll_and_autodouble_is_a_term(self):
        self.alice.configure(autoroll="no", autodouble=2)
        self.bob.configure(autoroll="no")
        self.begin("-match", 1)
        mover = self.mover()
        self.assertEqual((mover.table()["commands"], mover.table()["dice"]),
                         (["roll", "resign"], []))
        mover.configure(autoroll="yes")
        self.assertEqual(mover.table()["commands"], ["move", "resign"])
        self.assertIn("up to 2 autodoubles", self.alice("-start", "carol@ldb.test"))

    def test_the_score_counts_both_ways(self):
        self.begin("-match", 2)
        winner = self.concede("gammon")
        loser = self.alice if winner is self.bob else self.bob
        row = json.loads(winner("-score", "-json"))["opponents"][0]
        self.assertEqual((row["opponent"], row["points"], row["gammons"]["won"],
                          row["matches"]["won"]), (loser.name, {"won": 2, "lost": 0}, 1, 1))
        self.assertEqual(loser("-score").splitlines()[-1].split(),
                         ["Total", "0-2", "0-1", "0-1", "0-0", "0-1"])


class Mailboxes(Case):
    def invitation(self):
        self.alice("-start", self.bob.address)
        return self.bob.mails()[-1]

    def test_every_kind_of_mailfile_is_read(self):
        home = self.bob.home
        mailbox.Maildir(home / "Maildir").add(self.invitation())
        (home / "saved.1").write_bytes(self.invitation().as_bytes())
        (home / "bare").write_text(self.invitation().get_content(), encoding="utf-16")
        (home / "named").write_bytes(self.invitation().as_bytes())
        self.bob.configure(mailfile="Maildir\nmailfile=saved.*\nmailfile=~/bare")
        self.bob("named")
        self.assertEqual(len(self.bob.tables()), 4)
        self.assertEqual(self.bob.run("-read").stdout, "")
        self.assertIn("No such file", self.bob.refusal("-read", "missing"))

    def test_delmail_deletes_only_relative_files_that_hold_nothing_else(self):
        home = self.bob.home
        (home / "in.1").write_bytes(self.invitation().as_bytes())
        (home / "absolute").write_bytes(self.invitation().as_bytes())
        mixed = mailbox.mbox(home / "in.2")
        mixed.add(self.invitation())
        mixed.add("Subject: lunch\n\nAt one?\n")
        mixed.close()
        self.bob.configure(delmail="yes", mailfile=f"in.*\nmailfile={home}/absolute")
        self.bob("-read")
        self.assertEqual(len(self.bob.tables()), 3)
        self.assertEqual([(home / name).exists() for name in ("in.1", "in.2", "absolute")],
                         [False, True, True])

    def test_a_damaged_packet_is_reported_once_with_its_sender(self):
        self.invitation()
        text = self.bob.mailbox.read_text()
        self.bob.mailbox.write_text(re.sub("BEGIN\n....", "BEGIN\nAAAA", text))
        self.assertRegex(self.bob.run("-read").stderr, "alice@ldb.test.*damaged")
        self.assertEqual(self.bob.run("-read", self.bob.mailbox).stderr, "")
        self.assertEqual(self.bob.tables(), [])

    def test_damage_in_a_growing_file_of_bare_bodies_is_reported_once(self):
        saved = self.bob.home / "ldb.rcv"
        self.bob.configure(mailfile="ldb.rcv")
        saved.write_text(re.sub("BEGIN\n....", "BEGIN\nAAAA", self.invitation().get_content()))
        self.assertIn("damaged", self.bob.run("-read").stderr)
        saved.write_text(saved.read_text() + self.invitation().get_content())
        self.assertEqual((self.bob.run("-read").stderr, len(self.bob.tables())), ("", 1))

    def test_a_bounce_is_reported(self):
        self.alice.mailbox.write_text(
            "From MAILER-DAEMON Thu Jan  1 00:00:00 2026\n"
            "From: MAILER-DAEMON@ldb.test\nSubject: Undelivered Mail Returned to Sender\n\n"
            "550 5.1.1 user unknown\n\n" + self.invitation().as_string())
        self.assertRegex(self.alice.run("-read").stderr, "with bob bounced")

    def test_sendcmd_gets_each_value_as_one_word_and_tempfile_names_the_file(self):
        self.alice.configure(myname="A'; touch x; $(touch y)", tempfile="draft",
                             sendcmd="printf '%s\\n' '$s' $a \"$f\" '$$' > words")
        self.alice("-start", "o'brien@ldb.test")
        subject, address, path, dollar = (self.alice.home / "words").read_text().splitlines()
        self.assertRegex(subject, r"^\[ldb \w{8}\] Backgammon$")
        self.assertEqual((address, dollar), ("o'brien@ldb.test", "$"))
        self.assertIn("/draft", path)
        self.assertEqual([file.name for file in self.alice.home.glob("[!.]*")], ["words"])


class Computer(Case):
    def setUp(self):
        super().setUp()
        (self.alice.home / ".ldbrc").unlink()

    def test_a_match_needs_no_settings_and_can_be_exported_and_analyzed(self):
        self.alice("-start", "computer", "-match", 2, "-level", "casual", "-name", "lunch")
        while (table := self.alice.table())["waiting"] == "me":
            self.alice("-game", "lunch", "-do", self.alice.choose(table, self.chance))
        for name in ("out.mat", "out.sgf"):
            self.alice("-export", "lunch", name)
            read = json.loads(self.alice("-check", name, "-json"))
            self.assertEqual((read["length"], read["problems"], read["players"][1]),
                             (2, [], "Computer"))
            self.assertEqual(read["score"], [min(points, 2) for points in table["score"]])
        self.assertRegex(self.alice("-analyze", "out.mat", "-plies", 0), "Error rate .* Luck")

    def test_a_game_starts_from_an_id_and_autosend_makes_the_forced_plays(self):
        self.alice.configure(autosend="yes", auditfile="audit")
        self.alice("-start", "computer", "-position",
                   "XGID=-B----------------------o-:1:-1:1:21:0:0:0:0:10")
        self.assertEqual(self.alice.table()["score"], [4, 0])
        self.assertIn("1/off(2)", (self.alice.home / "audit").read_text())

    def test_legal_hint_and_show_take_any_id(self):
        xgid = "XGID=-b----E-C---eE---c-e----B-:0:0:1:31:0:0:0:0:10"
        legal = self.alice("-legal", OPENING, "31").splitlines()
        self.assertIn("8/5 6/5\t4HPwATCwZ/ABMA", legal)
        self.assertEqual(self.alice("-legal", xgid).splitlines(), legal)
        hints = [line.rpartition("\t") for line in self.alice("-hint", xgid).splitlines()]
        self.assertEqual(hints[0][0], "8/5 6/5\t4HPwATCwZ/ABMA")
        self.assertEqual(sorted(hint[0] for hint in hints), sorted(legal))
        equities = [float(hint[2]) for hint in hints]
        self.assertEqual(equities, sorted(equities, reverse=True))
        self.assertIn("No double, take", self.alice("-hint", OPENING, "-plies", 0, "-cubeless"))
        self.assertIn(f"Position ID: {OPENING}", self.alice("-show", xgid))
        self.assertEqual(list(self.alice.home.iterdir()), [])


class Records(Case):
    def test_an_audit_file_turned_on_midway_has_the_earlier_moves(self):
        self.begin(turns=3)
        self.alice.configure(auditfile="audit")
        self.take_turns(2)
        self.mover()
        self.assertEqual((self.alice.home / "audit").read_text().count(" rolled "), 5)

    def test_a_game_against_a_person_is_analyzed_only_when_over(self):
        self.begin("-european")
        self.assertIn("only once it is over", self.alice.refusal("-analyze", "bob"))
        self.concede()
        self.assertIn("Bob Tester:", self.alice("-analyze", "bob", "-plies", 0))
        self.assertIn("European", self.alice.run("-export", "bob", "out.mat").stderr)

    def open_fixture(self, version):
        fixture = SOURCE / f"tests/data/format-{version}"
        for player in (self.alice, self.bob):
            for name in ("ldbdata", "ldbkey", "ldbpeople"):
                shutil.copy(fixture / f"{player.name}.{name}", player.home / f".{name}")
            player.configure(timeout=0)
        with sqlite3.connect(self.alice.home / ".ldbdata") as database:
            self.assertEqual(database.execute("PRAGMA user_version").fetchone(), (version,))
        for stored, now in zip(json.loads((fixture / "alice.json").read_text()),
                               self.alice.tables(), strict=True):
            self.assertEqual(stored, {field: now[field] for field in stored})
            self.assertIn("Position ID", self.alice("-show", now["id"]))
        return fixture

    def test_the_files_of_format_version_3_open_whole_with_their_folder(self):
        fixture = self.open_fixture(3)
        self.assertIn("Held", self.alice("-outbox"))
        stored = json.loads((fixture / "event.json").read_text())
        for player in (self.alice, self.bob):
            event = json.loads(player("-event", "ladder", "-json"))
            event["tables"] = [{field: now[field] for field in then}
                               for then, now in zip(stored["tables"], event["tables"], strict=True)]
            self.assertEqual(stored, {field: event[field] for field in stored})
        self.alice("-read")
        self.assertIn("Alice Tester says: Well played", self.bob("-read"))
        laptop = self.player("laptop")
        laptop.configure(folder="~/folder")
        shutil.copy(fixture / "alice.ldbkey", laptop.home / ".ldbkey")
        (laptop.home / "folder/cur").mkdir(parents=True)
        for copy in (fixture / "folder").iterdir():
            shutil.copy(copy, laptop.home / "folder/cur")
        laptop("-read")
        self.assertCountEqual([table["position"] for table in laptop.tables()],
                              [table["position"] for table in self.alice.tables()
                               if table["opponent"] != "computer"])

    def test_the_files_of_format_version_2_open_whole_with_what_waits_in_them(self):
        self.open_fixture(2)
        self.assertIn("Bob Tester says: Take your time", self.alice("-read"))
        self.assertIn("Alice Tester says: Well played", self.bob("-read"))
        self.assertEqual(self.bob.table()["commands"], ["agree", "refuse"])
        [letter] = self.player("gus").mails()
        self.assertIn("Back on Monday", letter.get_body(("plain",)).get_content())

    def test_a_file_is_not_upgraded_while_an_older_daemon_has_it(self):
        fixture = SOURCE / "tests/data/format-1"
        for name in ("ldbdata", "ldbkey"):
            shutil.copy(fixture / f"alice.{name}", self.alice.home / f".{name}")
        with open(self.alice.home / ".ldb_lock.daemon", "w") as lock:
            fcntl.flock(lock, fcntl.LOCK_EX)
            self.assertIn("stop its daemon", self.alice.refusal("-read"))
        self.assertEqual((self.alice.home / ".ldbdata").read_bytes(),
                         (fixture / "alice.ldbdata").read_bytes())
        self.alice("-read")

    def test_the_files_of_format_version_1_open_whole_and_play_on(self):
        fixture = self.open_fixture(1)
        shutil.copy(fixture / "alice.mbox", self.alice.mailbox)
        self.assertIn("Bob Tester rolled", self.alice("-read"))
        self.assertEqual(json.loads(self.alice("-show", "bob", "-json"))["waiting"], "me")
        self.alice("-game", "bob", "-do", "resign")
        self.assertIn("offered to resign", self.bob("-read"))
