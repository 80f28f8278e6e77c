"""The standard screen in a real terminal."""

import json

from harness import Case, Screen, wait_until

# With 2-1 to play: both checkers can come off, and 2/1 1/off throws the game away.
LAST_ROLL = "XGID=-AA---------------------a-:0:0:1:21:0:0:0:0:10"
OPENING_31 = "XGID=-b----E-C---eE---c-e----B-:0:0:1:31:0:0:0:0:10"


class Standard(Case):
    def test_a_new_user_plays_sees_the_errors_drills_them_and_gets_the_page(self):
        (self.alice.home / ".ldbrc").unlink()
        screen = Screen(self, self.alice, "-start", "computer", "-position", LAST_ROLL)
        self.assertTrue(screen.expect("Type your move").isascii())
        screen.type("2/1 1/off\n")
        self.assertIn("e Errors", screen.expect("which no dice could change"))
        screen.type("e")
        screen.expect("Worst decisions")
        screen.type(" ")
        self.assertNotIn("Best:", screen.expect("has 2-1 to play"))
        screen.type("l")
        screen.expect("Chosen in the game")
        screen.type("q")
        screen.expect("has 2-1 to play")
        screen.press("Right")
        screen.expect("Best: 2/off")
        screen.type("qd")
        screen.expect("How do you play 2-1?")
        screen.type("oo\n")
        self.assertIn("in the game", screen.expect("Again in"))
        screen.type("\n")
        screen.expect("The next problem is due")
        screen.type("x")
        screen.expect("The page is one file")
        self.assertIn("to play 2-1", next(self.alice.home.glob("ldb-*.html")).read_text())
        self.assertEqual(json.loads(self.alice("-progress", "-json"))["matches"], 1)

    def test_the_tutor_asks_before_a_blunder_and_a_key_switches_it(self):
        self.alice.configure(tutor="yes")
        screen = Screen(self, self.alice, "-start", "computer", "-position", OPENING_31,
                        "-level", 1)
        screen.expect("Type your move")
        screen.type("6/2\n")
        screen.expect("Tutor: that loses 0.")
        screen.type("\n")
        screen.expect("Enter sends")
        self.assertEqual(self.alice.table()["position"], "4HPwATDgc/ABMA")
        for keys in ("\ny", "r5\n", "r!6/2\n"):
            screen.type(keys)
            screen.expect("Computer rolled", "Computer doubled")
            while "taken back" not in screen.text():
                screen.type("z")
                screen.expect("taken back")

    def test_colour_the_mouse_a_large_window_and_no_colour(self):
        self.alice("-start", "computer", "-position", OPENING_31)
        screen = Screen(self, self.alice, "-play", term="xterm-256color")
        screen.expect("●")
        screen.type("\x1b[<0;30;14M\x1b[<0;30;14m")
        screen.expect("3-1  8/5 6/5")
        screen.type("r\x1b[<0;27;14M")
        screen.expect("3-1  6/3")
        screen.type("\x1b[<0;30;14m")
        screen.expect("3-1  6/5")
        screen.tmux("resize-window", "-x", "160", "-y", "50")
        screen.expect("14     15     16")
        screen.quit()
        self.alice.environment["NO_COLOR"] = "1"
        self.alice.configure(home="left")
        screen = Screen(self, self.alice, "-play", term="xterm-256color")
        self.assertIn("24 23 22", screen.expect("○"))
        self.assertNotIn("8;5;", screen.text("-e"))

    def test_a_direction_selects_the_screen_of_1993_unless_screen_says_otherwise(self):
        self.alice("-start", "computer", "-position", OPENING_31)
        for settings, words in [({"direction": "down"}, "UNUSED"),
                                ({"screen": "standard"}, "Swap")]:
            self.alice.configure(**settings)
            screen = Screen(self, self.alice, "-play")
            screen.expect(words)
            screen.quit()

    def test_the_list_starts_tables_and_searches_them(self):
        screen = Screen(self, self.alice)
        screen.expect("no games yet")
        screen.type("n\n1\n0\n")
        screen.expect("(beginner)")
        screen.type("kmy first game\nlnbob\n")
        screen.expect("Give a mail address")
        screen.type(f"{self.bob.address}\n\n3\n")
        screen.expect("Mail again")
        wait_until(self.bob.mails)
        screen.type("l")
        self.assertRegex(screen.expect("Waited"), r"bob +0-0 to 3 +167-167")
        screen.type("/first\n")
        self.assertNotIn("bob", screen.expect("Tables with: first"))
        screen.type("?")
        screen.expect("start a new table")
        self.assertIn("Computer", self.alice("-show", "my first game"))

    def test_a_comment_goes_with_the_move_or_else_when_the_user_leaves(self):
        self.begin()
        mover, waiter = self.mover(), self.waiter()
        screen = Screen(self, mover)
        screen.expect("Write")
        screen.type("wThinking hard\n")
        screen.expect("With your move: Thinking hard")
        screen.quit()
        self.assertIn("Thinking hard", waiter("-read"))
        screen = Screen(self, mover)
        screen.expect("): Thinking hard")
        screen.type("wTake this\ndy")
        screen.expect("You doubled")
        screen.quit()
        screen = Screen(self, waiter)
        self.assertRegex(screen.expect("Take to play on"), r"Tester \(move \d\): Take this")
        screen.type("vl")
        screen.expect("wait until this game is over")
        screen.type("t")
        screen.expect("wait until this game is over")

    def test_the_editor_sets_a_score_and_the_reader_hands_a_position_over(self):
        screen = Screen(self, self.alice, "-start", "computer", "-position", LAST_ROLL, "-edit")
        screen.expect("Set up a position")
        screen.type("65s2-1 3\n\n")
        self.assertIn("Match 2-1 to 3, Crawford game", screen.expect("6-5  to play"))
        screen.type("oo\n")
        screen.expect("Play again")
        screen.quit()
        self.alice("-export", "computer", "end.sgf")
        screen = Screen(self, self.alice, "-replay", "end.sgf")
        screen.expect("Game 1 begins")
        screen.type("t")
        screen.expect("Concede")
        wait_until(lambda: len(self.alice.tables()) == 2)
