"""The quiet inbox, one mail for several tables, and a player with two computers."""

import email
import itertools
import os
import shutil
import tempfile
from pathlib import Path

from harness import Case, Screen, wait_until
from hosted import Hosted, add_to_maildir, other_mail
from imap_proxy import CUT_AFTER, CUT_BEFORE
from skips import skip
from test_guest import reply_to

SEEN, DELETED = "\\Seen", "\\Deleted"
REFILLED = "was deleted, renamed or emptied"


class Moving(Hosted):
    def setUp(self):
        super().setUp()
        self.alice.configure(folder="ldb", accept="none")

    def from_bob(self, mailbox):
        return [(flags, raw) for flags, raw in self.stack.messages("alice", mailbox)
                if b"X-Ldb: play" in raw and raw.count(b"From: ") == 1]

    def add_other_mail(self):
        """With one that another client has marked as deleted, and two that hold a move."""
        invitation = email.message_from_bytes(self.stack.sent[0].content)
        quoting = other_mail(2, "Look:\n" + invitation.get_payload().replace("\r", ""))
        quoting.replace_header("Subject", "Re: " + invitation["Subject"])
        forward = other_mail(3)
        forward.add_attachment(invitation.as_bytes(), "message", "rfc822", cte="8bit")
        forward.replace_header("Subject", invitation["Subject"])
        self.fill([mail.as_bytes() for mail in (other_mail(1), quoting, forward)])
        with self.stack.imap("alice") as session:
            session.select("INBOX")
            session.store(session.search(None, "SUBJECT", "Other")[1][0], "+FLAGS", DELETED)
        return self.others()

    def others(self):
        return [mail for mail in self.stack.messages("alice") if b"From: carol" in mail[1]]

    def test_without_the_setting_nothing_is_changed(self):
        self.alice.configure(folder="")
        self.begin()
        self.assertEqual(self.proxy.count("SELECT|CREATE|APPEND|UID (STORE|MOVE|COPY)"), 0)
        self.assertEqual({frozenset(flags) for flags, _ in self.from_bob("INBOX")}, {frozenset()})

    def test_a_turn_leaves_the_inbox_once_answered_and_a_word_at_once(self):
        self.begin()
        if self.mover() is self.bob:
            self.take_turns(1)
        others = self.add_other_mail()
        self.bob("-game", "alice", "-say", "no hurry")
        self.alice("-read")
        [(flags, waiting)] = self.from_bob("INBOX")
        self.assertEqual(flags, set())
        self.take_turns(1)
        self.assertEqual(self.from_bob("INBOX"), [])
        self.assertIn(({SEEN}, waiting), self.from_bob("ldb"))
        self.assertEqual(self.others(), others)

    def test_a_connection_cut_at_any_step_loses_and_doubles_nothing(self):
        self.bob("-start", self.alice.address)
        others = self.add_other_mail()
        self.alice("-read")
        self.alice.do("accept")
        self.bob("-read")
        for hidden in ([], ["MOVE"], ["MOVE", "UIDPLUS"]):
            self.proxy.hidden = hidden
            steps = ["SELECT", "UID STORE .*Seen", "UID MOVE"] if not hidden else [
                "UID COPY", "UID STORE .*Deleted", "UID EXPUNGE"][:4 - len(hidden)]
            for step, cut in itertools.product(steps, (CUT_BEFORE, CUT_AFTER)):
                word = f"{hidden} {step} {cut}"
                self.bob("-game", "alice", "-say", word)
                self.proxy.reset()
                self.proxy.rule = lambda _: cut if self.proxy.count(step) else None
                self.assertIn("is not up to date", self.alice.run("-read").stderr)
                self.proxy.rule = lambda _: None
                self.assertEqual(self.alice.run("-read", "-list").stderr, "")
                moved, left = ([flags for flags, raw in self.from_bob(mailbox)
                                if word.encode() in raw] for mailbox in ("ldb", "INBOX"))
                self.assertEqual(moved, [{SEEN}], word)
                self.assertEqual(left, [{SEEN, DELETED}] if "UIDPLUS" in hidden else [], word)
                self.assertEqual(self.proxy.count("EXPUNGE|CLOSE"), 0)
        self.assertEqual(self.others(), others)

    def test_a_folder_that_cannot_be_written_holds_up_no_move(self):
        self.bob("-start", self.alice.address)
        self.alice("-read")
        for step, verdict in (("CREATE", CUT_AFTER), ("APPEND", b"TAG NO [OVERQUOTA] full"),
                              ("APPEND", CUT_AFTER)):
            self.proxy.rule = lambda command: verdict if command.startswith(step) else None
            action = ("-game", "bob", "-do", "accept") if step == "CREATE" else ("-read",)
            self.assertIn("is not up to date", self.alice.run(*action).stderr)
            self.assertEqual((len(self.stack.sent), len(self.from_bob("INBOX"))), (2, 1))
        self.proxy.rule = lambda _: None
        self.assertEqual(self.read_tables(self.alice), self.read_tables(self.second_computer()))

    def test_a_number_that_has_come_to_mean_another_message_moves_nothing(self):
        self.bob("-start", self.alice.address)
        self.alice("-read")
        self.stack.stop()
        maildir = self.stack.maildir("alice")
        [path] = [*(maildir / "new").iterdir(), *(maildir / "cur").iterdir()]
        path.write_bytes(path.read_bytes().replace(b"From: ", b"From: carol, ")[:-7])
        self.stack.start()
        self.alice.do("accept")
        self.assertEqual([flags for flags, _ in self.others()], [set()])

    def test_a_server_that_keeps_folders_under_the_inbox(self):
        self.alice.configure(folder="Spiele/Würfel")
        self.proxy.rule = lambda c: b"TAG NO prefix" if c.startswith('CREATE "Spiele') else None
        self.begin()
        self.assertTrue(self.from_bob("INBOX.Spiele.W&APw-rfel"))


