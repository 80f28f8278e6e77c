"""A player who looks at the roll in a copy of their home folder, between two real programs."""

import json
import shutil

from harness import Case, Screen, awaits_dice


class Peeking(Case):
    def hint(self, player, table):
        shown = json.loads(player("-show", table["id"], "-json"))
        position = f"{shown['position_id']}:{shown['match_id']}"
        return json.loads(player("-hint", position, "-plies", 1, "-json"))

    def sees_roll_in_copy(self, player):
        copy = self.player("copy", sendcmd="true")
        for name in (".ldbdata", ".ldbkey", ".ldbpeople"):
            shutil.copy(player.home / name, copy.home)
        copy.do("roll")
        dice = copy.table()["dice"]
        shutil.rmtree(copy.home)
        return bool(dice)

    def sound_command(self, player, table):
        commands = table["commands"]
        if "take" in commands:
            cube = self.hint(player, table)["cube"]
            return "take" if cube["double_take"] < cube["double_pass"] else "pass"
        if "move" not in commands or not self.plays_at(player, table):
            return player.plain_command(table)
        return self.hint(player, table)["plays"][0]["play"]

    def plays_at(self, player, table):
        return player.plays(table["position"], table["dice"])

    def test_no_copy_shows_a_roll_before_a_close_cube_decision(self):
        close = sent = 0
        # A rare match has no close decision.
        while not (close and sent):
            for player in (self.alice, self.bob):
                (player.home / ".ldbdata").unlink(missing_ok=True)
                player.mailbox.unlink(missing_ok=True)
            self.alice("-start", self.bob.address, "-match", 3, "-crawford")
            while mover := self.mover():
                table = mover.table()
                if "double" not in table["commands"]:
                    mover.do(self.sound_command(mover, table))
                    continue
                cube = self.hint(mover, table)["cube"]
                taken, undoubled = cube["double_take"], cube["no_double"]
                is_close = (taken < 0.99 and abs(taken - undoubled) < 0.04
                            and cube["chances"]["win"] > 0.01)
                sees = self.sees_roll_in_copy(mover)
                self.assertFalse(sees and is_close, (table, cube))
                close, sent = close + is_close, sent + sees
                mover.do("double" if min(taken, 1) >= undoubled else "roll")
            self.assertGreaterEqual(max(self.assert_agreed()["score"]), 3)

    def test_the_screen_says_what_is_awaited_and_a_daemon_answers(self):
        self.begin("-permanent")
        while True:
            roller, giver = self.mover(), self.waiter()
            roller.do(roller.plain_command(roller.table()))
            if awaits_dice(roller.table()):
                break
        screen = Screen(self, roller)
        screen.expect("Waiting for your dice, which come when their ldb reads its mail.")
        self.daemon(giver)
        screen.expect("Send")
        self.assertEqual(len(roller.table()["dice"]), 2)
