"""play.html, on which a guest moves checkers by touch, in a real browser."""

import json
import re
import shutil
import tempfile
import unittest
from collections import Counter
from email.message import EmailMessage
from html import unescape
from pathlib import Path
from urllib.parse import parse_qs, unquote, urlparse

from chromium import new_phone
from harness import SOURCE, Case, Player, wait_until
from test_guest import reply_to
from turns import TOKEN, board, counts, fragment_of, position_of, turn, turn_in

SITE = "https://club.ldb.test"
MOST_BYTES = 60_000
MOST_TOUCHES = 3
BAR, OFF = 25, 0

# Where every sequence of taps and drags ends, with the shortest that leads there.
ENDS = """(position, dice) => {
    const draft = new Draft(position, dice), ends = {}, seen = {};
    const explore = touches => {
        const key = JSON.stringify(draft.position), state = key + draft.diceLeft;
        if (seen[state] <= touches.length) return;
        seen[state] = touches.length;
        if (draft.isComplete && !(ends[key]?.length <= touches.length)) ends[key] = touches;
        const taps = position.mine.map((_, place) => [[place], draft.routeOfTap(place)]);
        const drags = draft.sources.flatMap(from =>
            [...draft.targetsOf(from)].map(([to, route]) => [[from, to], route]));
        for (const [touch, route] of [...taps, ...drags].filter(([, route]) => route)) {
            draft.play(route);
            explore([...touches, touch]);
            draft.undo();
        }
    };
    explore([]);
    return ends;
}"""


def at(place):
    return f'[data-place="{place}"]'


def as_key(position):
    return json.dumps(position, separators=(",", ":"))