class TwoComputers(Hosted):
    def setUp(self):
        super().setUp()
        self.alice.configure(folder="ldb")

    def test_a_match_played_from_two_in_turn_leaves_only_the_waiting_turn_in_the_inbox(self):
        self.alice("-start", self.bob.address, "-match", 2)
        computers = itertools.cycle([self.second_computer(), self.alice])
        while (table := self.read_tables(self.bob)[0])["waiting"] != "nobody":
            if table["waiting"] == "me":
                self.bob.do(self.bob.choose(table, self.chance))
                continue
            computer = next(computers)
            table = self.read_tables(computer)[0]
            self.assertEqual(len(self.stack.messages("alice")), table["waiting"] == "me")
            if table["waiting"] == "me":
                computer.do(computer.choose(table, self.chance))
        self.assertEqual(*(self.read_tables(next(computers)) for _ in range(2)))
        self.assertEqual(self.stack.messages("alice"), [])
        self.assert_agreed()
        subjects = {email.message_from_bytes(mail.content)["Subject"] for mail in self.stack.sent}
        self.assertEqual(len(subjects), 1)

    def test_a_copied_home_makes_no_second_move_by_command_or_on_the_screen(self):
        self.bob("-start", self.alice.address)
        self.alice("-read")
        laptop = self.second_computer(".ldbdata")
        self.alice.do("accept")
        self.assertIn("on another computer", laptop.refusal("-game", "bob", "-do", "accept"))
        self.assertEqual(laptop.untimed_tables(), self.alice.untimed_tables())

        self.bob("-start", self.alice.address)
        for computer in (self.alice, laptop):
            computer.configure(accept="none")
            computer("-read")
        screen = Screen(self, laptop, "-play")
        screen.expect("invites you")
        self.alice.do("decline")
        screen.type("a")
        screen.expect("on another computer")
        self.assertEqual(len(self.stack.sent), 4)

    def test_a_lost_disk_comes_back_with_no_mail_to_anyone(self):
        self.alice.configure(folder="")
        self.begin("-match", 5, turns=4)
        self.alice("-start", "carol@ldb.test", "-guest")
        self.alice.configure(folder="ldb")
        before = self.read_tables(self.alice)
        sent = len(self.stack.sent)
        fresh = self.second_computer()
        self.assertEqual(fresh.run("-read").stderr, "")
        self.assertCountEqual(fresh.untimed_tables(), before)
        self.assertEqual(len(self.stack.sent), sent)

    def test_two_daemons_answer_a_guest_once(self):
        self.alice("-start", self.bob.address, "-guest")
        laptop = self.second_computer()
        for computer in (self.alice, laptop):
            self.daemon(computer)

        def guests_mails():
            return [email.message_from_bytes(raw, policy=email.policy.default)
                    for _, raw in self.stack.messages("bob")]
        self.stack.submit("bob", reply_to(guests_mails()[0], "accept"))
        for computer in (self.alice, laptop):
            wait_until(lambda: any("invited" not in t["status"] for t in computer.tables()))
        while (table := laptop.table())["waiting"] == "me":
            laptop.do(laptop.plain_command(table))
        wait_until(lambda: len(guests_mails()) > 1)
        for count in range(1, 6):
            self.stack.submit("bob", reply_to(guests_mails()[-1], "help"))
            wait_until(lambda: len(guests_mails()) >= 2 + count)
        for computer in (self.alice, laptop):
            computer("-read")
        self.assertEqual(len(guests_mails()), 7)


