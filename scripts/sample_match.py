"""Ann hosts Bob, a guest, so that the README's pictures show what ldb really sends."""

import email
import email.policy
import json
import os
import subprocess
from collections.abc import Iterator
from email.message import EmailMessage
from pathlib import Path
from typing import NamedTuple

HOST_MOVES = 3
MOST_TURNS = 60


class GuestsTurn(NamedTuple):
    # With its pictures in it.
    html: str
    dice: list[int]
    best_play: str


def guests_turns(program: str, home: Path, site: str = "") -> Iterator[GuestsTurn]:
    """Those with a roll to play, after the first few. With a site, it is published in `home`."""
    (home / ".ldbrc").write_text("myname=Ann\nmyaddr=ann@example.org\nsendcmd=cat $m > sent\n"
                                 + (f"site={site}\n" if site else ""))

    def ldb(*arguments: str) -> str:
        return subprocess.run([program, *arguments], env={"HOME": str(home), "PATH": os.defpath},
                              check=True, capture_output=True, text=True).stdout

    if site:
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
        page = str(part.get_content())
        for picture in mail.walk():
            page = page.replace("cid:" + str(picture["Content-ID"]).strip("<>"),
                                f"data:image/png;base64,{picture.get_payload()}")
        if moves >= HOST_MOVES and seat["dice"]:
            yield GuestsTurn(page, seat["dice"], command)
        if command == "accept":
            command += ", and roll for me"
        (home / "ldb.rcv").write_text(f"From: bob@example.org\nSubject: Re: {mail['Subject']}\n"
                                      f"In-Reply-To: {mail['Message-ID']}\n\n{command}\n")
        ldb("-read")
