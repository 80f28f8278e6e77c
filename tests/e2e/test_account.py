"""No message, server mood or wrong password holds up anything else, and what is stuck is said."""

import email
import re
import shutil
import signal
from email import policy

from harness import Case, Screen, wait_until
from hosted import Hosted, other_mail
from imap_proxy import CUT_BEFORE
from test_guest import reply_to


class Messages(Hosted):
    def invite_alice(self):
        self.bob("-start", self.alice.address)

    def test_a_message_that_dovecot_cannot_read_is_passed_over_said_and_tried_again(self):
        self.invite_alice()
        self.stack.messages("alice")
        path = self.make_unreadable(b"invites you")
        self.invite_alice()
        self.assertIn("will not hand over the message with UID 1", self.alice.run("-read").stderr)
        self.assertEqual(self.alice.run("-read").stderr, "")
        self.assertEqual(len(self.alice.tables()), 1)
        self.assertIn("UID 1", self.alice.run("-list").stderr)
        self.assertRegex(self.alice("-doctor", status=1), "FIX +stuck .*UID 1")
        screen = Screen(self, self.alice)
        screen.expect("will not hand over")
        screen.quit()
        path.chmod(0o666)
        self.assertEqual(len(self.read_tables(self.alice)), 2)
        self.assertEqual(self.alice.run("-list").stderr, "")

    def test_one_in_a_long_backlog_hides_no_other(self):
        self.invite_alice()
        self.fill([other_mail(number).as_bytes() for number in range(3)])
        self.invite_alice()
        self.fill([other_mail(number).as_bytes() for number in range(3, 260)])
        self.make_unreadable(b"<other1@")
        self.assertEqual(len(self.read_tables(self.alice)), 2)

    def test_a_refused_message_is_forgotten_once_it_is_deleted(self):
        self.fill([other_mail(1).as_bytes()])
        self.invite_alice()
        self.proxy.rule = lambda c: b"TAG NO no" if re.match(r"UID FETCH 1\b.*BODY", c) else None
        self.assertEqual(len(self.read_tables(self.alice)), 1)
        with self.stack.imap("alice") as session:
            session.select("INBOX")
            session.store("1", "+FLAGS", "\\Deleted")
            session.expunge()
        self.assertEqual(self.alice.run("-read", "-list").stderr, "")

    def test_a_fetch_that_brings_nothing_skips_no_move(self):
        self.invite_alice()
        self.proxy.rule = lambda c: b"TAG OK done" if "BODY" in c else None
        self.assertEqual(self.read_tables(self.alice), [])
        self.proxy.rule = lambda c: b"TAG OK" if self.proxy.count(".*BODY") == 1 and "BODY" in c \
            else None
        self.proxy.reset()
        self.assertEqual(len(self.read_tables(self.alice)), 1)

    def test_photos_are_not_fetched_and_a_move_attached_after_them_is_found(self):
        self.bob.configure(smtp="")
        self.invite_alice()
        mail = other_mail(1)
        for kind in ("image/jpeg", "application/octet-stream"):
            mail.add_attachment(self.chance.randbytes(2_000_000), *kind.split("/"))
        forwarded = other_mail(2)
        forwarded.add_attachment(self.chance.randbytes(2_000_000), "image", "png")
        forwarded.add_attachment(self.alice.mails()[0].as_bytes(), "application", "octet-stream")
        mail.add_attachment(forwarded)
        self.fill([mail.as_bytes()])
        self.assertEqual(len(self.read_tables(self.alice)), 1)
        self.assertLess(self.proxy.downloaded, 100_000)

    def test_a_link_that_keeps_dropping_still_gets_to_the_move(self):
        self.fill([other_mail(n, "word " * 2000).as_bytes() for n in range(150)])
        self.invite_alice()
        self.proxy.drops_after_bytes = 400_000
        self.assertEqual(len(self.read_tables(self.alice)), 1)
        self.assertLess(self.proxy.downloaded, 150 * 11_000)

    def test_a_message_at_which_the_link_always_drops_holds_up_nothing(self):
        self.fill([other_mail(1).as_bytes()])
        self.invite_alice()
        self.proxy.rule = lambda c: CUT_BEFORE if re.match(r"UID FETCH 1\b", c) else None
        for _ in range(3):
            self.alice.run("-read", status=None)
        self.assertEqual(len(self.alice.tables()), 1)

    def test_a_throttled_search_is_narrowed_by_subject(self):
        self.invite_alice()
        self.fill([other_mail(n, "word " * 1000).as_bytes() for n in range(1500)])
        self.proxy.rule = lambda c: b"TAG BAD Request is throttled" if "SEARCH" in c else None
        self.assertEqual(len(self.read_tables(self.alice)), 1)
        self.assertLess(self.proxy.downloaded, 1500 * 5000 / 4)

    def test_a_lockout_of_any_length_passes(self):
        self.alice("-read")
        self.fill([other_mail(number, "ldbturn").as_bytes() for number in range(1100)])
        self.invite_alice()
        self.proxy.rule = lambda c: CUT_BEFORE if "BODY" in c else None
        for _ in range(23):
            self.alice.refusal("-read")
        self.proxy.rule = lambda c: None
        self.alice.run("-read", status=None)
        self.assertEqual(len(self.read_tables(self.alice)), 1)

    def test_an_empty_answer_is_no_proof_that_a_message_is_gone(self):
        self.invite_alice()
        self.proxy.rule = lambda c: b"TAG OK" if self.proxy.count(".*BODY") else None
        self.alice.run("-read", status=None)
        self.proxy.rule = lambda c: None
        self.assertEqual(len(self.read_tables(self.alice)), 1)

    def test_mailboxes_that_cannot_be_listed_are_said(self):
        self.proxy.rule = lambda c: b"TAG NO not now" if c.startswith("LIST") else None
        self.assertIn("spam folder could not be read", self.alice.run("-read", "-list").stderr)

    def test_my_own_answer_to_a_guest_is_not_taken_for_theirs(self):
        self.alice("-start", self.bob.address, "-guest")
        invitation = email.message_from_bytes(self.stack.sent[0].content, policy=policy.default)
        with self.stack.imap("alice") as session:
            mine = reply_to(invitation, "stop", From=self.alice.address)
            session.append("Kept", None, None, mine.as_bytes())
        self.assertEqual(self.read_tables(self.alice)[0]["waiting"], "opponent")

    def test_the_reason_for_a_bye_is_shown(self):
        self.proxy.rule = lambda c: b"* BYE over your bandwidth" if "EXAMINE" in c else None
        self.assertIn("over your bandwidth", self.alice.refusal("-read"))
        self.assertIn("over your bandwidth", self.alice.run("-list").stderr)

    def test_moves_in_the_archive_and_in_spam_are_found(self):
        for mailbox in ("Kept", "Unwanted"):
            self.invite_alice()
            with self.stack.imap("alice") as session:
                session.select("INBOX")
                session.xatom("MOVE", "1", mailbox)
        said = self.alice.run("-read").stderr
        self.assertEqual(said.count("a move from bob@ldb.test was in your spam folder"), 1)
        self.assertEqual(len(self.alice.tables()), 2)
        self.assertEqual(self.stack.messages("alice", "Unwanted")[0][0], set())

    def test_nothing_new_costs_one_login_and_the_same_commands_in_any_mailbox(self):
        self.alice.configure(folder="ldb")
        self.begin()
        costs = []
        for count in (0, 1200):
            self.fill([other_mail(number).as_bytes() for number in range(count)])
            self.alice("-read")
            self.proxy.reset()
            self.alice("-read")
            costs.append((self.proxy.logins(), len(self.proxy.commands)))
        self.assertEqual(costs[0], costs[1])
        self.assertEqual(costs[0][0], 1)