class LostFolder(Hosted):
    def setUp(self):
        super().setUp()
        self.alice.configure(folder="ldb")

    def lose(self, how):
        with self.stack.imap("alice") as session:
            if how == "deleted":
                session.delete("ldb")
            elif how == "renamed":
                session.rename("ldb", "old")
            else:
                session.select("ldb")
                session.store("1:*", "+FLAGS", DELETED)
                session.expunge()

    def new_disk(self):
        shutil.rmtree(self.folder / "laptop's home", ignore_errors=True)
        return self.second_computer()

    def assert_refilled(self):
        self.assertIn(REFILLED, self.alice.run("-read").stderr)
        self.assertEqual(self.alice.run("-read").stderr, "")
        self.assertCountEqual(self.read_tables(self.new_disk()), self.alice.untimed_tables())

    def test_it_is_filled_again_and_the_doctor_objects_until_then(self):
        self.begin("-match", 5, turns=3)
        for how in ("deleted", "renamed", "emptied"):
            with self.subTest(how):
                self.alice("-read")
                self.lose(how)
                self.assert_refilled()
        self.lose("deleted")
        self.assertRegex(self.alice("-doctor", status=1), "FIX +folder +ldb lacks .* 1 table")
        self.assert_refilled()
        self.assertRegex(self.alice("-doctor"), "ok +folder")

    def test_copies_that_are_lost_before_they_were_ever_read_back_are_made_again(self):
        self.alice("-start", self.bob.address)
        self.lose("emptied")
        self.assert_refilled()

    def test_it_is_filled_again_after_another_computer_has_put_more_there_than_was_lost(self):
        self.alice("-start", self.bob.address)
        self.alice("-read")
        self.lose("emptied")
        laptop = self.new_disk()
        for _ in range(2):
            laptop("-start", "carol@ldb.test")
        self.assert_refilled()
        self.lose("deleted")
        self.new_disk()("-start", "carol@ldb.test")
        self.assert_refilled()
        self.assertEqual(len(self.alice.tables()), 4)

    def test_nothing_is_copied_or_said_when_only_other_mail_has_left_it(self):
        self.begin(turns=3)
        self.alice("-read")
        with self.stack.imap("alice") as session:
            session.select("ldb")
            session.store(session.search(None, "FROM", "bob")[1][0].split()[0], "+FLAGS", DELETED)
            session.expunge()
        self.proxy.reset()
        self.assertEqual(self.alice.run("-read").stderr, "")
        self.assertEqual(self.proxy.count("APPEND"), 0)

    def test_a_folder_that_loses_nothing_is_never_read_again_from_its_start(self):
        self.begin(turns=3)
        self.alice("-read")
        self.proxy.reset()
        self.take_turns(4)
        self.assertEqual(self.proxy.count(r"UID SEARCH UID 1:"), 0)


