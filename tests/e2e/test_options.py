"""The options and settings that look after people, keys and files."""

import json
import os
import re
import shutil
import sqlite3
import sys
from binascii import b2a_uu
from email.message import EmailMessage

from harness import SOURCE, Case


class Usage(Case):
    def test_wrong_usage_exits_2_and_says_what_is_wrong(self):
        for arguments, words in [
                (["-scoer"], "did you mean -score?"), (["-start"], "needs USER"),
                (["-start", "a", "-start", "b"], "once"), (["-match", "5"], "goes with -start"),
                (["-start", "a", "-color", "rR"], "differ by more than case"),
                (["-start", "a", "-direction", "left"], "up or down"), (["-do", "roll"], "-game")]:
            self.assertIn(words, self.alice.refusal(*arguments, status=2))
        self.assertRegex(self.alice("--version"), r"^ldb \d+\.\d+\.\d+\n$")

    def test_help_and_the_manual_have_every_option_and_setting(self):
        help_text = self.alice("-help", "all")
        manual = (SOURCE / "man/ldb.6").read_text()
        settings = (SOURCE / "man/ldbrc.5").read_text()
        self.assertEqual(set(re.findall(r"^  -(\w+)", help_text, re.M)),
                         set(re.findall(r"^\.It Fl (\w+)", manual, re.M)))
        self.assertEqual(set(re.findall(r"^  (\w+)=", help_text, re.M)),
                         set(re.findall(r"^\.It Ic (\w+)", settings, re.M)))

    def test_help_is_one_screen_and_has_topics(self):
        lines = self.alice("-help").splitlines()
        self.assertLessEqual(len(lines), 23)
        self.assertLess(max(map(len, lines)), 80)
        self.assertIn("-drill [KIND]", self.alice("-help", "study"))
        self.assertIn("-crawford", self.alice("-start", "-help"))
        self.assertIn("settings or all", self.alice.run("-help", "chess").stderr)

    def test_ldbrc_names_another_file_and_its_paths_start_at_home(self):
        self.alice.configure(gamefile="games", peoplefile="book", keyfile="secret",
                             backupfile="copy", colors="ab", nonsense="1")
        self.alice.environment["LDBRC"] = str(self.folder / "elsewhere")
        (self.alice.home / ".ldbrc").rename(self.folder / "elsewhere")
        self.assertIn("nonsense", self.alice.run("-start", self.bob.address).stderr)
        for name in ("games", "book", "secret", "copy"):
            self.assertEqual((self.alice.home / name).stat().st_mode & 0o777, 0o600)
        self.assertIn("You are a", self.alice("-show", "bob"))

    def test_read_comes_before_a_command_that_only_looks(self):
        self.begin()
        self.alice.configure(nonsense="1")
        for command in ("-show", "-dump"):
            if self.mover() is self.alice:
                self.take_turns(1)
            self.take_turns(1)
            stale = self.alice(command, "bob")
            fresh = self.alice.run("-read", command, "bob")
            self.assertNotEqual(fresh.stdout, stale)
            self.assertEqual(fresh.stdout, self.alice(command, "bob"))
            self.assertEqual(fresh.stderr.count("nonsense"), 1)

    def test_a_bad_setting_stops_the_run(self):
        self.alice.configure(direction="left")
        self.assertRegex(self.alice.refusal("-list"), r"\.ldbrc:5: direction .* up or down")


