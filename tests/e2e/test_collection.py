"""From a folder of eXtreme Gammon's files to problems, on the screen and in Anki."""

import csv
import json
import shutil

from harness import SOURCE, Case, Screen

XG = SOURCE / "tests/data/xg"
OPENING = "XGID=-b----E-C---eE---c-e----B-:0:0:1:31:0:0:0:0:10"


class Collection(Case):
    def setUp(self):
        super().setUp()
        shutil.copytree(XG, self.alice.home / "archive")
        done = self.alice.run("-analyze", "archive", "-as", "ann")
        self.assertIn("too-good.xgp: it is one position", done.stderr)

    def due(self):
        return json.loads(self.alice("-progress", "-json"))["problems_due"]

    def test_the_costliest_cube_error_is_named_drilled_opened_in_its_match_and_retired(self):
        self.assertRegex(self.alice("-progress"),
                         r"With the cube.*\nWrong passes +1 +[\d.]+ +-drill wrong-passes\n"
                         r"Wrong doubles +1 ")
        shutil.rmtree(self.alice.home / "archive")
        due = self.due()
        screen = Screen(self, self.alice, "-drill", "wrong-doubles")
        question = screen.expect("Do you double?")
        self.assertIn("against Bob, 2025-03-09", question)
        self.assertIn(":00:0:1:0:5:10", question)
        screen.type("r")
        self.assertIn("The take point is", screen.expect("Right."))
        screen.type("v")
        self.assertIn("game 2 of 2", screen.expect("Ann doubled to 2."))
        screen.type("qx")
        screen.expect("Retired")
        screen.type("\n")
        self.assertNotIn("next problem", screen.expect("1 right and 0 close"))
        self.assertEqual(self.due(), due - 1)

    def test_a_key_in_the_reader_keeps_a_decision_with_its_note(self):
        screen = Screen(self, self.alice, "-replay", "archive/careless.xg")
        screen.expect("Game 1 begins")
        screen.press("Right", "Right")
        screen.type("kMake the point\n")
        screen.expect("Kept.")
        screen.quit()
        screen = Screen(self, self.alice, "-drill")
        self.assertNotIn("Make the point", screen.expect("How do you play 4-2?"))
        screen.type("8/4 6/4\n")
        self.assertIn("Note: Make the point", screen.expect("Right."))
        screen.type("l")
        screen.expect("Chosen in the game: 8/4 6/4, which is best")

    def test_a_saved_position_is_evaluated_in_the_reader_and_in_the_editor(self):
        screen = Screen(self, self.alice, "-replay", "archive/too-good.xgp")
        screen.expect("Note: Play on.")
        screen.type("l")
        screen.expect("Too good, pass: no double +1.")
        screen = Screen(self, self.alice, "-start", "computer", "-edit",
                        "-position", "archive/too-good.xgp")
        screen.expect("Set up a position")
        screen.type("31e")
        screen.expect("Candidates for you, with 3-1")
        screen.type("q")
        screen.expect("Set up a position")

    def test_an_id_opens_on_the_analysis_board_and_a_position_makes_no_page(self):
        screen = Screen(self, self.alice, "-replay", OPENING)
        self.assertIn("8/5 6/5", screen.expect("Candidates for you, with 3-1"))
        screen.quit()
        self.assertIn(".svg", self.alice.refusal("-export", "archive/too-good.xgp", "one.html"))

    def test_the_play_that_is_chosen_on_the_analysis_board_is_the_one_that_is_sent(self):
        screen = Screen(self, self.alice, "-start", "computer", "-position", OPENING)
        screen.expect("pips")
        screen.type("gg")
        screen.expect("Enter uses it")
        screen.press("End", "Enter")
        screen.expect("Your choice is on the board")
        screen.press("Enter")
        screen.expect("Computer rolled", "Computer doubled")
        self.alice("-export", "computer", "sent.mat")
        self.assertIn("31: 8/5 8/7", (self.alice.home / "sent.mat").read_text())

    def test_a_long_note_can_be_read_to_its_end(self):
        self.alice("-keep", "4HPwATDgc/ABMA", "31", "-say", "Make the point. " * 60 + "That is all")
        screen = Screen(self, self.alice, "-drill")
        screen.expect("How do you play 3-1?")
        screen.type("g")
        self.assertNotIn("That is all", screen.expect("Note (w shows all)"))
        screen.type("w")
        screen.expect("That is all")

    def test_every_problem_becomes_a_card_whose_text_stays_text(self):
        self.alice("-keep", "archive/too-good.xgp")
        self.alice("-keep", "4HPwATDgc/ABMA", "-say", '=1+1\t"<img src=x>"\n[sound:a]')
        self.assertIn("-export drill", self.alice.refusal("-export", "bob", "cards.tsv"))
        for _ in range(2):
            self.assertIn(f"{self.due()} cards", self.alice("-export", "drill", "cards.tsv"))
        lines = (self.alice.home / "cards.tsv").read_text().splitlines()
        self.assertIn("#html:true", lines)
        cards = list(csv.reader([line for line in lines if line[0] != "#"], delimiter="\t"))
        self.assertEqual(len({name for name, *_ in cards}), self.due())
        for _, front, back, tags in cards:
            self.assertIn("<svg", front)
            self.assertIn("XGID=", back)
            self.assertIn(tags.split()[0], ("play", "cube"))
        backs = "".join(back for _, _, back, _ in cards)
        self.assertRegex(backs, r"Too good, pass.*<p>Play on\.</p>")
        self.assertIn("&lt;img src=x&gt;", backs)
        self.assertIn("<p>&#91;sound:a]</p>", backs)
