"""Events, with the real program. Dora directs."""

import email
import email.policy
import email.utils
import json
import signal
import subprocess
import time

from harness import Case, Screen, wait_until
from hosted import use_servers
from mail_stack import MailStack
from test_guest import html_of, links_in, reply_to, tap, text_of

# What a guest who only taps would rather not tap.
ASIDES = ("help", "board", "always", "decline", "rematch", "refuse", "challenge", "that was")


def tapped(mail, chance, sender, asides):
    """The mail that some button writes, if there is a decision to make."""
    # The answer to that wish offers it again, and a guest who is still on turn must get on.
    if "You will be asked" in text_of(mail):
        asides = (*asides, "ask me")
    links = {words: link for words, link in links_in(mail).items()
             if not any(aside in words for aside in asides)}
    if not links:
        return None
    quick = [words for words in links if "resign" in words or "roll for me" in words]
    reply = tap(links[chance.choice(quick if quick and chance.random() < 0.5 else list(links))])
    reply.replace_header("From", sender)
    # Or the same words twice in a turn would be one mail, read again.
    reply["Message-ID"] = email.utils.make_msgid(domain="ldb.test")
    return reply


class Club(Case):
    def setUp(self):
        super().setUp()
        self.dora = self.player("dora")

    def create(self, entrants, *options, name="Spring Cup", kind="roundrobin", **how):
        (self.dora.home / "entrants").write_bytes(entrants)
        return self.dora.run("-event", name, "-format", kind, "-entrants", "entrants", *options,
                             **how)

    def event(self, player=None):
        return json.loads((player or self.dora)("-event", "spring", "-json"))

    def sit(self, player):
        for table in json.loads(player("-read", "-list", "-json")):
            if table["waiting"] == "me":
                player("-game", table["id"], "-do", player.choose(table, self.chance))


class ByFiles(Club):
    def enter(self, *options, **how):
        self.create(b"alice@ldb.test\nbob@ldb.test\n", *options, **how)
        for player in (self.alice, self.bob):
            self.sit(player)
        self.dora("-read")

    def test_a_spreadsheet_reads_as_a_list_and_a_bad_line_sends_nothing(self):
        refusal = self.create(b"alice@ldb.test\nbob@@ldb.test\nALICE@ldb.test\n", status=1).stderr
        self.assertIn("entrants:2:", refusal)
        self.assertIn("entrants:3:", refusal)
        self.assertEqual(self.alice.mails(), [])
        sheet = 'Name;Mail;Paid\r\n"Zoë <i>L</i>";alice@ldb.test;yes\r\n;;\r\nBo;bob@ldb.test;\r\n'
        self.create(sheet.encode("utf-16"), "-say", "<script>Welcome</script>")
        self.assertEqual(self.event()["unanswered"], ["Zoë <i>L</i>", "Bo"])
        [invitation] = self.alice.mails()
        self.assertNotIn("<script>", html_of(invitation))
        self.assertNotIn("bob@", invitation.as_string())
        for player in (self.alice, self.bob):
            self.sit(player)
        self.dora("-read", "-event", "spring", "-do", "start")
        self.dora("-event", "spring", "-publish", "pages/cup")
        page = (self.dora.home / "pages/cup/index.html").read_text()
        self.assertIn("Zoë", page)
        for unwanted in ("<i>L", "ldb.test", "Welcome"):
            self.assertNotIn(unwanted, page)

    def test_wrong_usage_and_wrong_commands_name_the_cause(self):
        self.enter()
        for status, words, arguments in [
                (2, "both -format and -entrants", ["-event", "x", "-format", "ladder"]),
                (2, "roundrobin", ["-event", "x", "-format", "swiss", "-entrants", "entrants"]),
                (2, "for a new event", ["-event", "spring", "-match", "5"]),
                (2, "say which event", ["-event", "-do", "start"]),
                (1, "no event", ["-do", "start", "-event", "autumn"]),
                (1, "already an event",
                 ["-event", "spring cup", "-format", "ladder", "-entrants", "entrants"]),
                (1, "only a ladder", ["-event", "spring", "-do", "challenge bob"]),
                (1, "not a table", ["-event", "spring", "-do", "award 123 bob"]),
                (1, "nobody there", ["-event", "spring", "-do", "withdraw zed"])]:
            self.assertIn(words, self.dora.refusal(*arguments, status=status))
        self.assertEqual(self.event()["state"], "entering")
        self.assertIn("only the director", self.bob.refusal("-event", "spring", "-do", "start"))

    def test_the_screen_shows_standings_and_tables_and_an_award_is_rated_only_after_a_move(self):
        self.enter("-match", 3)
        self.dora("-event", "spring", "-do", "start")
        [table] = self.event()["tables"]
        self.assertIn("Bob", self.dora("-event", "spring", "-do", f"award {table['id']} bob"))
        self.assertEqual([row["rating"] for row in json.loads(self.dora("-ratings", "-json"))],
                         [1500, 1500])
        self.bob("-read")
        self.assertEqual(self.event(self.bob)["winner"], "Bob Tester")
        self.assertIn("won by Bob Tester", self.bob("-event"))
        screen = Screen(self, self.bob, "-event", "spring")
        screen.expect("Alice Tester")
        screen.type("t")
        screen.expect("Round 1")
        screen.quit()

    def test_whoever_is_in_an_event_stays_when_the_people_file_drops_them(self):
        self.enter()
        for player in (self.dora, self.alice):
            (player.home / ".ldbpeople").write_text("# nobody\n")
        self.dora("-event", "spring", "-do", "start")
        for player in (self.alice, self.bob, self.alice, self.dora):
            player("-read")
        self.assertEqual(self.event()["tables"][0]["id"], self.bob.table()["id"])

    def test_kill_9_of_the_director_at_random_moments_loses_nothing(self):
        carol = self.player("carol")
        self.create(b"alice@ldb.test\nbob@ldb.test\ncarol@ldb.test\n", kind="knockout")
        started = time.monotonic()
        self.dora("-read")
        span = 4 * (time.monotonic() - started)
        kills = 0

        def run_and_kill(*arguments):
            nonlocal kills, span
            process = self.dora.start(*arguments)
            try:
                process.wait(self.chance.uniform(0, span))
                # On a machine that has become faster, no kill might ever land.
                span *= 0.9
            except subprocess.TimeoutExpired:
                process.send_signal(signal.SIGKILL)
                kills += process.wait() == -signal.SIGKILL
                span *= 1.15
        players = (self.alice, self.bob, carol)
        for player in players:
            self.sit(player)
        while len(self.event()["standings"]) < 3:
            run_and_kill("-read")
        while self.event()["state"] == "entering":
            run_and_kill("-event", "spring", "-do", "start")
        for _ in range(2000):
            if self.event()["state"] == "over":
                break
            run_and_kill("-read")
            for player in players:
                self.sit(player)
        self.assertGreater(kills, 0)
        self.dora("-read")
        self.assertEqual([table["decision"] for table in self.event()["tables"]], ["played"] * 2)
        for player in players:
            player("-read")
            self.assertEqual(self.event(player)["standings"], self.event()["standings"])