class Maildirs(Case):
    def setUp(self):
        super().setUp()
        self.maildir = self.alice.home / "Mail"
        for name in ("new", "cur", "tmp"):
            (self.maildir / name).mkdir(parents=True)
        self.alice.configure(mailfile="Mail", folder="ldb")
        self.bob.configure(sendcmd="cp $m \"../alice's home/Mail/new/$(date +%s.%N).test,U=7\"")

    def names(self, folder=""):
        return sorted(path.name for part in ("new", "cur")
                      for path in (self.maildir / folder / part).iterdir())

    def test_answered_turns_move_whatever_the_mail_program_has_made_of_their_names(self):
        [other] = add_to_maildir(self.maildir, [other_mail(1).as_bytes()])
        self.bob("-start", self.alice.address)
        self.alice("-read")
        [turn] = (self.maildir / "new").glob("*U=7")
        turn.rename(self.maildir / "cur" / f"{turn.name}:2,F")
        self.alice.do("accept")
        self.assertEqual(self.names(), [other.name])
        self.assertIn(turn.name.removesuffix(",U=7") + ":2,FS", self.names(".ldb"))
        self.take_turns(3)
        self.alice("-read")
        self.assert_new_disk_gets_the_tables()

    def test_a_maildir_that_is_not_mounted_is_named_at_every_reading_and_by_the_doctor(self):
        self.alice.configure(folder="", delmail="yes")
        self.alice("-read")
        self.bob("-start", self.alice.address)
        self.maildir.rename(self.folder / "disk")
        advice = "Mail: the Maildir is not there; mount it, or take it out of mailfile"
        self.assertIn(advice, self.alice.refusal("-read"))
        self.maildir.mkdir()
        self.assertIn(advice, self.alice.refusal("-read"))
        self.alice.configure(sendcmd="false")
        self.assertRegex(self.alice("-doctor", status=1), "FIX +mailfile .*" + advice)
        (self.folder / "disk").rename(self.maildir)
        self.alice("-read")
        self.assertEqual(len(self.alice.tables()), 1)

    def assert_new_disk_gets_the_tables(self):
        before = self.alice.untimed_tables()
        for path in self.alice.home.glob(".*"):
            if path.name not in (".ldbrc", ".ldbkey"):
                path.unlink()
        self.alice("-read")
        self.assertEqual(self.alice.untimed_tables(), before)

    def test_a_folder_that_is_deleted_renamed_or_emptied_is_filled_again(self):
        self.begin(turns=3)
        ours = self.maildir / ".ldb"
        for lose in (lambda: shutil.rmtree(ours), lambda: ours.rename(self.maildir / ".old"),
                     lambda: shutil.rmtree(ours / "cur"),
                     lambda: [path.unlink() for path in (ours / "cur").iterdir()]):
            self.assertEqual(self.alice.run("-read").stderr, "")
            lose()
            self.assertIn(REFILLED, self.alice.run("-read").stderr)
            self.assert_new_disk_gets_the_tables()

    def test_a_folder_on_a_disk_that_is_not_mounted_is_not_made_under_its_mount_point(self):
        if not os.path.isdir("/dev/shm") or os.stat("/dev/shm").st_dev == self.folder.stat().st_dev:
            skip("there is no second file system")
        disk = Path(self.enterContext(tempfile.TemporaryDirectory(dir="/dev/shm")))
        # Mounting needs privileges, and a link leads to another disk just as well.
        point = self.folder / "mounted"
        point.symlink_to(disk)
        self.alice.configure(folder=point / "ldb")
        self.begin()
        point.unlink()
        point.mkdir()
        (point / "README").touch()
        self.assertIn("not to be mounted", self.alice.refusal("-read"))
        self.assertEqual(os.listdir(point), ["README"])
        shutil.rmtree(point)
        point.symlink_to(disk)
        self.assertEqual(self.alice.run("-read").stderr, "")
        shutil.rmtree(disk / "ldb")
        self.assertIn(REFILLED, self.alice.run("-read").stderr)
        self.assert_new_disk_gets_the_tables()

    def test_the_folder_does_not_move_to_another_maildir_while_its_own_is_away(self):
        other = self.alice.home / "Other"
        (other / "cur").mkdir(parents=True)
        self.alice.configure(mailfile="Mail\nmailfile=Other")
        self.begin()
        self.maildir.rename(self.folder / "disk")
        self.assertIn("mount it", self.alice.refusal("-read"))
        self.assertEqual((os.listdir(other), self.maildir.exists()), (["cur"], False))

    def test_a_move_in_the_junk_folder_counts(self):
        self.bob("-start", self.alice.address)
        shutil.move(self.maildir / "new", self.maildir / ".Junk/new")
        self.assertIn("spam folder", self.alice.run("-read").stderr)
        self.assertEqual(len(self.alice.tables()), 1)

    def test_a_folder_needs_somewhere_to_be(self):
        self.bob.configure(folder="ldb")
        self.assertIn("needs a mailfile that is an IMAP URL or a Maildir",
                      self.bob.refusal("-read"))
        self.bob.configure(folder="inbox")
        self.assertIn("other than the inbox", self.bob.refusal("-read"))


class Holding(Case):
    def test_five_tables_cost_one_mail_a_round(self):
        for _ in range(5):
            # With a dead cube nobody has to ask for dice.
            self.alice("-start", self.bob.address, "-match", 1, "-hold")
        self.assertIn("Held", self.alice("-outbox"))
        self.assertEqual(self.bob.mails(), [])
        self.alice("-read")

        def mails_of_round(player, other):
            player("-read")
            before = len(other.mails())
            while waiting := [table for table in player.tables() if table["waiting"] == "me"]:
                player("-game", waiting[0]["id"], "-do", player.plain_command(waiting[0]), "-hold")
            player("-read")
            return other.mails()[before:]

        self.assertEqual(len(mails_of_round(self.bob, self.alice)), 1)
        # Alice has nothing to play if she has lost all five opening rolls.
        self.assertLessEqual(len(mails_of_round(self.alice, self.bob)), 1)
        for player, other in [(self.bob, self.alice), (self.alice, self.bob)] * 2:
            [mail] = mails_of_round(player, other)
            self.assertTrue(mail["Subject"].startswith("[ldb "))
        self.assertEqual(mail.get_content().count("Run ldb to play it"), 5)

    def test_the_screen_holds_by_itself_and_sends_on_leaving(self):
        for _ in range(3):
            self.alice("-start", self.bob.address)
        screen = Screen(self, self.bob)
        for left in (2, 1):
            screen.expect("invites you")
            screen.type("a")
            wait_until(lambda: sum(t["waiting"] == "me" for t in self.bob.tables()) == left)
        screen.expect("Held for one mail")
        self.assertEqual(self.alice.mails(), [])
        screen.quit()
        self.assertEqual([mail.get_content().count("accepted") for mail in self.alice.mails()], [2])