class Logins(Hosted):
    def test_id_is_sent_before_a_mailbox_is_opened(self):
        self.proxy.rule = lambda c: (
            b"TAG NO Unsafe Login" if "EXAMINE" in c and not self.proxy.count("ID ") else None)
        self.alice("-read")

    def test_the_mechanism_suits_the_secret_and_a_server_without_sasl_gets_login(self):
        self.proxy.added = ["AUTH=GSSAPI", "AUTH=CRAM-MD5"]
        self.alice("-read")
        self.proxy.added, self.proxy.hidden = [], ["AUTH=PLAIN", "AUTH=LOGIN", "AUTH=XOAUTH2"]
        self.alice("-read")
        self.assertEqual((self.proxy.count("AUTHENTICATE PLAIN"), self.proxy.logins()), (1, 2))

    def test_a_wrong_password_is_tried_twice_and_then_not_until_sighup(self):
        password = self.alice.home / "password"
        right = password.read_text()
        password.write_text("wrong\n")
        daemon = self.daemon(self.alice)
        wait_until(lambda: self.alice.log().count("waits an hour") >= 2, self.alice.log)
        self.assertEqual(self.proxy.logins(), 2)
        self.assertIn("check user and passwordcmd", self.alice.run("-list").stderr)
        password.write_text(right)
        self.bob("-start", self.alice.address)
        daemon.send_signal(signal.SIGHUP)
        wait_until(self.alice.tables)
        self.stop(daemon)

    def test_the_doctor_logs_in_once_and_fetches_only_its_own_mail(self):
        self.fill([other_mail(number).as_bytes() for number in range(300)])
        self.assertIn("the test mail arrived", self.alice("-doctor"))
        self.assertEqual((self.proxy.logins(), self.proxy.count(".*FETCH")), (1, 1))

    def test_passwordcmd_may_ask_on_the_terminal_and_is_asked_once(self):
        self.bob("-start", self.alice.address)
        self.alice.configure(accept="all", passwordcmd=(
            "stty -echo < /dev/tty; echo Passphrase: > /dev/tty; head -n 1 /dev/tty"))
        screen = Screen(self, self.alice, "-read")
        screen.expect("Passphrase:")
        screen.type("alice-secret\n")
        shown = screen.expect("restored, status 0")
        self.assertIn("accepted for you", shown)
        self.assertNotIn("alice-secret", shown)
        self.assertEqual(len(self.stack.sent), 2)

    def test_an_automatic_answer_says_so(self):
        self.alice.configure(accept="all")
        self.bob("-start", self.alice.address)
        self.alice("-read")
        self.assertNotIn(b"Auto-Submitted", self.stack.sent[0].content)
        self.assertIn(b"Auto-Submitted: auto-replied", self.stack.sent[1].content)