class Hosting(Club):
    asides = ASIDES

    def mails_of(self, name):
        return [email.message_from_bytes(envelope.original_content, policy=email.policy.default)
                for envelope in self.stack.sent if envelope.rcpt_tos == [f"{name}@ldb.test"]]

    def answer_new_mail(self, name, answered):
        mails = self.mails_of(name)
        for mail in mails[answered.get(name, 0):]:
            if reply := tapped(mail, self.chance, f"{name}@ldb.test", self.asides):
                self.stack.submit(name, reply)
        answered[name] = len(mails)


class ByServers(Hosting):
    def test_two_with_ldb_and_two_who_only_tap_play_to_a_winner(self):
        self.stack = self.enterContext(MailStack(["alice", "bob", "dora", "gus", "hana"]))
        for player in (self.alice, self.bob, self.dora):
            use_servers(self.stack, player)
        self.daemon(self.dora)
        self.create(b"alice@ldb.test\nbob@ldb.test\nGus <gus@ldb.test>\nHana <hana@ldb.test>\n",
                    "-clock", "10+1")
        answered = {}

        def go_round():
            for player in (self.alice, self.bob):
                self.sit(player)
            for guest in ("gus", "hana"):
                self.answer_new_mail(guest, answered)
            return self.event()
        wait_until(lambda: len(go_round()["standings"]) == 4, self.dora.log)
        self.dora("-event", "spring", "-do", "start")
        while self.event()["state"] != "over":
            mails = len(self.stack.sent)
            wait_until(lambda: go_round()["state"] == "over" or len(self.stack.sent) > mails,
                       self.dora.log)
        event = self.event()
        self.assertEqual([table["decision"] for table in event["tables"]], ["played"] * 6)
        self.assertEqual(event["winner"], event["standings"][0]["name"])
        self.assertEqual(sum(row["won"] for row in event["standings"]), 6)
        for player in (self.alice, self.bob):
            wait_until(lambda: "won by" in player("-read", "-event"))
            self.assertEqual(self.event(player)["standings"], event["standings"])
        wait_until(lambda: f"won by {event['winner']}" in text_of(self.mails_of("gus")[-1]))
        self.assertEqual(self.dora.tables(), [])

    def test_my_own_address_can_be_my_phone(self):
        self.stack = self.enterContext(MailStack())
        for player in (self.alice, self.bob):
            use_servers(self.stack, player)
        self.begin("-match", 5, turns=0)
        self.alice.configure(phone=self.alice.address)
        self.daemon(self.alice)
        seen = 0
        for _ in range(6):
            def asked():
                self.bob("-read")
                while (table := self.bob.table())["waiting"] == "me":
                    self.bob.do(self.bob.plain_command(table))
                return [mail for mail in self.mails_of("alice") if mail["X-Ldb"] == "guest"][seen:]
            [mail] = wait_until(asked, self.alice.log)
            seen += 1
            words = next(iter(links_in(mail)))
            self.stack.submit("alice", reply_to(mail, words, From=self.alice.address))
        self.bob("-read", "-export", "alice", "match.txt")
        transcript = (self.bob.home / "match.txt").read_text()
        self.assertGreater(transcript.count("Alice Tester rolled"), 1)
