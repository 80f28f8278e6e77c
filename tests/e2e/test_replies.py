"""Awkward mail to a guest's table: each file of tests/data/failing-inputs gets its right result."""

import csv
import json
import re

from harness import SOURCE, Case
from test_guest import guests_view, html_of, reply_to, text_of

INPUTS = SOURCE / "tests/data/failing-inputs"


def inputs_that(*results):
    with open(INPUTS / "INDEX.tsv", encoding="utf-8") as index:
        return [(row["file"], row["right result"]) for row in csv.DictReader(index, delimiter="\t")
                if row["file"].endswith(".eml") and row["right result"].startswith(results)]


def filled(name, mail, subject, play=""):
    """The file, as an answer to that mail."""
    text = text_of(mail)
    values = {"SUBJECT": subject, "PLAY": play, "TEXT": text, "HTML": html_of(mail),
              "QUOTED": re.sub("(?m)^(?=.|\n)", "> ", text),
              "PIPED": re.sub("(?m)^(?=.|\n)", "| ", text), "MAIL": mail.as_string()}
    raw = (INPUTS / name).read_text(encoding="utf-8")
    return re.sub(r"\{([A-Z]+)\}", lambda found: values[found[1]], raw)


class Replies(Case):
    def setUp(self):
        super().setUp()
        self.ann, self.gus = self.player("ann"), self.player("gus")
        self.ann("-start", self.gus.address, "-guest", "-permanent")
        self.delivered = 0

    def deliver(self, raw):
        """Returns what the host is told, and how many mails the guest gets."""
        self.delivered += 1
        raw = re.sub(r"Message-ID: <[rb]1@", f"Message-ID: <{self.delivered}@", raw)
        before = len(self.gus.mails())
        with open(self.ann.mailbox, "a", encoding="utf-8") as mailbox:
            mailbox.write(f"From ldb Thu Jan  1 00:00:00 2026\n{raw}\n\n")
        done = self.ann.run("-read")
        return done.stdout + done.stderr, len(self.gus.mails()) - before

    def say(self, words):
        reply = reply_to(self.gus.mails()[-1], words, From=self.gus.address)
        return self.deliver(reply.as_string())

    def next_play(self):
        """Plays on until the guest has checkers to move."""
        while True:
            table = self.ann.table()
            if table["waiting"] == "me":
                self.ann.do(self.ann.plain_command(table))
            elif "move" in table["guest"]["commands"]:
                return self.gus.plain_command(guests_view(table, self.gus.mails()[-1]))
            else:
                self.say(table["guest"]["commands"][0])

    def subjects(self):
        """As ldb sends it, and with the code, as a tapped link has it."""
        mail = self.gus.mails()[-1]
        code = re.search(r"\[ldbturn \w+\]", text_of(mail))[0]
        return [mail["Subject"], f"{mail['Subject']} {code}"]

    def test_every_file_is_covered(self):
        self.assertEqual(len(inputs_that("moves", "makes play", "reported", "no answer",
                                         "nothing marks", "a reaction", "asks for plain")),
                         len(list(INPUTS.glob("*.eml"))))

    def test_a_play_is_found_and_nothing_is_passed_on(self):
        for name, result in inputs_that("moves"):
            with self.subTest(name):
                play = self.next_play()
                before, mail = self.ann.table()["position"], self.gus.mails()[-1]
                # A mail that quotes nothing is tied to its turn only by this field.
                news, _ = self.deliver(f"In-Reply-To: {mail['Message-ID']}\n"
                                       + filled(name, mail, mail["Subject"], play))
                self.assertNotEqual(self.ann.table()["position"], before)
                self.assertNotIn("They say", news)
                if "the further words read" in result:
                    self.assertIn(f"the guest wrote: {result.partition(' read ')[2]}\n", news)
                elif "no comment" not in result:
                    self.assertRegex(news, r"the guest wrote: Look at this:\s+Nice, no\?\n")

    def answer_with(self, name):
        mail = self.gus.mails()[-1]
        return self.deliver(f"In-Reply-To: {mail['Message-ID']}\n"
                            + filled(name, mail, mail["Subject"]))

    def test_a_play_is_chosen_by_its_number_in_another_scripts_digits_or_in_a_winmail_dat(self):
        for name, _ in inputs_that("makes play 1"):
            with self.subTest(name):
                play = self.next_play()
                # In a very long list, 1 only chooses how the play begins.
                while "choose in two steps" in " ".join(text_of(self.gus.mails()[-1]).split()):
                    self.say(play)
                    play = self.next_play()
                before = self.ann.table()["position"]
                news, _ = self.answer_with(name)
                self.assertNotEqual(self.ann.table()["position"], before)
                self.assertNotIn("the guest wrote", news)

    def test_a_winmail_dat_with_no_body_is_answered(self):
        ((name, _),) = inputs_that("asks for plain text")
        self.next_play()
        self.assertEqual(self.answer_with(name)[1], 1)
        self.assertIn("as plain text", " ".join(text_of(self.gus.mails()[-1]).split()))

    def test_a_reaction_does_nothing_at_a_turn(self):
        self.next_play()
        table = self.ann.table()
        for name, _ in inputs_that("a reaction"):
            with self.subTest(name):
                news, answers = self.answer_with(name)
                self.assertEqual((answers, self.ann.table()), (0, table))
                self.assertNotIn("wrote", news)

    def test_only_a_reaction_that_assents_accepts_an_invitation(self):
        for number, (name, result) in enumerate(inputs_that("a reaction")):
            with self.subTest(name):
                self.ann = self.player(f"host{number}")
                self.ann("-start", self.gus.address, "-guest")
                before = self.ann.table()
                news, _ = self.answer_with(name)
                self.assertEqual(self.ann.table() != before, "accepts" in result)
                self.assertNotRegex(news, "wrote|They say")

    def test_a_request_is_answered_at_an_old_turn_and_at_a_finished_table(self):
        play = self.next_play()
        old = self.gus.mails()[-1]
        self.say(play)

        def answer_to(words):
            reply = reply_to(old, words, From=self.gus.address)
            self.assertEqual(self.deliver(reply.as_string())[1], 1, words)
            return " ".join(text_of(self.gus.mails()[-1]).split())

        self.assertIn("No turn is waiting", answer_to("board"))
        self.assertIn("this table is in none", answer_to("standings"))
        self.assertIn("no clock", answer_to("away 3"))
        self.assertIn("you are asked", answer_to("always ask me"))
        self.ann.do("leave")
        self.assertIn("the table is closed", answer_to("always roll for me"))
        self.assertIn("bar/22", answer_to("help"))

    def test_the_front_pages_mail_is_found_and_answered_only_at_the_guests_own_address(self):
        self.next_play()
        line = "Send me my games [ldbclub games]"
        for sender, answers in (("eve@ldb.test", 0), (self.gus.address, 1)):
            raw = f"From: {sender}\nReply-To: eve@ldb.test\nSubject: {line}\n\n{line}"
            self.assertEqual(self.deliver(raw)[1], answers)

    def test_a_links_comment_may_look_like_a_report(self):
        play = self.next_play()
        code = re.search(r"\[ldbturn \w+\]", text_of(self.gus.mails()[-1]))[0]
        comment = "Delivery failed: 550\n5.1.1 <ann@ldb.test> unknown.\nMessage-ID: <1@x.test> Odd:"
        before = self.ann.table()["position"]
        news, _ = self.deliver(f"From: {self.gus.address}\nSubject: {code}\n\n"
                               f"{play} say {comment} {code}<BR>")
        self.assertNotEqual(self.ann.table()["position"], before)
        self.assertIn(" ".join(comment.split()), " ".join(news.split()))

    def test_reports_draw_no_answer_and_are_not_the_guests_words(self):
        self.next_play()
        table, mail = self.ann.table(), self.gus.mails()[-1]
        for name, result in inputs_that("reported", "no answer"):
            for subject in self.subjects():
                with self.subTest(name, subject=subject):
                    news, answers = self.deliver(filled(name, mail, subject))
                    self.assertEqual(answers, 0)
                    self.assertNotIn("the guest wrote", news)
                    self.assertEqual(bool(re.search("a mail for .*gus.* bounced", news)),
                                     "bounce" in result, news)
        self.assertEqual(self.ann.table(), table)

    def test_a_gateways_bounce_keeps_the_mail_that_it_returns_in_an_mbox(self):
        news, answers = self.deliver("From: filter@ldb.test\nSubject: Rifiutato\n\n"
                                     f"554 5.7.1 rifiutato\n\n{self.gus.mails()[0]}")
        self.assertIn("bounced: 554 5.7.1 rifiutato", news)
        # A block of the sender may pass, so the invitation goes again, and nothing else.
        self.assertEqual([text_of(mail) for mail in self.gus.mails()[:answers]],
                         [text_of(self.gus.mails()[-1])])

    def test_the_same_text_is_answered_and_shown_once_at_a_table(self):
        ((name, _),) = inputs_that("nothing marks")
        results = []
        for _ in range(2):
            play = self.next_play()
            for ticket in (1001, 1002):
                raw = filled(name, self.gus.mails()[-1], self.subjects()[1])
                news, answers = self.deliver(f"{raw}Ticket #{ticket}\n")
                results.append((answers, "Thank you for writing" in news))
            self.assertEqual([self.say("24/1 24/2")[1] for _ in range(2)], [1, 0])
            self.say(play)
        self.assertEqual(results, [(1, True)] + 3 * [(0, False)])

    def test_a_comment_with_dates_colons_and_dashes_is_passed_on(self):
        comment = "When: 2027-01-05 19:30\nAsk: bob@ldb.test\n--- See you - Gus"
        self.say("accept\n" + re.sub("(?m)^", "say ", comment))
        self.assertEqual(json.loads(self.ann("-show", "gus", "-json"))["comment"], comment)
