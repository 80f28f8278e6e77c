"""The ways of the large providers, each played on loopback by a mock or by the proxy."""

from harness import wait_until
from hosted import Hosted
from mail_mocks import RationedSmtp, serve, smtp_auth_disabled
from test_setup import NewUser

GUESTS = sorted(f"guest{number}@ldb.test" for number in range(12))
IMAP_SWITCH = 'Forwarding and IMAP, turn on "Let devices and apps use IMAP"'


def unwrapped(text):
    return " ".join(text.split())


class RoundOfMails(Hosted):
    def server(self, **options):
        server = RationedSmtp(self.stack.server_context(), **options)
        self.alice.configure(smtp=server.url)
        return server

    def invite(self, addresses, name="Cup", *options):
        (self.alice.home / "entrants").write_text("\n".join(addresses))
        return self.alice.run("-event", name, "-format", "ladder", "-entrants", "entrants",
                              *options, status=None).stderr

    def test_a_round_takes_one_login_whoever_is_refused(self):
        server = self.server()
        said = self.invite([one for n, guest in enumerate(GUESTS)
                            for one in (guest, f"nobody{n}@ldb.test")])
        self.assertEqual((server.recipients(), server.logins), (GUESTS, 1))
        self.assertIn("550-5.1.1 No 550 5.1.1 user", said)
        wait_until(lambda: server.has_heard_quit)

    def test_a_connection_that_ends_in_mid_round_is_opened_again_and_each_mail_goes_once(self):
        closing = [b"421 4.7.0 Try again later, closing connection."]
        for number, (step, words) in enumerate([
                (b"MAIL", []), (b"RCPT", []), (b"DATA", []), (b"MAIL", closing), (b".", closing),
                (b"MAIL", [b"550 5.7.0 too many messages in this session"]),
                (b"RCPT", [b"452 4.5.3 Too many recipients"])]):
            with self.subTest(step=step, words=words):
                server = self.server()
                server.most_mails, server.fails_at, server.last_words = 5, step, words
                self.assertNotIn("not sent", self.invite(GUESTS, f"Cup {number}"))
                self.assertEqual((server.recipients(), server.logins), (GUESTS, 3))

    def test_a_mail_that_the_server_may_have_taken_waits_and_holds_up_no_other(self):
        server = self.server()
        server.most_mails, server.fails_at = 7, b"."
        self.assertEqual(self.invite(GUESTS).count("stays in the outbox"), 1)
        self.assertEqual(len(server.taken), len(GUESTS) - 1)
        self.alice("-read")
        self.assertEqual(server.recipients(), GUESTS)

    def test_a_login_that_is_put_off_loses_no_mail(self):
        server = self.server(most_logins=1)
        server.most_mails = 5
        self.assertRegex(self.invite(GUESTS), "454 4.7.0 .*that should pass")
        server.most_logins, server.most_mails = 100, None
        self.alice("-read")
        self.assertEqual(server.recipients(), GUESTS)


class Bridge(NewUser):
    """Proton Bridge lists two parents that hold no mail, and makes mailboxes only under those."""

    def setUp(self):
        super().setUp()
        self.proxy.rule = self.answer_as_bridge

    def mailboxes(self):
        with self.stack.imap("alice") as session:
            return [line for line in session.list()[1] if b"Noselect" not in line]

    def answer_as_bridge(self, command):
        if command.startswith("LIST"):
            parents = [rb'(\Noselect) "." Labels', rb'(\Noselect) "." Folders']
            return b"".join(b"* LIST %s\r\n" % one for one in parents + self.mailboxes()) \
                + b"TAG OK done"
        if command.startswith("CREATE") and not command.startswith(
                ('CREATE "Folders.', 'CREATE "Labels.')):
            return b"TAG NO invalid mailbox name: operation not allowed"
        return None

    def test_set_up_makes_the_folder_under_folders(self):
        shown = self.set_up(self.alice.address, "", "alice-secret", "y", "n")
        self.assertIn("The folder Folders.ldb is ready", shown)
        self.assertIn("folder=ldb\n", self.settings())
        self.assertEqual([line.split()[-1] for line in self.mailboxes() if b"ldb" in line],
                         [b"Folders.ldb"])

    def test_with_no_set_up_a_guest_is_mailed_at_once_and_later_runs_find_the_folder(self):
        self.alice.configure(folder="ldb")
        self.assertEqual(self.alice.run("-start", self.bob.address, "-guest").stderr, "")
        self.assertEqual(len(self.stack.sent), 1)
        self.assertTrue(self.stack.messages("alice", "Folders.ldb"))
        self.proxy.reset()
        self.assertEqual(self.read_tables(self.second_computer()), self.read_tables(self.alice))
        self.alice("-start", "carol@ldb.test")
        self.assertEqual(self.proxy.count("CREATE"), 0)

    def test_a_folder_that_cannot_be_made_is_said_and_not_set(self):
        self.proxy.rule = lambda c: b"TAG NO not here" if c.startswith("CREATE") else None
        shown = self.set_up(self.alice.address, "", "alice-secret", "y", "n")
        self.assertRegex(unwrapped(shown), "could not be made: .*NO not here")
        self.assertNotIn("folder", self.settings())


class Outlook(NewUser):
    def switch_imap_off(self, logins):
        """For so many logins. As Outlook.com does, it hangs up on a client that goes on asking."""
        def answer(command):
            if self.proxy.logins() > logins or not command.startswith(("LIST", "EXAMINE")):
                return None
            if self.proxy.commands[-2].startswith(("LIST", "EXAMINE")):
                return b"* BYE Connection closed. 14"
            return b"TAG BAD User is authenticated but not connected."
        self.proxy.rule = answer

    def test_set_up_opens_the_mailbox_names_the_switch_and_goes_on_once_it_is_on(self):
        self.switch_imap_off(logins=2)
        shown = unwrapped(self.set_up(self.alice.address, "", "alice-secret", "", "n", "n"))
        self.assertRegex(shown, f"no mailbox opens .*{IMAP_SWITCH}.*Both servers took")
        self.assertEqual(shown.count("Login name"), 1)

    def test_set_up_can_be_finished_with_the_switch_still_off(self):
        self.switch_imap_off(logins=100)
        shown = self.set_up(self.alice.address, "", "alice-secret", "", "y", "y", "n")
        self.assertNotIn("Both servers took", shown)
        self.assertIn("folder=ldb", self.settings())

    def test_any_later_run_names_the_switch(self):
        self.alice.configure(folder="ldb", patience=2)
        self.switch_imap_off(logins=100)
        said = self.alice.refusal("-read")
        self.assertIn(IMAP_SWITCH, said)
        self.assertNotIn("hung up", said)
        self.assertEqual(self.proxy.logins(), 1)
        self.assertIn(IMAP_SWITCH, self.alice("-doctor", status=1))

    def test_the_switch_is_named_when_the_login_itself_gets_that_answer(self):
        self.alice.configure()
        self.proxy.rule = lambda c: (b"TAG NO User is authenticated but not connected."
                                     if c.startswith("AUTHENTICATE") else None)
        self.assertIn(IMAP_SWITCH, self.alice.refusal("-read"))

    def test_a_personal_account_that_may_not_send_is_not_just_sent_to_an_administrator(self):
        smtp = f"smtps://127.0.0.1:{serve(smtp_auth_disabled, self.stack.server_context())}"
        shown = self.set_up(self.alice.address, "", "alice-secret", smtp=smtp, status=1)
        self.assertRegex(unwrapped(shown), "5.7.139 .*A personal account can get this error too")
