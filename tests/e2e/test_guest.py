"""A friend with no ldb, who plays by replying to mail."""

import email
import email.policy
import email.utils
import html
import json
import os
import re
from email.message import EmailMessage
from urllib.parse import parse_qs, urlparse

from chromium import measure_frames
from harness import Case, wait_until
from hosted import use_servers
from mail_stack import MailStack


def text_of(mail):
    return mail.get_body(["plain"]).get_content()


def quoted(mail):
    return "".join(f"> {line}\n" for line in text_of(mail).splitlines())


def html_of(mail):
    return mail.get_body(["html"]).get_content()


# Each makes the subtype and body of a reply.
STYLES = {
    "Gmail": lambda words, mail: (
        "plain", f"{words}\n\nOn Fri, 25 Dec 2026 at 09:00, Alice Tester <\nalice@ldb.test> "
                 f"wrote:\n\n{quoted(mail)}"),
    "Gmail in HTML": lambda words, mail: (
        "html", f'<div dir="ltr">{html.escape(words)}</div><br><div class="gmail_quote"><div '
                f'class="gmail_attr">On Fri, Alice wrote:<br></div><blockquote>{html_of(mail)}'
                '</blockquote></div>'),
    "Outlook": lambda words, mail: (
        "plain", f"{words.capitalize().replace('/', '–')}.\n\nGet Outlook for iOS\n{'_' * 32}\n"
                 f"From: Alice\nSent: Friday\nTo: Bob\nSubject: {mail['Subject']}\n\n"
                 f"{text_of(mail)}"),
    "Outlook, from below": lambda words, mail: (
        "html", f'<hr><div id="divRplyFwdMsg">Subject: {mail["Subject"]}</div>{html_of(mail)}'
                f"<div>{words}</div>"),
    "Apple Mail": lambda words, mail: (
        "html", f"<div>{words.capitalize().replace('3/8', '⅜')}</div><div>Sent from my iPhone</div>"
                f'<blockquote type="cite">Am 25.12.2026 um 09:00 schrieb Alice:<br>{html_of(mail)}'
                "</blockquote>"),
    "Thunderbird": lambda words, mail: (
        "plain", f"Le 25/12/2026 à 09:00, Alice Tester a écrit :\n{quoted(mail)}\n{words}\n\n"
                 "-- \nBob\ndouble\n"),
}


def reply_to(mail, words, style="Gmail", **headers):
    reply = EmailMessage()
    for name, value in {"From": "bob@ldb.test", "To": "alice@ldb.test",
                        "Subject": "Re: " + mail["Subject"],
                        "Message-ID": email.utils.make_msgid(domain="ldb.test"), **headers}.items():
        reply[name] = value
    subtype, body = STYLES[style](words, mail)
    reply.set_content(body, subtype=subtype)
    return reply


def links_in(mail):
    """Those that write a reply, by their words."""
    links = [urlparse(html.unescape(link))
             for link in re.findall('href="(mailto:.*?)"', html_of(mail))]
    return {parse_qs(link.query)["body"][0].partition(" [ldbturn")[0].strip(): link
            for link in links}


def with_pictures(mail):
    """The HTML, as a mail program shows it."""
    page = html_of(mail)
    for part in mail.walk():
        if part["Content-ID"]:
            page = page.replace("cid:" + part["Content-ID"].strip("<>"),
                                f"data:{part.get_content_type()};base64,{part.get_payload()}")
    return page


def tap(link):
    """A new mail, which quotes nothing and has a signature."""
    fields = parse_qs(link.query)
    reply = EmailMessage()
    reply["From"], reply["To"], reply["Subject"] = "bob@ldb.test", link.path, fields["subject"][0]
    reply.set_content(fields["body"][0] + "\n\nIf this is not meant for you, do not read it.\n")
    return reply


def guests_view(table, mail):
    """What the guest is asked, with the board read from the text of their mail."""
    rows = [line.replace("|", "")[:36] for line in text_of(mail).splitlines() if line[:1] == "|"]
    board = ["-"] * 26
    for half, points in ((rows[:5], range(13, 25)), (rows[6:], range(12, 0, -1))):
        for index, point in enumerate(points):
            cells = [row[3 * index:3 * index + 3].strip(" *") for row in half]
            tall = [int(cell) for cell in cells if cell.isdigit()]
            for letter, first in (("w", "A"), ("r", "a")):
                if letter in cells:
                    board[point] = chr(ord(first) - 1 + (tall or [cells.count(letter)])[0])
    if bar := re.search(r"bar: w (\d+), r (\d+)", rows[5]):
        board[25], board[0] = "-ABCDEFGHIJKLMNO"[int(bar[1])], "-abcdefghijklmno"[int(bar[2])]
    return table["guest"] | {"position": f"XGID={''.join(board)}:0:0:1:00:0:0:0:0:10"}