class PageCase(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        folder = Path(tempfile.mkdtemp(prefix="ldb-"))
        cls.addClassCleanup(shutil.rmtree, folder, ignore_errors=True)
        cls.page = folder / "play.html"
        Player(folder, "alice", site=SITE)("-publish", folder)
        cls.phone = new_phone()
        cls.addClassCleanup(cls.phone.close)

    def setUp(self):
        super().setUp()
        self.phone.events.clear()
        self.phone.resize(390, 664)
        self.phone.prefer()

    def tearDown(self):
        """No test may draw an error or a request from the page."""
        self.assertEqual(self.phone.told("Runtime.exceptionThrown"), [])
        self.assertEqual(self.phone.told("Log.entryAdded"), [])
        requests = {each["request"]["url"] for each in self.phone.told("Network.requestWillBeSent")}
        self.assertLessEqual(requests, {self.page.as_uri(), "data:,"})

    def open(self, fragment):
        self.phone.visit(f"{self.page.as_uri()}#{fragment}")

    def show(self, **fields):
        """In a browser that has seen nothing before."""
        self.open("")
        self.phone.value("localStorage.clear()")
        self.follow(fragment_of(turn(**fields)))

    def follow(self, fragment):
        self.phone.value(f"""new Promise(done => {{
            addEventListener('hashchange', () => done(), {{once: true}});
            location.hash = {json.dumps(fragment)};
        }})""")

    def text(self, selector="body"):
        return self.phone.value(f"document.querySelector('{selector}').innerText")

    def count(self, selector):
        return self.phone.value(f"document.querySelectorAll('{selector}').length")

    def mailed(self):
        """The address, subject and body of the mail that the page has begun."""
        link = urlparse(wait_until(lambda: self.phone.value("window.mailed"), self.text))
        self.phone.value("window.mailed = null")
        fields = parse_qs(link.query)
        self.assertEqual((link.scheme, list(fields)), ("mailto", ["subject", "body"]))
        return unquote(link.path), fields["subject"][0], fields["body"][0]

    def send(self, button="#send"):
        self.phone.touch(button)
        return self.mailed()[2].removesuffix(f" [ldbturn {TOKEN}]")

    def move(self, *touches):
        """Each is a place to tap, or two to drag between."""
        for touch in touches:
            self.phone.touch(*map(at, touch if isinstance(touch, tuple) else [touch]))

    def ends(self, position, dice):
        return self.phone.value(f"({ENDS})({as_key(position)}, {dice})")

    def comment(self, text):
        self.phone.value("document.querySelector('#comment').focus()")
        self.phone.call("Input.insertText", text=text)

    def play(self):
        """What Send would write, or None."""
        link = self.phone.value("document.querySelector('#send').href")
        return parse_qs(urlparse(link).query)["body"][0].partition(" [")[0] if link else None


class Rules(PageCase):
    def test_touches_reach_exactly_the_listed_results_and_two_are_enough_but_for_doubles(self):
        self.open("")
        rows = (SOURCE / "tests/data/legal-plays.tsv").read_text().splitlines()[1:]
        self.assertEqual(len(rows), 997)
        for row in rows:
            _, start, roll, _, results = row.split("\t")
            position, dice = position_of(start), sorted(map(int, roll), reverse=True)
            ends = self.ends(position, dice)
            listed = {as_key(position_of(result)) for result in results.split() or [start]}
            self.assertEqual(set(ends), listed, row)
            self.assertLessEqual(max(map(len, ends.values())), 4 if dice[0] == dice[1] else 2, row)


class Moving(PageCase):
    def test_a_tap_moves_by_the_next_die_and_send_writes_the_mail(self):
        self.show()
        self.move(24)
        self.assertIsNone(self.play())
        self.move(13)
        self.phone.touch("#send")
        reply = ("alice@ldb.test", f"Re: Backgammon with Alice [ldbturn {TOKEN}]",
                 f"24/18 13/8 [ldbturn {TOKEN}]")
        self.assertEqual(self.mailed(), reply)
        for words in (*reply, "counts once the mail is sent"):
            self.assertIn(words, self.text("#receipt"))

    def test_the_dice_can_be_swapped_and_each_touch_undone(self):
        self.show()
        self.phone.touch("#swap")
        wait_until(lambda: "move it 5" in self.text("#advice"))
        self.move(13, 24)
        self.assertEqual(self.play(), "13/8 24/18")
        self.phone.touch("#undo")
        wait_until(lambda: self.play() is None)
        self.move(8)
        self.assertEqual(self.play(), "13/8 8/2")

    def test_a_drag_shows_its_targets_and_may_use_both_dice_or_be_given_up(self):
        self.show()
        self.phone.hold(at(24), at(21))
        self.phone.settle()
        self.assertEqual(self.count(".target"), 2)
        self.phone.finger("End")
        self.move((24, 13))
        self.assertEqual(self.play(), "24/18 18/13")

    def test_a_drag_hits_on_its_way_only_by_stopping_there(self):
        blot = board(theirs={15: 1, 6: 14}, dice=[3, 1])
        self.show(board=blot)
        self.move((13, 9))
        self.assertEqual(self.play(), "13/12 12/9")
        self.show(board=blot)
        self.move((13, 10), (10, 9))
        self.assertEqual(self.play(), "13/10 10/9")

    def test_a_tap_on_an_empty_point_makes_it(self):
        self.show(board=board(dice=[3, 1]))
        self.move(5)
        self.assertEqual(self.play(), "8/5 6/5")
        self.show(board=board(dice=[2, 2]))
        self.move(4, 11)
        self.assertEqual(self.play(), "6/4 6/4 13/11 13/11")

    def test_the_bar_comes_first_and_what_is_forced_follows_by_itself(self):
        self.show(board=board({BAR: 1, 6: 2}, {6: 2}, dice=[6, 3]))
        self.move(6)
        self.assertIn("bar must be cleared first", self.text("#advice"))
        self.move(BAR)
        self.assertEqual(self.play(), "bar/22 22/16")

    def test_checkers_are_borne_off_by_the_tray(self):
        self.show(board=board({6: 2, 4: 2}, {6: 2}, dice=[6, 4]))
        self.move(OFF)
        self.assertEqual(self.play(), "6/off 4/off")

    def test_a_turn_with_no_play_needs_only_send(self):
        self.show(board=board({BAR: 1}, {6: 2, 5: 2}, dice=[6, 5]))
        self.assertEqual(self.send(), "move")

    def test_a_mouse_drags_and_clicks(self):
        self.show()
        for action, place in [("Pressed", 13), ("Moved", 8), ("Released", 8),
                              ("Pressed", 24), ("Released", 24)]:
            x, y = self.phone.middle_of(at(place))
            self.phone.call("Input.dispatchMouseEvent", type=f"mouse{action}", x=x, y=y,
                            button="left", clickCount=1)
        self.assertEqual(self.play(), "13/8 24/18")

    def test_keys_alone_play_undo_and_send(self):
        self.show()
        self.phone.press("Tab")
        self.assertEqual(self.phone.value("document.activeElement.ariaLabel"),
                         "Point 24: 2 of yours. Can move to 18 or 13")
        self.phone.press("ArrowRight", "5", "Enter")
        self.assertEqual(self.play(), "13/8 13/7")
        self.phone.press("Backspace", "Enter", "Enter")
        self.assertEqual(self.mailed()[2], f"13/8 24/18 [ldbturn {TOKEN}]")

    def test_a_screen_readers_bare_click_moves_and_is_answered(self):
        self.show()
        self.phone.value(f"document.querySelector('{at(24)}').click()")
        self.assertIn("You play 24 to 18", self.text("[role=status]"))

    def test_the_last_play_moves_unless_stillness_is_asked_for_and_its_marks_stay(self):
        self.show()
        self.assertEqual((self.count(".came"), self.count(".left")), (2, 2))
        self.phone.prefer(motion="no-preference")
        self.open("")
        self.phone.value("""window.slides = 0;
            Element.prototype.animate = function () { slides += this.matches('.checker'); }""")
        self.follow(fragment_of(turn()))
        wait_until(lambda: self.phone.value("slides") == 2 and self.count(".came") == 2)
        self.phone.touch("#replay")
        wait_until(lambda: self.phone.value("slides") == 4 and self.count(".came") == 2)


class Questions(PageCase):
    def test_each_verb_is_one_touch(self):
        for verbs in (["roll", "double"], ["take", "pass", "beaver"], ["agree", "refuse"],
                      ["accept", "decline"], ["rematch"]):
            self.show(verbs=verbs, board=None if "accept" in verbs else board())
            for verb in verbs:
                prefix = "" if verb in ("roll", "accept", "rematch") else "I choose to "
                self.assertEqual(self.send(f"#{verb}"), prefix + verb)

    def test_a_resignation_is_confirmed_and_never_less_than_allowed(self):
        self.show(leastResign=2)
        self.assertNotIn("Yes, I resign", self.text())
        self.phone.touch("#resigning summary")
        wait_until(lambda: "Yes, I resign" in self.text())
        self.assertEqual(self.count("option"), 2)
        self.assertEqual(self.send("#resign"), "I choose to resign gammon")

    def test_a_comment_stays_on_its_line_and_cannot_carry_a_token(self):
        self.show()
        self.move((24, 13))
        self.phone.touch("#ask")
        wait_until(lambda: "ask me" in self.play())
        self.comment("é&cc=x@y%0A\u2028#+ [ldbturn a] ldbLDBTURNturn")
        self.assertEqual(self.send(), "24/18 18/13, ask me say é&cc=x@y%0A #+ ldb turn")

    def test_the_board_and_the_answers_are_on_the_first_screen_however_long_the_news(self):
        for size in ((320, 520), (390, 664), (667, 340), (1280, 720)):
            self.phone.resize(*size)
            for verbs in (["move"], ["take", "pass", "beaver"]):
                self.show(news="Much has happened. " * 100, said="w" * 500, verbs=verbs)
                top, answers, width = self.phone.value("""[
                    ...['#table', '#answers'].map(id =>
                        document.querySelector(id).getBoundingClientRect().toJSON()),
                    document.documentElement.scrollWidth]""")
                self.assertLessEqual(width, size[0])
                self.assertLessEqual(answers["bottom"], size[1] + 1)
                self.assertLessEqual(top["bottom"], answers["top"] if size[0] < 500 else size[1])


class Links(PageCase):
    def test_the_page_is_small_and_forbids_itself_requests(self):
        self.assertLessEqual(self.page.stat().st_size, MOST_BYTES)
        self.assertIn("default-src 'none'", self.page.read_text())

    def test_a_bad_link_says_what_to_do_and_offers_nothing(self):
        good = fragment_of(turn())
        bad_boards = [{"mine": [1] * 26}, {"mine": [0] * 25}, {"theirs": counts({1: 1})},
                      {"dice": [7, 1]}, {"dice": None}, {"cube": "2"}, {"score": [0.5, 1]},
                      {"owner": "you"}, {"last": {"dice": [1, 2], "steps": [[3, 9, 0]]}}]
        bad_turns = [{"token": "a&cc=x@ldb.test"}, {"token": None}, {"verbs": "move"}, {"seq": -1},
                     {"them": {}}, {"news": 5}, {"board": []}, {"leastResign": 4}, {"v": "1"},
                     {"deadline": "soon"}, {"news": "x" * 70_000},
                     *({"board": board(dice=[6, 5]) | fields} for fields in bad_boards)]
        damaged = [good[:-1], good[:200], good[1:], good.replace("J", "K", 1), "%", "a.00000000",
                   *map(fragment_of, [b"\xff", b"{", b"null", b"[" * 20_000]),
                   *(fragment_of(turn(**fields)) for fields in bad_turns)]
        self.open(good)
        for fragment, words in [("", "when a mail opens it"), (fragment_of(turn(v=2)), "version"),
                                *((fragment, "damaged") for fragment in damaged)]:
            self.follow(fragment)
            self.assertIn(words, self.text(), fragment[:2000])
            self.assertIn("reply to it with: board", self.text())
            self.assertEqual(self.count("a"), 0)

    def test_names_and_comments_stay_text_and_no_link_chooses_the_address(self):
        hostile = "<img src=x onerror=alert(1)></script>&amp;"
        self.show(**dict.fromkeys(["them", "headline", "news", "said", "how", "stakes"], hostile),
                  subject="Hi\r\nBcc: x@ldb.test&to=y \ud800[ldbturn 0]", address="x@ldb.test")
        self.assertEqual(self.text().count(hostile), 5)
        self.assertIn("<img src=x", self.text("#table"))
        self.assertEqual(self.count("img"), 0)
        self.move((24, 13))
        self.phone.touch("#send")
        self.assertEqual(self.mailed()[:2],
                         ("alice@ldb.test", f"Re: Hi Bcc: x@ldb.test&to=y [ldbturn {TOKEN}]"))

    def test_a_late_turn_is_warned_of_and_can_still_be_sent(self):
        self.show(deadline=1)
        self.assertIn("has run out", self.text())
        self.move((24, 13))
        self.assertEqual(self.send(), "24/18 18/13")
        self.show(deadline=2 ** 40)
        self.assertNotIn("has run out", self.text())

    def test_a_turn_that_was_sent_or_is_superseded_says_so(self):
        self.show(verbs=["roll"])
        self.send("#roll")
        self.open(fragment_of(turn(verbs=["roll"])))
        self.assertIn("You have answered", self.text())
        self.assertIn(f"roll [ldbturn {TOKEN}]", self.text())
        self.follow(fragment_of(turn(seq=8, token="b" * 16)))
        self.assertEqual(self.count("#table"), 1)
        self.follow(fragment_of(turn()))
        self.assertIn("This turn is over", self.text())
        self.phone.touch("#anyway")
        wait_until(lambda: self.count("#table"))

    def test_a_browser_without_storage_plays_all_the_same(self):
        self.open("")
        self.phone.value("Object.defineProperty(window, 'localStorage', {get() { throw 0; }}); 0")
        self.follow(fragment_of(turn(verbs=["roll"])))
        self.assertEqual(self.send("#roll"), "roll")


class Match(PageCase, Case):
    def open_newest_mail(self):
        html = self.bob.mails()[-1].get_body(["html"]).get_content()
        link = unescape(re.search('href="(.*?)"', html)[1])
        self.assertTrue(link.startswith(f"{SITE}/play.html#"), link)
        self.open(link.partition("#")[2])
        self.phone.touches = 0
        return turn_in(link)

    def answer(self, button):
        self.phone.touch(button)
        reply = EmailMessage()
        reply["From"] = self.bob.address
        reply["To"], reply["Subject"], line = self.mailed()
        reply.set_content(f"{line}\n\nSent from my phone\n")
        self.deliver(reply)

    def deliver(self, reply):
        with open(self.alice.post / reply["To"], "ab") as mailbox:
            mailbox.write(b"From ldb Thu Jan  1 00:00:00 2026\n" + reply.as_bytes() + b"\n")
        self.alice("-read")

    def make_play(self, shown):
        """Any legal play. Returns the position that it leads to."""
        ends = self.ends({side: shown[side] for side in ("mine", "theirs")}, shown["dice"])
        end = self.chance.choice(sorted(ends))
        self.move(*map(tuple, ends[end]))
        return json.loads(end)

    def invite(self):
        self.alice.configure(site=SITE)
        self.alice("-start", self.bob.address, "-guest", "-match", 2)

    def next_question(self):
        """The host plays until the guest is asked. None once the match is over."""
        while (table := self.alice.table())["waiting"] == "me":
            self.alice.do(self.alice.plain_command(table))
        return None if table["waiting"] == "nobody" else self.open_newest_mail()

    def shown_to_host(self):
        return json.loads(self.alice("-show", "bob", "-json"))

    def test_a_guest_plays_a_whole_match_by_touch(self):
        self.invite()
        ordinary, doubles, answered = [], [], set()
        while asked := self.next_question():
            self.assertNotIn((asked["token"], asked["seq"]), answered, self.bob.mails()[-1])
            answered.add((asked["token"], asked["seq"]))
            if "move" not in asked["verbs"]:
                self.answer("#double" if "double" in asked["verbs"] else "#answers a.usual[href]")
                continue
            hops = asked["board"].get("last", {"steps": []})["steps"]
            self.assertEqual(self.phone.value("shownTable.frames.length"), len(hops) + 1, asked)
            end = self.make_play(asked["board"])
            self.answer("#send")
            (ordinary if len(set(asked["board"]["dice"])) == 2 else doubles).append(
                self.phone.touches)
            after = self.shown_to_host()
            if after["waiting"] == "me" and after["score"][::-1] == asked["board"]["score"]:
                self.assertEqual(position_of(after["position_id"]),
                                 {"mine": end["theirs"], "theirs": end["mine"]})
        self.assertGreaterEqual(max(self.alice.table()["score"]), 2)
        print(f"touches for ordinary plays: {Counter(ordinary)}; doubles: {Counter(doubles)}")
        self.assertLessEqual(max(ordinary), MOST_TOUCHES)

    def test_ldb_reads_a_comment_a_wish_a_double_and_a_resignation_as_the_page_writes_them(self):
        self.invite()
        self.next_question()
        self.answer("#accept")
        self.next_question()
        # Only such a guest is offered the wish, and is then asked for no other reason.
        self.deliver(reply_to(self.bob.mails()[-1], "always roll for me"))
        self.make_play(self.next_question()["board"])
        self.phone.touch("#ask")
        wait_until(lambda: "ask me" in self.play())
        self.comment("Not a chance, I'd say ☺")
        self.answer("#send")
        self.assertIn("double", self.next_question()["verbs"])
        self.comment("Or should I pass?")
        self.answer("#double")
        self.alice.do("take")
        self.next_question()
        self.phone.touch("#resigning summary")
        wait_until(lambda: "Yes, I resign" in self.text())
        self.answer("#resign")
        self.assertIn("agree", self.alice.table()["commands"])
        self.alice("-export", "bob", "so-far.txt")
        for comment in ("Not a chance, I'd say ☺", "Or should I pass?"):
            self.assertIn(comment, (self.alice.home / "so-far.txt").read_text())