class People(Case):
    def test_the_people_file_can_be_edited_and_an_alias_starts_a_game(self):
        self.begin()
        book = self.alice.home / ".ldbpeople"
        book.write_text(book.read_text().replace("alias=bob", "Alias = rob") +
                        "\nalias=zoë\naddr=zoe@ldb.test\n", encoding="utf-16", newline="\r\n")
        self.assertEqual(self.alice.table()["opponent"], "rob")
        self.assertIn("zoe@ldb.test", self.alice("-start", "zoë"))
        self.alice("-start", "rob")
        self.assertIn("accepted for you", self.bob("-read"))
        self.assertIn("several tables", self.alice.refusal("-show", "rob"))

    def test_accept_none_asks_even_a_friend_and_accept_all_asks_nobody(self):
        self.bob.configure(accept="all")
        self.alice("-start", self.bob.address)
        self.assertIn("accepted for you", self.bob("-read"))
        self.bob.configure(accept="none")
        self.alice("-start", self.bob.address)
        self.assertIn("-do accept", self.bob("-read"))

    def test_the_first_myaddr_used_with_someone_is_remembered(self):
        self.alice("-start", self.bob.address, "-myaddr", "games@ldb.test")
        self.alice("-start", self.bob.address)
        self.assertEqual(self.bob("-read").count("<games@ldb.test>"), 2)

    def test_a_new_address_is_used_only_once_confirmed(self):
        self.begin()
        self.alice.configure(myaddr="moved@ldb.test")
        self.alice("-newaddr")
        self.assertIn("ldb -confirm alice", self.bob("-read"))
        self.bob("-game", "alice", "-say", "one")
        self.assertFalse((self.bob.post / "moved@ldb.test").exists())
        self.bob("-confirm", "alice")
        self.bob("-game", "alice", "-say", "two")
        self.assertIn("two", (self.bob.post / "moved@ldb.test").read_text())

    def test_a_broadcast_reaches_each_opponent_once_and_can_be_read_without_ldb(self):
        self.begin()
        self.alice("-start", "bob")
        before = len(self.bob.mails())
        self.alice("-broadcast", stdin="Away until May.\n")
        (self.alice.home / "note").write_text("Back again.")
        self.alice("-broadcast", "note")
        texts = [mail.get_content() for mail in self.bob.mails()[before:]]
        self.assertEqual([text.splitlines()[0] for text in texts],
                         ["Away until May.", "Back again."])
        self.assertIn("says: Away until May.", self.bob("-read"))

    def test_a_director_pairs_two_players_and_sees_each_result_once(self):
        carol = self.player("carol")
        carol("-remotestart", self.alice.address, self.bob.address, "-notify", carol.address,
              "-color", "xo", "-match", 1)
        self.assertIn("asks you to invite bob@ldb.test", self.alice("-read"))
        self.assertEqual(self.bob.mails(), [])
        self.take_turns(3)
        self.assertIn("You are x", self.alice("-show", "bob"))
        winner = self.concede()
        seen = carol("-read")
        self.assertEqual(seen.count(f"{winner.address} beat"), 1)
        self.assertIn("the two reports agree", seen)
        self.assertEqual((carol("-read", carol.mailbox), carol.tables()), ("", []))

    def test_a_listed_director_needs_no_consent(self):
        carol = self.player("carol")
        self.alice.configure(director=carol("-fingerprint").split()[0].lower())
        carol("-remotestart", self.alice.address, self.bob.address)
        self.alice("-read")
        self.assertEqual(len(self.bob.mails()), 1)


