"""Analyses, progress, pages and rollouts from the command line."""

import json
import shutil
import sqlite3
from contextlib import closing
from xml.etree import ElementTree

from harness import SOURCE, Case, wait_until

MATCHES = SOURCE / "tests/data/matches"
# As version 2.0.0 wrote them.
EXPORTS = SOURCE / "tests/data/exports"
XG = SOURCE / "tests/data/xg"
TOO_GOOD = "XGID=bBBBBBB-A--B-----bbcbbb---:0:0:1:00:0:0:0:7:10"
OPENING = "4HPwATDgc/ABMA"


class Study(Case):
    def json(self, *arguments):
        return json.loads(self.alice(*arguments, "-json"))

    def test_a_folder_is_analyzed_and_counted_as_mine_once_and_a_bad_file_is_skipped(self):
        folder = self.alice.home / "played"
        (folder / "2019").mkdir(parents=True)
        shutil.copy(MATCHES / "gnubg.mat", folder)
        shutil.copy(MATCHES / "gnubg.mat", folder / "2019/COPY.MAT")
        (folder / "bad.mat").write_text("a shopping list\n")
        name = self.json("-check", folder / "gnubg.mat")["players"][1]
        done = self.alice.run("-analyze", "played", "-plies", 0, "-json", "-as", name.upper())
        self.assertIn("skipped played/bad.mat", done.stderr)
        first, second = json.loads(done.stdout)
        self.assertEqual(first["players"], second["players"])
        me = first["players"][1]
        self.assertEqual(me["name"], name)
        # It is a 1-point match.
        self.assertAlmostEqual(me["pr"], 750 * me["loss"] / me["decisions"], 2)
        self.assertLessEqual({"luck", "errors"}, me.keys())
        progress = self.json("-progress")
        self.assertEqual((progress["matches"], progress["decisions"]), (1, me["decisions"]))
        self.assertAlmostEqual(progress["pr"], me["pr"], 2)
        self.assertEqual(sum(kind["decisions"] for kind in progress["kinds"]), me["decisions"])
        self.assertRegex(self.alice("-progress"), r"(?s)PR over time.*Checker play.*Against")
        self.assertIn(name, self.alice.refusal("-analyze", folder / "gnubg.mat", "-as", "Nobody"))

    def test_only_finished_games_count_and_the_daemon_has_them_ready(self):
        self.begin()
        self.assertEqual(self.json("-progress")["matches"], 0)
        self.assertIn("only once it is over", self.alice.refusal("-export", "bob", "out.html"))
        self.concede()
        daemon = self.daemon(self.alice)

        def studied():
            with closing(sqlite3.connect(self.alice.home / ".ldbstudy", timeout=60)) as study:
                return study.execute("SELECT * FROM studied_tables").fetchall()
        wait_until(studied)
        self.stop(daemon)
        self.assertEqual(self.json("-progress")["opponents"][0]["name"], "Bob Tester")

    def test_a_damaged_study_file_stops_only_what_needs_it(self):
        (self.alice.home / ".ldbstudy").write_text("x" * 5000)
        done = self.alice.run("-analyze", MATCHES / "gnubg.mat", "-plies", 0)
        self.assertIn("PR", done.stdout)
        self.assertIn("not kept", done.stderr)
        self.assertRegex(self.alice.refusal("-progress"), r"\.ldbstudy is damaged.*move it away")

    def test_a_position_is_drawn_and_an_export_has_the_date(self):
        self.alice("-export", OPENING, "start.svg")
        picture = ElementTree.parse(self.alice.home / "start.svg")
        self.assertEqual(len({(disc.get("cx"), disc.get("cy"))
                              for disc in picture.findall(".//{*}circle")}), 30)
        self.assertIn("in .svg", self.alice.refusal("-export", OPENING, "start.html"))
        self.assertIn(".html for a page", self.alice.refusal("-export", "bob", "start.png"))
        self.begin()
        self.alice("-export", "bob", "out.mat")
        self.assertRegex((self.alice.home / "out.mat").read_text(), r'EventDate "2\d{3}\.\d\d\.')

    def export(self, out, *options, **how):
        return self.alice.run("-export", "short.mat", out, *options, **how)

    def test_only_ldbs_own_files_are_overwritten_unless_forced_and_they_stay_private(self):
        shutil.copy(EXPORTS / "match.mat", self.alice.home / "short.mat")
        theirs = {"txt": b"Chapter 1\n", "html": b"<!doctype html>\n<p>I play with ldb.\n",
                  "svg": b'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 1 1"/>',
                  "mat": (MATCHES / "gnubg.mat").read_bytes(),
                  "sgf": b"(;FF[4]GM[6]CA[UTF-8]AP[GNU Backgammon:1.07])"}
        for ending, content in theirs.items():
            out = self.alice.home / f"thesis.{ending}"
            out.write_bytes(content)
            out.chmod(0o600)
            self.assertIn(f"{out.name} was not written by ldb", self.export(out, status=1).stderr)
            self.assertEqual(out.read_bytes(), content)
            self.export(out, "-force")
            ours = out.read_bytes()
            for before in (ours, b"", (EXPORTS / f"match.{ending}").read_bytes()):
                out.write_bytes(before)
                self.export(out)
                self.assertEqual((out.read_bytes(), out.stat().st_mode & 0o777), (ours, 0o600))

    def test_no_other_programs_match_file_is_taken_for_ldbs(self):
        shutil.copy(EXPORTS / "match.mat", self.alice.home / "short.mat")
        for path in MATCHES.iterdir():
            (self.alice.home / "theirs.mat").write_bytes(path.read_bytes())
            self.assertIn("-force", self.export("theirs.mat", status=1).stderr, path)

    def test_no_page_is_published_over_a_home_page_but_older_pages_are_renewed(self):
        (self.alice.home / "entrants").write_text("bob@ldb.test\ncarol@ldb.test\n")
        self.alice("-event", "cup", "-format", "knockout", "-entrants", "entrants")
        publish = ("-event", "cup", "-publish", "www")
        page = self.alice.home / "www/ratings.html"
        page.parent.mkdir()
        page.write_text("<p>My wines")
        self.assertIn("www/ratings.html was not written by ldb", self.alice.refusal(*publish))
        self.assertEqual([path.read_text() for path in page.parent.iterdir()], ["<p>My wines"])
        self.alice(*publish, "-force")
        shutil.copy(EXPORTS / "event.html", page)
        self.alice(*publish)
        self.assertIn("<title>cup: Ratings</title>", page.read_text())
        self.assertIn("<p>Written ", page.read_text())

    def test_a_hint_has_chances_and_a_rollout_repeats_for_its_seed(self):
        best = self.json("-hint", OPENING, 31, "-plies", 0)["plays"][0]
        self.assertEqual(best["play"], "8/5 6/5")
        self.assertAlmostEqual(best["chances"]["win"], 0.55, 1)
        rollout = ["-hint", OPENING, 31, "-rollout", 6, "-truncate", 2, "-plies", 0]
        rolled = self.json(*rollout)
        self.assertEqual(rolled["plays"][0]["rollout"]["trials"], 6)
        self.assertEqual(self.json(*rollout), rolled)
        self.assertNotEqual(self.json(*rollout, "-seed", 2), rolled)
        # Two checkers come off from 5 and 2 with 19 rolls of 36.
        last_roll = "XGID=--A--A------------------a-:0:0:1:00:0:0:0:0:10"
        cube = self.json("-hint", last_roll, "-rollout", 36)["cube"]
        self.assertEqual(cube["action"], "double, take")
        self.assertAlmostEqual(cube["double_take"], 4 / 36, 3)

    def test_a_cube_hint_keeps_its_action_and_adds_the_verdict_and_the_stakes(self):
        cube = self.json("-hint", TOO_GOOD)["cube"]
        self.assertEqual((cube["action"], cube["verdict"]),
                         ("too good to double, pass", "too good, pass"))
        self.assertAlmostEqual(cube["match_chances"]["double_pass"], 0.563, 3)
        self.assertGreater(cube["take_point"], 1 - cube["chances"]["win"])
        beaver = "XGID=-b----E-C---eE---b-db---B-:0:0:1:00:0:0:3:0:10"
        cube = self.json("-hint", beaver)["cube"]
        self.assertEqual((cube["action"], cube["verdict"]),
                         ("no double, take", "no double, beaver"))
        self.assertAlmostEqual(cube["double_beaver"], 2 * cube["double_take"], 4)
        self.assertRegex(self.alice("-hint", beaver.replace(":00:", ":B:")),
                         r"^Take the beaver\nafter a take\t-0\.7\d+\nafter a pass\t-1\.0000\n$")
        answer = self.json("-hint", beaver.replace(":00:", ":R:"))["cube"]["redouble"]
        self.assertEqual((answer["action"], answer["pass"]), ("take", -1))
        self.assertAlmostEqual(answer["take"], -cube["double_take"], 1)

    def test_a_table_with_beavers_writes_them_into_its_xgid_and_is_judged_with_them(self):
        self.alice("-start", "computer", "-position",
                   "XGID=---AA-------------------a-:0:0:1:00:0:0:2:0:10")
        table = self.alice.table()["id"]
        self.alice.do("double")
        self.assertRegex(self.json("-show", table)["xgid"], ":0:0:1:B:0:0:2:0:10$")
        self.alice.do("pass")
        me, computer = self.json("-analyze", table)[0]["players"]
        self.assertEqual(me["errors"][0]["cube"]["verdict"], "no double, beaver")
        self.assertEqual((computer["cube"]["decisions"], computer["loss"]), (1, 0))

    def test_extreme_gammons_files_are_taken_wherever_a_match_or_a_position_is(self):
        match, position = XG / "careless.xg", XG / "too-good.xgp"
        twin = XG / "careless.mat"
        self.assertEqual(self.json("-check", match), self.json("-check", twin))
        self.assertEqual(self.json("-analyze", match)[0]["players"],
                         self.json("-analyze", twin)[0]["players"])
        self.alice("-export", match, "again.sgf")
        self.assertEqual(self.json("-check", "again.sgf"), self.json("-check", twin))
        self.assertIn(f"one position\n{TOO_GOOD}\n    Play on.", self.alice("-check", position))
        for action in ("-hint", "-analyze"):
            self.assertEqual(self.alice(action, position), self.alice("-hint", TOO_GOOD))
        self.assertEqual(self.alice("-legal", position, 31), self.alice("-legal", TOO_GOOD, 31))
        self.assertEqual(self.json("-show", position)["xgid"], TOO_GOOD)
        self.alice("-export", position, "position.svg")
        self.assertIn(TOO_GOOD, (self.alice.home / "position.svg").read_text())
        self.assertIn("finished games", self.alice.refusal("-hint", match))
        self.assertIn("No such file", self.alice.refusal("-hint", "lost.xgp"))
        (self.alice.home / "cut.xg").write_bytes(match.read_bytes()[:-100])
        self.assertIn("cut short", self.alice.refusal("-check", "cut.xg"))