class Guest(Case):
    def invite(self, *options):
        self.alice("-start", self.bob.address, "-guest", *options)

    def deliver(self, reply):
        with open(self.alice.mailbox, "ab") as mailbox:
            mailbox.write(b"From ldb Thu Jan  1 00:00:00 2026\n" + reply.as_bytes() + b"\n")
        self.alice("-read")

    def answer(self, words, **how):
        """Replies to the latest mail, and returns the mails that this draws."""
        before = self.bob.mails()
        self.deliver(reply_to(before[-1], words, **how))
        return self.bob.mails()[len(before):]

    def reach(self, verb):
        while verb not in (table := self.alice.table())["guest"]["commands"]:
            if table["waiting"] == "me":
                self.alice.do(self.alice.plain_command(table))
            else:
                self.answer(self.guests_command(table))
        return table

    def invite_to_be_asked(self):
        """Otherwise a whole game may pass with no question about the cube."""
        self.invite()
        self.answer("accept, and always ask me")

    def guests_command(self, table):
        return self.bob.plain_command(guests_view(table, self.bob.mails()[-1]))

    def test_the_alias_of_a_guest_invites_a_guest_and_the_address_does_not(self):
        self.invite()
        self.assertIn("as a guest", self.alice("-start", "bob"))
        self.alice("-start", self.bob.address)
        self.assertEqual(["LDBPACKET" in text_of(mail) for mail in self.bob.mails()],
                         [False, False, True])

    def test_a_play_is_read_from_each_mail_programs_reply(self):
        self.invite()
        for style in STYLES:
            table = self.reach("move")
            play = self.guests_command(table)
            self.answer(play, style=style)
            self.assertNotEqual(self.alice.table()["position"], table["position"], style)
            self.alice("-export", "bob", "so-far.txt")
            self.assertIn(f"played {play}", (self.alice.home / "so-far.txt").read_text())

    def test_nothing_follows_the_invitation_until_the_guest_accepts(self):
        self.invite()
        self.assertIn("you trust it", " ".join(text_of(self.bob.mails()[0]).split()))
        self.assertEqual(self.answer("what is this?") + self.answer("help"), [])
        self.alice("-broadcast", stdin="hello")
        self.assertIn("until they accept", self.alice.refusal("-game", "bob", "-do", "resend"))
        self.assertEqual(self.answer("Decline"), [])
        self.assertEqual((len(self.bob.mails()), self.alice.table()["waiting"]), (1, "nobody"))

    def test_forged_late_repeated_automatic_and_quoted_replies_do_nothing(self):
        self.invite_to_be_asked()
        while True:
            self.reach("double")
            question = self.bob.mails()[-1]
            self.deliver(roll := reply_to(question, "roll"))
            # Unless the roll left no choice, and was played for the guest.
            if "move" in self.alice.table()["guest"]["commands"]:
                break
        mails, table = self.bob.mails(), self.alice.table()
        play = self.guests_command(table)
        forged = EmailMessage()
        forged["From"], forged["Subject"] = "bob@ldb.test", "Re: [ldbturn aaaaaaaaaaaaaaaa]"
        forged.set_content(play)
        for reply in (roll, reply_to(question, play), forged, mails[-1],
                      reply_to(mails[-1], play, **{"Auto-Submitted": "auto-replied"}),
                      reply_to(mails[-1], play, From="MAILER-DAEMON@ldb.test",
                               Subject="Undelivered Mail Returned to Sender")):
            self.deliver(reply)
        self.assertEqual((len(self.bob.mails()), self.alice.table()), (len(mails), table))

    def test_the_html_is_read_when_a_phone_has_run_the_plain_lines_together(self):
        self.invite()
        reply = reply_to(self.bob.mails()[0], "acceptsay Let us goVon meinem Galaxy gesendet")
        reply.add_alternative('<div>accept</div><div>say Let us go</div>'
                              '<div id="composer_signature">Von meinem Galaxy gesendet</div>',
                              subtype="html")
        self.deliver(reply)
        self.assertEqual(json.loads(self.alice("-show", "bob", "-json"))["comment"], "Let us go")

    def test_a_footer_below_an_unmarked_quotation_is_no_command(self):
        self.invite()
        for footer in ("Unsubscribe", "Yes, you accept our terms"):
            self.answer(footer, style="Outlook, from below")
            self.assertIn("accept", self.alice.table()["guest"]["commands"])

    def test_a_line_that_is_still_being_written_is_not_acted_on(self):
        self.invite()
        before = self.reach("move")
        reply = reply_to(self.bob.mails()[-1], "Stop hitting me!").as_bytes()
        cut = reply.index(b" hitting")
        for piece in (b"From ldb Thu Jan  1 00:00:00 2026\n" + reply[:cut], reply[cut:] + b"\n"):
            with open(self.alice.mailbox, "ab") as mailbox:
                mailbox.write(piece)
            news = self.alice("-read")
            self.assertEqual(self.alice.table(), before)
        self.assertIn("Stop hitting me!", news)

    def test_what_may_be_an_absence_notice_can_move_but_draws_no_answer(self):
        self.invite()
        table = self.reach("move")
        self.assertEqual(self.answer("I am out of the office until May."), [])
        self.answer(self.guests_command(table) + "\nI am out of the office until May.")
        self.assertNotEqual(self.alice.table()["position"], table["position"])

    def test_a_guest_can_end_a_series(self):
        self.invite("-permanent")
        self.reach("resign")
        self.assertIn("The series will end", text_of(self.answer("last")[0]))
        self.answer("resign")
        self.alice.do("agree")
        self.assertEqual(self.alice.table()["status"], "you won 1-0")

    def test_a_wrong_play_gets_one_answer_at_the_invited_address_and_answers_are_limited(self):
        self.invite()
        self.reach("move")
        wrong = reply_to(self.bob.mails()[-1], "24/1 <b>", **{"Reply-To": "mallory@ldb.test"})
        before = len(self.bob.mails())
        self.deliver(wrong)
        self.deliver(wrong)
        (answer,) = self.bob.mails()[before:]
        self.assertRegex(text_of(answer), r"(?s)did not make a move.*13 14 15")
        self.assertNotIn("<b>", html_of(answer))
        self.assertEqual(sum(len(self.answer("board")) for _ in range(12)), 9)
        self.assertFalse((self.bob.post / "mallory@ldb.test").exists())

    def test_help_autoroll_comments_and_stop(self):
        self.invite_to_be_asked()
        self.reach("double")
        self.assertIn("6/off", text_of(self.answer("Help")[0]))
        self.answer("autoroll on")
        self.assertNotIn("roll", self.alice.table()["guest"]["commands"])
        self.answer(self.guests_command(self.reach("move")) + "\nsay Nice \x1b[2Jtry")
        self.assertIn("Nice [2Jtry", self.alice("-show", "bob"))
        mails = len(self.bob.mails())
        self.deliver(reply_to(self.bob.mails()[0], "STOP"))
        self.assertIn("no more mail", self.alice.refusal("-game", "bob", "-say", "Wait"))
        self.assertEqual((len(self.bob.mails()), self.alice.table()["waiting"]), (mails, "nobody"))

    def test_a_link_writes_a_whole_reply_and_a_plain_sendcmd_sends_only_text(self):
        self.invite()
        link = links_in(self.bob.mails()[0])["accept"]
        self.assertEqual(link.path, self.alice.address)
        self.deliver(tap(link))
        self.assertNotIn("accept", self.alice.table()["guest"]["commands"])
        self.alice.configure(sendcmd="cat $f > sent")
        self.alice("-start", "carol@ldb.test", "-guest")
        self.assertNotIn("<", (self.alice.home / "sent").read_text(encoding="ascii"))

    def test_a_whole_match_is_played_by_tapping_and_so_is_the_way_to_the_next(self):
        self.invite("-match", 2)
        self.deliver(tap(links_in(self.bob.mails()[0])["accept, and roll for me"]))
        plays = 0
        while (table := self.alice.table())["waiting"] != "nobody":
            if table["waiting"] == "me":
                self.alice.do(self.alice.plain_command(table))
                continue
            before = self.bob.mails()
            links = links_in(before[-1])
            listed = re.findall(r"(?m)^ *\d+\. (\S*/.*)$", text_of(before[-1]))
            if "I choose to double" in links:
                words = "I choose to double"
            elif "number 1" in links:
                words = "number 1"
            else:
                self.assertLessEqual(set(listed), set(links))
                plays += 1
                # The back checkers first, so that the game is short.
                words = listed[0]
                if plays % 5 == 0 and "ask me before my next roll" in links:
                    self.deliver(tap(links["ask me before my next roll"]))
            self.deliver(tap(links[words]))
            drawn = self.bob.mails()[len(before):]
            self.assertFalse([mail for mail in drawn if "did not make a move" in text_of(mail)])
        self.assertGreaterEqual(max(table["score"]), 2)
        self.assert_is_report(self.bob.mails()[-1], table)
        self.deliver(tap(links_in(self.bob.mails()[-1])["rematch"]))
        self.assertIn("accept", links_in(self.bob.mails()[-1]))

    def assert_is_report(self, mail, table):
        winner = "Alice Tester" if table["score"][0] > table["score"][1] else "You"
        self.assertRegex(text_of(mail), rf"^ldb: {winner} won the match, \d+-\d\n")
        [record] = mail.iter_attachments()
        (self.alice.home / record.get_filename()).write_bytes(record.get_content())
        self.alice("-check", record.get_filename())
        [analysis] = json.loads(self.alice("-analyze", "bob", "-json"))
        self.assertIn(f"Your PR was {analysis['players'][1]['pr']:.1f}", text_of(mail))
        self.assertEqual(with_pictures(mail).count("data:image/png"), 4)

    def test_a_number_makes_the_play_that_the_plain_text_lists_under_it(self):
        self.invite()
        while True:
            self.reach("move")
            number, play = re.findall(r"(?m)^ *(\d+)\. (\S*/.*)$", text_of(self.bob.mails()[-1]))[1]
            drawn = self.answer(f"Hi Alice,\n{number}")
            if not play.endswith("..."):
                break
            self.assertIn("Tap a play", text_of(drawn[0]))
        self.alice("-export", "bob", "so-far.txt")
        self.assertIn(f"played {play}", (self.alice.home / "so-far.txt").read_text())

    def test_the_board_fits_a_phone_in_light_and_dark(self):
        self.invite()
        self.reach("move")
        self.assertNotRegex(html_of(self.bob.mails()[-1]), "<(script|svg|link)|url\\(|http")
        page = with_pictures(self.bob.mails()[-1])
        frames = "".join(f'<iframe style="width:320px;border:0;color-scheme:{scheme}" srcdoc="'
                         f'{html.escape(page.replace("light dark", scheme))}"></iframe>'
                         for scheme in ("light", "dark"))
        shown = measure_frames(self.folder, frames, """
            const board = page.querySelector('img');
            const canvas = page.createElement('canvas').getContext('2d');
            // The checker at the foot of the 6-point, below where any arrow passes.
            canvas.drawImage(board, 312, 457, 1, 1, 0, 0, 1, 1);
            return [page.documentElement.scrollWidth <= 320, board.naturalWidth, board.width,
                    [...canvas.getImageData(0, 0, 1, 1).data],
                    [...page.links].every(link => link.offsetHeight >= 40),
                    page.defaultView.getComputedStyle(page.body).color];""")
        ivory = [0xf7, 0xf1, 0xdf, 255]
        self.assertEqual(shown, [[True, 596, 304, ivory, True, "rgb(0, 0, 0)"],
                                 [True, 596, 304, ivory, True, "rgb(255, 255, 255)"]])

    def test_a_guest_finishes_a_match_with_the_cube_over_real_servers(self):
        with MailStack() as stack:
            use_servers(stack, self.alice)
            daemon = self.daemon(self.alice)
            self.invite("-match", 5)
            answered = set()
            said = []

            def choose(player, table, may_double):
                """The guest doubles and the host redoubles before anyone may resign."""
                if "accept" in table["commands"]:
                    return "accept, and always ask me"
                if "take" in table["commands"]:
                    return "take"
                if "double" in table["commands"] and may_double:
                    return "double"
                if "take" in said:
                    return player.choose(table, self.chance)
                return player.plain_command(table)

            def next_step():
                table = self.alice.table()
                mails = sorted(stack.maildir("bob").glob("new/*"), key=os.path.getmtime)
                if table["waiting"] != "opponent" or (mails and mails[-1] not in answered):
                    return table, mails
                return None
            while (step := wait_until(next_step, self.alice.log))[0]["waiting"] != "nobody":
                table, mails = step
                if table["waiting"] == "me":
                    self.alice.do(choose(self.alice, table, may_double="double" in said))
                    continue
                mail = email.message_from_bytes(mails[-1].read_bytes(), policy=email.policy.default)
                answered.add(mails[-1])
                view = guests_view(self.alice.table(), mail)
                if not view["commands"]:
                    continue
                said.append(choose(self.bob, view, may_double=True))
                stack.submit("bob", reply_to(mail, said[-1], self.chance.choice(list(STYLES))))
            self.assertLessEqual({"double", "take"}, set(said))
            self.assertGreaterEqual(max(step[0]["score"]), 5)
            self.stop(daemon)
