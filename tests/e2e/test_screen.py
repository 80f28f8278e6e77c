"""The screen of 1993 in a real terminal."""

import re
import shutil
import signal

from harness import SOURCE, Case, Screen, wait_until

RACE = "XGID=-BB-------------------bbb-:0:0:1:00:0:0:0:0:10"


def checkers_on_screen(text):
    """For each letter, its count on each of the screen's points, from an 80x24 board."""
    lines = [line.ljust(80) for line in text.splitlines()]
    counts = {"r": {}, "w": {}}
    for numbers, rows in ((lines[2], lines[4:9]), (lines[16], lines[10:15])):
        for number in re.finditer(r"\d+", numbers[:52]):
            cells = [row[number.end() - 2:number.end() + 1].strip() for row in rows]
            for letter, points in counts.items():
                if letter in cells:
                    tall = [int(cell) for cell in cells if cell.isdigit()]
                    points[int(number[0])] = tall[0] if tall else cells.count(letter)
    return counts


def checkers_listed(shown):
    """The same from -show, for a player who goes up."""
    mine, theirs = re.findall(r"^(?:You|.*own numbering): (.*)", shown, re.M)
    stacks = r"(\d+) on (\d+)"
    return {"r": {25 - int(point): int(count) for count, point in re.findall(stacks, mine)},
            "w": {int(point): int(count) for count, point in re.findall(stacks, theirs)}}


class Original(Case):
    def player(self, name, **settings):
        return super().player(name, **settings, screen=1993)


