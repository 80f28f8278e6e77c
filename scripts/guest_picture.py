"""Makes docs/guest-mail.png from a mail that ldb really sent, in light and in dark.

usage: python3 scripts/guest_picture.py build/ldb     (needs chromium)
"""

import email
import email.policy
import html
import json
import os
import subprocess
import sys
import tempfile
from email.message import EmailMessage
from pathlib import Path

from browser import take_picture

PICTURE = Path(__file__).resolve().parents[1] / "docs/guest-mail.png"
HOST_MOVES = 3
MOST_LINKS = 13
MOST_TURNS = 60


def play_a_little(program: str, home: Path) -> str:
    """Returns the HTML of a mail that offers the guest a few plays."""
    (home / ".ldbrc").write_text("myname=Ann\nmyaddr=ann@example.org\nsendcmd=cat $m > sent\n")

    def ldb(*arguments: str) -> str:
        return subprocess.run([program, *arguments], env={"HOME": str(home), "PATH": os.defpath},
                              check=True, capture_output=True, text=True).stdout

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
        page = str(part.get_content())
        for picture in mail.walk():
            page = page.replace("cid:" + str(picture["Content-ID"]).strip("<>"),
                                f"data:image/png;base64,{picture.get_payload()}")
        if moves >= HOST_MOVES and seat["dice"] and page.count("mailto:") <= MOST_LINKS:
            return page
        if command == "accept":
            command += ", and roll for me"
        (home / "ldb.rcv").write_text(f"From: bob@example.org\nSubject: Re: {mail['Subject']}\n"
                                      f"In-Reply-To: {mail['Message-ID']}\n\n{command}\n")
        ldb("-read")
    sys.exit("no mail had so few plays; try again")


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        home = Path(folder)
        mail = play_a_little(str(Path(sys.argv[1]).resolve()), home)
        phones = "".join(
            f'<iframe width="360" height="960" style="border:1px solid #888;margin:9px;'
            f'color-scheme:{scheme};background:Canvas" '
            f'srcdoc="{html.escape(mail.replace("light dark", scheme))}"></iframe>'
            for scheme in ("light", "dark"))
        (home / "page.html").write_text(f'<meta charset="utf-8"><body style="margin:0">{phones}')
        take_picture(home / "page.html", PICTURE, (760, 1070))


if __name__ == "__main__":
    main()