class Files(Case):
    def test_a_daemon_goes_on_with_a_restored_game_file(self):
        self.begin()
        self.daemon(self.alice)
        home = self.alice.home
        (home / ".ldbdata").rename(home / ".ldbdata.damaged")
        self.bob("-game", "alice", "-say", "still there?")
        wait_until(lambda: "moved or replaced" in self.alice.log(), self.alice.log)
        self.bob("-game", "alice", "-say", "hello?")
        self.assertFalse((home / ".ldbdata").exists())
        shutil.copy(home / ".oldldbdata", home / ".ldbdata")
        wait_until(lambda: "still there?" in self.alice.log(), self.alice.log)
        self.assertEqual(self.alice.log().count("watching the mail"), 2)

    def test_a_dump_loses_no_packet_where_a_scan_would_cut_it(self):
        self.begin(turns=4)
        self.mover()
        expected = self.alice.untimed_tables()
        dump = self.bob("-dump", "alice")
        middle = dump.index("LDBPACKETEND", len(dump) // 2) - 20
        for megabytes in (16, 64):
            padding = ("x" * 63 + "\n") * ((megabytes * 2**20 - middle) // 64 + 1)
            (self.folder / "dump").write_text(padding[-(megabytes * 2**20 - middle):] + dump)
            for path in (self.alice.mailbox, *self.alice.home.glob(".*ldbdata")):
                path.unlink(missing_ok=True)
            self.alice("-reconstruct", self.folder / "dump", stdin="y\n")
            self.assertEqual(self.alice.untimed_tables(), expected)
