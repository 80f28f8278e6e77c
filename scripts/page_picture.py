"""Makes docs/play-page.png from the page that ldb publishes and a link that it really sent.

usage: python3 scripts/page_picture.py build/ldb     (needs chromium)
"""

import base64
import email
import email.policy
import html
import json
import os
import re
import subprocess
import sys
import tempfile
from contextlib import closing
from email.message import EmailMessage
from pathlib import Path

from browser import Phone

PICTURE = Path(__file__).resolve().parents[1] / "docs/play-page.png"
WIDTH, HEIGHT, GAP = 360, 648, 10
HOST_MOVES = 3
MOST_TURNS = 60


def play_a_little(program: str, home: Path) -> str:
    """Publishes the page, and returns the fragment of a turn with an ordinary roll."""
    (home / ".ldbrc").write_text("myname=Ann\nmyaddr=ann@example.org\nsendcmd=cat $m > sent\n"
                                 "site=https://example.org\n")

    def ldb(*arguments: str) -> str:
        return subprocess.run([program, *arguments], env={"HOME": str(home), "PATH": os.defpath},
                              check=True, capture_output=True, text=True).stdout

    ldb("-publish", str(home))
    ldb("-start", "bob@example.org", "-guest", "-match", "5", "-crawford")
    moves = 0
    for _ in range(MOST_TURNS):
        table = json.loads(ldb("-show", "bob", "-json"))
        is_host = table["waiting"] == "me"
        seat = table if is_host else table["guest"]
        command = seat["commands"][0]
        if command == "move":
            dice = "".join(map(str, seat["dice"]))
            command = ldb("-hint", table["position_id"], dice).partition("\t")[0] or command
        if is_host:
            moves += len(seat["dice"]) // 2
            ldb("-game", "bob", "-do", command, "-say", "Feeling lucky?" if seat["dice"] else "")
            continue
        mail = email.message_from_bytes((home / "sent").read_bytes(), policy=email.policy.default)
        assert isinstance(mail, EmailMessage)
        part = mail.get_body(["html"])
        assert isinstance(part, EmailMessage)
        link = re.search('play.html#(.*?)"', part.get_content())
        if link and moves >= HOST_MOVES and len(set(seat["dice"])) == 2 and "bar" not in command:
            return html.unescape(link[1])
        if command == "accept":
            command += ", and roll for me"
        (home / "ldb.rcv").write_text(f"From: bob@example.org\nSubject: Re: {mail['Subject']}\n"
                                      f"In-Reply-To: {mail['Message-ID']}\n\n{command}\n")
        ldb("-read")
    sys.exit("no turn would do; try again")


def take_pictures(phone: Phone, link: str) -> list[bytes]:
    """The turn as it opens, with a checker in the hand, and ready to send."""
    phone.resize(WIDTH, HEIGHT, 2)
    phone.visit(link)
    pictures = [phone.picture()]
    # The checker with the most targets shows them best.
    step = phone.value("""shownTable.draft.nextSteps.sort((a, b) =>
        shownTable.targetsOf(b.from).length - shownTable.targetsOf(a.from).length)[0]""")
    phone.prefer("dark")
    phone.hold(*(f'[data-place="{step[end]}"]' for end in ("from", "to")))
    phone.settle()
    pictures.append(phone.picture())
    phone.finger("End")
    phone.prefer("light")
    if phone.value("document.querySelector('.source') !== null"):
        phone.touch(".source")
    return [*pictures, phone.picture()]


def main() -> None:
    with tempfile.TemporaryDirectory() as folder, closing(Phone()) as phone:
        home = Path(folder)
        fragment = play_a_little(str(Path(sys.argv[1]).resolve()), home)
        pictures = take_pictures(phone, f"{(home / 'play.html').as_uri()}#{fragment}")
        (home / "all.html").write_text(
            '<meta name="viewport" content="width=device-width">'
            '<body style="margin:0;display:flex">'
            + "".join(f'<img width="{WIDTH}" style="margin:{GAP}px;outline:1px solid #888;'
                      f'border-radius:12px" src="data:image/png;base64,'
                      f'{base64.b64encode(picture).decode()}">' for picture in pictures))
        phone.resize(len(pictures) * (WIDTH + 2 * GAP), HEIGHT + 2 * GAP)
        phone.visit((home / "all.html").as_uri())
        PICTURE.write_bytes(phone.picture())


if __name__ == "__main__":
    main()