class Playing(Original):
    def enter_play(self, screen):
        """Types a die and a marked point until the play is whole; enters with the arrows."""
        while "s to send" not in (text := screen.expect("Type a die", "Type o", "s to send")):
            unused = re.findall(r"Roll (\d)  Move UNUSED", "\n".join(text.split("\n")[8:]))
            if "enter from the bar" in text:
                screen.press("Right", "Enter", "Enter")
            else:
                next(die for die in unused if self.try_die(screen, die))
            wait_until(lambda: screen.text().count("UNUSED") < text.count("UNUSED"), screen.text)

    def try_die(self, screen, die):
        screen.type(die)
        if point := self.marked_point(screen.expect("which point")):
            screen.type(f"{point:02}")
            return True
        screen.press("BSpace")
        screen.expect("Type a die", "Type o")
        return False

    def marked_point(self, text):
        lines = text.splitlines()
        for numbers, frame, sign in ((lines[2], lines[3], "v"), (lines[16], lines[15], "^")):
            if (at := frame[:52].find(sign)) >= 0:
                return int(numbers[at - 1:at + 1])
        return None

    def test_a_whole_game_is_played_by_keys_on_a_vt100(self):
        (self.alice.home / ".ldbrc").unlink()
        screen = Screen(self, self.alice, "-start", "computer", "-match", 1, "-level", 1,
                        "-direction", "up")
        screen.expect("Cur ")
        while (table := self.alice.table())["waiting"] == "me":
            if "agree" in table["commands"]:
                screen.expect("Accept to win")
                screen.type("d")
            else:
                listed = checkers_listed(self.alice("-show", "computer"))
                wait_until(lambda: checkers_on_screen(screen.text()) == listed, screen.text)
                text = screen.expect("Type a die", "Type o", "cannot move")
                self.assertTrue(text.isascii())
                self.assertIn(f"Roll {table['dice'][0]}  Move UNUSED", text)
                self.enter_play(screen)
                turn = self.transcript()
                screen.type("s")
                wait_until(lambda: self.transcript() != turn, screen.text)
                continue
            wait_until(lambda: self.alice.table() != table)
        screen.expect("\nYou won", "\nYou lost")
        screen.quit()

    def transcript(self):
        self.alice("-export", "computer", "so-far.txt", status=None)
        path = self.alice.home / "so-far.txt"
        return path.read_text() if path.exists() else ""

    def test_an_invitation_a_comment_and_a_move_that_arrives_on_an_open_screen(self):
        self.alice("-start", self.bob.address, "-direction", "down")
        screen = Screen(self, self.bob)
        self.assertIn("Alice Tester <alice@ldb.test>", screen.expect("fingerprint"))
        self.assertIn("another ldb screen", self.bob.refusal("-play"))
        screen.type("aHello there\n")
        wait_until(self.alice.mails)
        self.assertIn("Hello there", self.alice("-read"))
        if self.alice.table()["waiting"] == "me":
            self.alice.do(self.alice.plain_command(self.alice.table()))
        text = screen.expect("Concede", "Reset")
        self.assertEqual({1: 2, 12: 5, 17: 3, 19: 5}.keys(), checkers_on_screen(text)["w"].keys())
        self.alice("-game", "bob", "-say", "Fine day")
        screen.expect("Rcvd Fine day")
        for key, shown in [("?", "Next game"), ("%", "Doubles"), ("i", "Match ID"), ("l", "State")]:
            screen.type(key)
            screen.expect(shown)
            screen.press("Escape")
            screen.expect("Cur ")
        screen.quit()

    def test_a_signal_restores_the_terminal_and_the_roll_is_kept(self):
        self.alice("-start", "computer", "-position", "4HPwATDgc/ABMA")
        for number in (signal.SIGTERM, signal.SIGINT, signal.SIGHUP):
            screen = Screen(self, self.alice, "-play", term="xterm")
            screen.expect("Cur ")
            screen.type("r")
            screen.expect("UNUSED")
            screen.signal(number)
            screen.expect(f"restored, status {128 + number}")
            self.assertEqual(self.alice.table()["commands"], ["move", "resign"])

    def test_colour_resizing_and_the_mouse(self):
        self.alice("-start", "computer", "-position", RACE)
        screen = Screen(self, self.alice, "-play", term="xterm-256color")
        screen.expect("Double")
        self.assertIn("[48;5;", screen.text("-e"))
        row = next(n for n, line in enumerate(screen.text().split("\n")) if "│ Roll" in line) + 1
        screen.type(f"\x1b[<0;68;{row}M\x1b[<0;68;{row}m")
        screen.expect("UNUSED")
        for size, shown in [((60, 20), "Enlarge"), ((130, 40), "24   23   22")]:
            screen.tmux("resize-window", "-x", str(size[0]), "-y", str(size[1]))
            screen.expect(shown)
        screen.quit()
        self.alice.environment["NO_COLOR"] = "1"
        screen = Screen(self, self.alice, "-play", term="xterm-256color")
        screen.expect("UNUSED")
        self.assertNotIn("[48;5;", screen.text("-e"))

    def test_emoji_and_combining_marks_keep_their_places(self):
        self.begin()
        words = "ok ✅⭐🟢 ที่นี่ 日本 end"
        self.alice("-game", "bob", "-say", words)
        self.bob("-read")
        Screen(self, self.bob, term="xterm-256color").expect(f"Rcvd {words}")

    def test_superkey_initialboard_automove_and_lockfile(self):
        self.alice.configure(superkey=20, supercmd="echo quarterly figures", automove="yes",
                             initialboard="before", lockfile="busy", beep="yes")
        self.alice("-start", "computer", "-position",
                   "XGID=-E-----------------e------:1:-1:1:21:0:0:0:0:10")
        screen = Screen(self, self.alice, "-play")
        screen.expect("24-OFF")
        self.assertTrue((self.alice.home / "busy").exists())
        screen.press("C-t")
        self.assertNotIn("Pips", screen.expect("quarterly figures"))
        screen.press("Enter")
        screen.expect("24-OFF")
        screen.type("s")
        screen.expect("Bef ")
        wait_until(lambda: screen.tmux("display", "-p", "#{window_bell_flag}") == "1\n")

    def test_hint_take_back_saving_and_the_board_editor(self):
        screen = Screen(self, self.alice, "-start", "computer", "-edit")
        screen.expect("Set up a position")
        screen.type(" \n")
        screen.expect("Pips 161-167")
        screen.type("rg")
        screen.expect("Hint: as on the board")
        screen.type("g")
        screen.expect("Enter uses it")
        screen.type("q")
        before = self.alice.table()
        screen.type("s")
        screen.expect("Computer rolled", "Computer doubled")
        screen.type("v")
        screen.expect("Game 1 begins")
        screen.press("Right")
        screen.type("nHasty\n\n")
        self.assertIn(before["position"], screen.expect("The decision"))
        screen.type(" q:undo\n")
        screen.expect("taken back")
        self.assertEqual(self.alice.untimed_tables()[0], {**before, "since": None})
        screen.type("kstudy\n")
        screen.expect("ldb -game study")
        screen.quit()
        Screen(self, self.alice, "-game", "study").expect("(expert): study")
        self.alice.do(self.alice.plain_command(before))
        self.assertNotIn("Hasty", self.transcript())

    def test_an_earlier_board_is_shown_only_until_the_user_has_acted(self):
        self.begin(turns=3)
        mover = self.mover()
        mover.configure(initialboard="before", autorol="no")
        screen = Screen(self, mover)
        self.assertIn("did you mean autoroll", screen.expect("Bef "))
        screen.type(":double\n")
        self.assertIn("Cur ", screen.expect("You doubled to 2"))

    def test_a_saved_invitation_brings_the_first_run_questions_back(self):
        self.alice("-start", self.bob.address)
        (self.bob.home / ".ldbrc").unlink()
        self.bob("-start", "computer")
        screen = Screen(self, self.bob, self.bob.mailbox)
        screen.expect("Welcome")
        screen.type("n\n")
        self.assertIn("ldb -setup", screen.expect("restored, status 1"))

    def test_the_end_of_a_game_in_a_match_stays_until_a_key_is_pressed(self):
        screen = Screen(self, self.alice, "-start", "computer", "-position",
                        "XGID=-A----------------------o-:0:0:1:21:0:0:0:7:10")
        screen.expect("Type o")
        screen.type("os")
        self.assertIn("You won a gammon and 2 points", screen.expect("That game is over"))
        screen.type(" ")
        screen.expect("UNUSED", "Double")

    def test_play_again_keeps_the_rules_the_level_and_each_side(self):
        screen = Screen(self, self.alice, "-start", "computer", "-level", 2, "-position",
                        "XGID=-A----------------------o-:0:0:1:21:0:0:0:0:10")
        for _ in range(2):
            self.assertIn("(casual)", screen.expect("Type o"))
            screen.type("os")
            screen.expect("Play again")
            screen.type("p")
        screen.expect("Type o")
        screen.quit()

        (self.alice.home / ".ldbdata").unlink()
        self.begin("-match", 3, "-carry", "2-2", "-european", "-color", "xo")
        self.concede()
        screen = Screen(self, self.bob, "-play")
        board = screen.expect("Play again")
        screen.type("pyOne more\n")
        again = screen.expect("Invited: 3-point match, European")
        self.assertEqual(*[(">" in text.splitlines()[2], "(o)" in text) for text in (board, again)])
        wait_until(lambda: "One more" in self.alice("-read"))
        self.assertEqual((self.alice.table()["score"], self.alice.table()["match"]), ([0, 0], 3))

    def test_control_inverts_renames_resends_ends_and_leaves(self):
        self.begin("-permanent")
        waiter, mover = self.waiter(), self.mover()
        screen = Screen(self, waiter, "-control")
        board = checkers_on_screen(screen.expect("Invert"))
        screen.type("i")
        wait_until(lambda: checkers_on_screen(screen.text())["r"] ==
                   {25 - point: count for point, count in board["r"].items()})
        mails = len(mover.mails())
        screen.type("apal\nr")
        # Mails that wait together go as one, so the first must be out before the next is made.
        wait_until(lambda: len(mover.mails()) == mails + 1)
        screen.type("eyly")
        screen.expect("You have left")
        wait_until(lambda: len(mover.mails()) == mails + 2)
        screen.type("n")
        screen.expect("restored")
        self.assertEqual((waiter.table()["opponent"], waiter.table()["status"]),
                         ("pal", "you left"))

    def test_the_first_run_writes_settings_for_moves_saved_by_hand(self):
        (self.bob.home / ".ldbrc").unlink()
        screen = Screen(self, self.bob)
        screen.expect("Welcome")
        screen.type("\nBob\nbob@ldb.test\n3\n\ntrue\n")
        screen.expect("no games yet")
        screen.quit()
        self.assertIn("mailfile=ldb.rcv", (self.bob.home / ".ldbrc").read_text())