class Losses(Case):
    def lose_database(self):
        for path in (self.bob.home / ".ldbdata", self.bob.home / ".ldbpeople", self.bob.mailbox):
            path.unlink(missing_ok=True)

    def rescue(self, form):
        """What Alice sends to Bob, who has lost his game file."""
        data, dump = (self.alice.home / ".ldbdata").read_bytes(), self.alice("-dump", "bob")
        mail = EmailMessage()
        mail["From"] = self.alice.address
        mail.set_content(dump if form == "mail" else "Here.", cte="base64")
        note = mail.as_bytes()
        mail.add_attachment(data, maintype="application", subtype="octet-stream")
        header = b"From: alice@ldb.test\n\n"
        lines = [b2a_uu(data[at:at + 45]).rstrip() + b"\n" for at in range(0, len(data), 45)]
        return {"dump": dump.encode(), "mail": note, "data file": data,
                "attached": b"From a\n" + note + b"\nFrom a\n" + mail.as_bytes(),
                "piped": header + data + b"\n",
                "uuencoded": header + b"begin 600 x\n" + b"".join(lines) + b"`\nend\n"}[form]

    def test_a_lost_match_is_rebuilt_from_a_dump_or_a_data_file_bare_or_in_a_mail(self):
        self.begin("-match", 3)
        for form in ("dump", "mail", "data file", "attached", "piped", "uuencoded"):
            self.take_turns(1)
            self.mover()
            self.bob("-read")
            before = self.bob.untimed_tables()
            (self.bob.home / "rescue").write_bytes(self.rescue(form))
            self.lose_database()
            self.assertIn("not confirmed", self.bob.refusal("-reconstruct", "rescue", stdin="n\n"))
            self.assertEqual(self.bob.tables(), [])
            self.assertIn("Position ID", self.bob("-reconstruct", "rescue", stdin="y\n"))
            self.assertEqual(self.bob.untimed_tables(), before, form)
        self.finish()

    def test_a_gigabyte_of_junk_is_refused_in_little_memory(self):
        junk = self.bob.home / "junk"
        for start, words in ((b"", "no ldb packets"), (b"SQLite format 3", "another program")):
            junk.write_bytes(start)
            os.truncate(junk, 10**9)
            process = self.bob.start("-reconstruct", junk)
            _, status, usage = os.wait4(process.pid, 0)
            process.returncode = os.waitstatus_to_exitcode(status)
            self.assertEqual(process.returncode, 1)
            self.assertIn(words, self.bob.log())
            self.assertLess(usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024), 3 * 10**8)

    def test_a_match_is_rebuilt_from_the_far_end_of_a_large_file(self):
        self.begin("-match", 3)
        self.mover()
        before = self.bob.untimed_tables()
        for form in ("dump", "mail", "piped", "uuencoded"):
            filler = (b"x" * 70 + b"\n") * 100_000
            (self.bob.home / "rescue").write_bytes(filler + b"\nFrom a\n" + self.rescue(form))
            self.lose_database()
            self.bob("-reconstruct", "rescue", stdin="y\n")
            self.assertEqual(self.bob.untimed_tables(), before, form)

    def test_after_a_lost_key_a_new_table_carries_the_score(self):
        self.begin("-match", 7, "-crawford")
        old = self.bob("-fingerprint").split()[0]
        self.assertIn("the same", self.alice("-fingerprint", "bob", old.replace("-", " ").lower()))
        (self.bob.home / ".ldbkey").unlink()
        self.assertIn("-newkey", self.bob.refusal("-read"))
        new = re.search(r"(\w{4}-){5}\w{4}", self.bob("-newkey"))[0]
        self.assertIn("earlier key", self.bob("-list"))
        self.bob("-start", "alice", "-match", 7, "-crawford", "-carry", "6-2,post")
        self.assertIn(f"ldb -trust bob {new}", self.alice("-read"))
        self.assertIn("DIFFER", self.alice.refusal("-fingerprint", "bob", new))
        self.assertIn("old key, and is closed", self.alice("-trust", "bob", new))
        self.assertIn("without their earlier key", self.alice("-list"))
        self.assertEqual(json.loads(self.alice("-score", "-json"))["total"]["games"],
                         {"won": 0, "lost": 0})
        self.alice("-game", "bob", "-do", "accept")
        shown = json.loads(self.alice("-show", "bob", "-json"))
        self.assertEqual((shown["score"], shown["crawford_game"]), ([2, 6], False))

    def test_a_damaged_database_is_left_alone_and_play_goes_on_from_the_backup(self):
        self.begin("-match", 3)
        games, backup = self.bob.home / ".ldbdata", self.bob.home / ".oldldbdata"
        os.utime(backup, (0, 0))
        self.bob("-read")
        self.take_turns(3)
        os.utime(backup, (0, 0))
        sound = backup.read_bytes()
        damaged = games.read_bytes()[:8192] + b"\xff" * 20000 + games.read_bytes()[28192:]
        games.write_bytes(damaged)
        self.assertIn(f'cp "{backup}" "{games}"', self.bob.refusal("-read"))
        self.assertEqual((games.read_bytes(), backup.read_bytes()), (damaged, sound))
        shutil.copy(backup, games)
        self.bob("-read")
        self.finish()

    def test_an_emptied_game_file_is_noticed_and_its_backup_is_kept(self):
        self.begin()
        backup = self.bob.home / ".oldldbdata"
        os.utime(backup, (0, 0))
        sound = backup.read_bytes()
        (self.bob.home / ".ldbdata").write_bytes(b"")
        self.alice("-start", "bob")
        self.bob.configure(accept="none")
        for action in ("-list", "-read"):
            self.assertIn("go on from the backup", self.bob.run(action).stderr)
        self.assertEqual(backup.read_bytes(), sound)

    def test_a_waiting_table_is_resent_when_its_timeout_has_passed(self):
        self.alice("-start", self.bob.address)
        self.bob.mailbox.unlink()
        self.alice("-read")
        self.assertEqual(self.bob.mails(), [])
        with sqlite3.connect(self.alice.home / ".ldbdata") as database:
            database.execute("UPDATE tables SET wake_at = wake_at - 7 * 86400")
        self.alice("-read")
        self.assertEqual(self.bob.mails()[0]["Auto-Submitted"][:4], "auto")
        self.assertIs(self.mover(), self.bob)
