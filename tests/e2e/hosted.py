"""Alice and Bob with accounts on the real servers. Alice's IMAP goes through the proxy."""

import os
import shutil
import time
from email.message import EmailMessage

from harness import Case
from imap_proxy import ImapProxy
from mail_stack import MailStack


def use_servers(stack, player):
    (player.home / "password").write_text(stack.passwords[player.name] + "\n")
    player.configure(mailfile=stack.imaps_url, smtp=stack.smtp_url, cafile=stack.ca_file,
                     passwordcmd="cat password")


def other_mail(number, text="See you on Sunday."):
    mail = EmailMessage()
    mail["From"], mail["Subject"] = "carol@ldb.test", f"Other mail {number}"
    mail["Message-ID"] = f"<other{number}@ldb.test>"
    mail.set_content(text)
    return mail


def add_to_maildir(maildir, messages):
    """Quicker than delivery. Returns the files."""
    start = time.time_ns()
    paths = [maildir / "new" / f"{start // 10**9}.M{number:06}P{start}.test"
             for number in range(len(messages))]
    for path, message in zip(paths, messages):
        path.write_bytes(message)
        path.chmod(0o666)
    return paths


class Hosted(Case):
    def setUp(self):
        super().setUp()
        self.stack = self.enterContext(MailStack())
        self.proxy = ImapProxy(self.stack)
        self.addCleanup(self.proxy.close)
        for player in (self.alice, self.bob):
            use_servers(self.stack, player)
        self.alice.configure(mailfile=self.proxy.url)

    def fill(self, messages):
        """Alice's inbox, with files that the server has seen and can read."""
        self.stack.messages("alice")
        add_to_maildir(self.stack.maildir("alice"), messages)
        with self.stack.imap("alice") as session:
            session.select("INBOX")

    def make_unreadable(self, text):
        [path] = [path for folder in ("new", "cur")
                  for path in (self.stack.maildir("alice") / folder).iterdir()
                  if text in path.read_bytes()]
        os.chmod(path, 0)
        return path

    def second_computer(self, *more_files):
        laptop = self.player("laptop")
        for name in (".ldbrc", ".ldbkey", "password", *more_files):
            shutil.copy(self.alice.home / name, laptop.home)
        laptop.settings = dict(self.alice.settings)
        return laptop

    def read_tables(self, player):
        player("-read")
        return player.untimed_tables()