class Reading(Original):
    def test_notes_on_an_own_table_persist_and_private_ones_are_not_exported(self):
        self.begin(turns=3)
        self.alice("-read")
        screen = Screen(self, self.alice, "-replay", "bob")
        screen.expect("Game 1 begins")
        screen.press("Right")
        screen.type("nA fine start\npBluffing\ne")
        screen.expect("only once it is over")
        screen.quit()
        screen = Screen(self, self.alice, "-replay", "bob", term="screen")
        screen.expect("Game 1 begins")
        screen.press("F3")
        self.assertNotIn("Bluffing", screen.expect("Note: A fine start"))
        self.alice("-export", "bob", "out.sgf")
        exported = (self.alice.home / "out.sgf").read_text()
        self.assertEqual(("A fine start" in exported, "Bluffing" in exported), (True, False))

    def test_the_chooser_filters_opens_evaluates_and_comes_back(self):
        (self.alice.home / ".ldbrc").unlink()
        self.bob("-start", "computer", "-position", RACE.replace("-BB----", "-BB---C"))
        while (table := self.bob.table())["waiting"] == "me":
            self.bob.do(self.bob.plain_command(table))
        folder = self.alice.home / "matches"
        shutil.copytree(SOURCE / "tests/data/matches", folder)
        self.bob("-export", "computer", folder / "zebra.sgf")
        screen = Screen(self, self.alice, "-replay", "matches")
        screen.expect("Matches in")
        screen.type("/zeb\nd")
        screen.expect("0 problems")
        screen.type("\ne")
        screen.expect("Error rate")
        screen.type("x")
        screen.expect("Bob Tester wins ")
        screen.type("q")
        screen.expect("Only names with: zeb")
        screen.quit()

    def test_the_demo_plays_by_itself(self):
        screen = Screen(self, self.alice, "-demo", "-level", 3)
        screen.expect("Red rolled")
        screen.expect("White rolled")
        screen.quit()
