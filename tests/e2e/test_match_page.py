"""The page of -export, in a real browser."""

import json
from datetime import date

from chromium import new_phone
from harness import SOURCE, Case

MATCH = SOURCE / "tests/data/xg/careless.xg"
MARKUP = "<img src=x onerror=alert(1)>&amp;@BODY@</script>"
WIDTHS = (320, 390, 1280)
IS_IN_VIEW = """(selector => {
    const box = document.querySelector(selector).getBoundingClientRect();
    return box.height > 0 && box.top >= 0 && box.bottom <= innerHeight;
})"""
OVERFLOWS = """document.documentElement.scrollWidth > document.documentElement.clientWidth ||
    [...document.querySelectorAll('td')].some(cell => cell.scrollWidth > cell.clientWidth)"""


class MatchPage(Case):
    def setUp(self):
        super().setUp()
        self.phone = new_phone()
        self.addCleanup(self.phone.close)
        self.phone.call("Runtime.enable")

    def tearDown(self):
        self.assertEqual(self.phone.told("Runtime.exceptionThrown"), [])

    def export(self, match):
        """Returns each player's errors."""
        self.alice("-export", match, "match.html")
        report = json.loads(self.alice("-analyze", match, "-json"))[0]
        return [player["errors"] for player in report["players"]]

    def open(self, width, fragment=""):
        self.phone.resize(width, 700)
        self.phone.visit((self.alice.home / "match.html").as_uri() + fragment)

    def text(self, selector):
        return self.phone.value(f"document.querySelector({json.dumps(selector)}).innerText")

    def count(self, selector):
        return self.phone.value(f"""[...document.querySelectorAll({json.dumps(selector)})]
            .filter(element => element.getClientRects().length > 0).length""")

    def test_one_tap_on_the_first_screen_shows_the_worst_blunder_with_both_plays(self):
        worst = max(self.export(MATCH)[1], key=lambda error: error["loss"])
        for width in WIDTHS:
            self.open(width)
            self.assertTrue(self.phone.value(f"{IS_IN_VIEW}('.player + .player .worst')"))
            self.phone.touch(".player + .player .worst")
            self.assertTrue(self.phone.value(f"{IS_IN_VIEW}('#table')"))
            self.assertTrue(self.phone.value(f"{IS_IN_VIEW}('#panel .legend')"))
            self.assertIn(worst["xgid"], self.text("#panel"))
            self.assertEqual(self.text("#panel .played"), "Played " + worst["made"])
            self.assertEqual(self.text("#panel .best"), "Best " + worst["best"])
            self.assertEqual((self.count(".arrow.played"), self.count(".arrow.best")), (2, 2))
            self.assertFalse(self.phone.value(OVERFLOWS))

    def test_on_a_desktop_the_buttons_that_step_are_on_the_first_screen(self):
        self.export(MATCH)
        self.open(1280)
        self.assertTrue(self.phone.value(f"{IS_IN_VIEW}('#controls')"))

    def test_it_steps_through_every_game_by_touch_and_by_key(self):
        self.export(MATCH)
        self.open(390)
        stories = []
        while not self.phone.value("document.getElementById('forward').disabled"):
            stories.append(self.text("#panel"))
            self.assertEqual(self.count("#table .checker"), 30)
            self.phone.touch("#forward")
        self.assertEqual(len(stories), 15)
        self.assertIn("Bob rolled 4-2 and played 8/4 6/4.", stories)
        self.assertIn("Bob won 1 point.", stories)
        self.assertEqual(self.text("#panel"), "Bob won a gammon and 4 points.")
        self.phone.press("ArrowLeft")
        self.assertEqual(self.text("#panel"), stories[-1])
        self.phone.touch("#game-links button")
        self.assertEqual(self.text("#panel"), stories[0])
        self.phone.touch("[data-step=g1m2]")
        self.assertEqual(self.text("#panel"), stories[1])
        self.phone.touch("#next-error")
        self.assertIn("Ann to play 6-5: a blunder", self.text("#panel"))
        self.phone.touch("#next-error")
        self.assertRegex(self.text("#panel"), "Bob on roll(?s:.*)No double, take: no double")

    def test_a_link_opens_its_move_and_a_candidate_goes_on_the_board(self):
        self.export(MATCH)
        self.open(1280, "#g1m1")
        pips = "[...document.querySelectorAll('.plate')].map(plate => plate.textContent)"
        self.assertEqual(self.phone.value(pips), ["Ann0 of 5 · 167 pips", "Bob0 of 5 · 167 pips"])
        self.phone.touch("#panel tr[data-hops]")
        self.assertEqual((self.phone.value(pips)[0], self.count(".arrow")),
                         ("Ann0 of 5 · 163 pips", 0))
        self.phone.touch("#flip")
        self.assertEqual(self.phone.value(pips)[0], "Bob0 of 5 · 167 pips")

    def test_without_scripts_the_errors_are_shown_by_player_and_worst_first(self):
        errors = self.export(MATCH)
        self.phone.call("Emulation.setScriptExecutionDisabled", value=True)
        for width in WIDTHS:
            self.open(width)
            ranked = [error for own in errors
                      for error in sorted(own, key=lambda error: -error["loss"])]
            self.assertEqual(self.phone.value(
                "[...document.querySelectorAll('article code')].map(code => code.innerText)"),
                [error["xgid"] for error in ranked])
            plays = sum(1 for error in ranked if error["dice"])
            self.assertEqual((self.count("figure svg"), self.count("figcaption")),
                             (len(ranked) + plays, 2 * plays))
            self.assertEqual((self.count("#viewer"), self.count(".graph")), (0, 2))
            self.assertFalse(self.phone.value(OVERFLOWS))

    def test_names_and_comments_stay_text(self):
        self.bob.configure(myname='</title><b>"@BODY@Bob' + "b" * 30)
        self.begin("-say", MARKUP, turns=4)
        self.concede()
        self.export(self.alice.table()["id"])
        for width in WIDTHS:
            self.open(width)
            self.assertIn(MARKUP, self.text("#panel"))
            self.assertIn('</title><b>"@BODY@Bob', self.text("h1"))
            self.assertIn(str(date.today().year), self.text("header"))
            self.assertEqual(self.phone.value("document.querySelectorAll('img,link').length"), 0)
            self.assertEqual(self.phone.value("document.scripts.length"), 1)
            self.assertFalse(self.phone.value(OVERFLOWS))
