"""Makes large mailboxes of ordinary mail, with given texts planted in every encoding.

By count the mail is 35% plain, 20% quoted-printable, 10% base64, 30% text with HTML and 5% with
an attachment, each under about 1.5 kB of header. The same arguments make the same bytes.
"""

import base64
import html
import quopri
import random
from collections.abc import Callable, Iterator
from pathlib import Path

SEPARATOR = b"From sender@example.org Mon Mar  3 09:15:00 2025\n"
DISTINCT_BODIES = 1000
WORDS = ("the of and to in that it is was for with as on be at by this have from or would could "
         "should meeting report order invoice weekend dinner project schedule please thanks photos "
         "world building children holiday update question attached tomorrow").split()
ACCENTED = ["café", "Grüße", "naïve", "—", "señor"]


def entity(content_type: str, encoding: str, content: bytes) -> bytes:
    if encoding == "base64":
        content = base64.encodebytes(content)
    elif encoding == "quoted-printable":
        content = quopri.encodestring(content)
    header = f"Content-Type: {content_type}\nContent-Transfer-Encoding: {encoding}\n\n"
    return header.encode() + content + (b"" if content.endswith(b"\n") else b"\n")


def text_entity(text: str, encoding: str = "8bit", subtype: str = "plain") -> bytes:
    return entity(f"text/{subtype}; charset=utf-8", encoding, text.encode())


def multipart(subtype: str, *parts: bytes) -> bytes:
    boundary = f"=_{subtype}_{sum(map(len, parts)):012}"
    delimiter = f"--{boundary}\n".encode()
    return (f'Content-Type: multipart/{subtype};\n boundary="{boundary}"\n\n'.encode()
            + b"".join(delimiter + part + b"\n" for part in parts) + f"--{boundary}--\n".encode())


def as_html(text: str) -> str:
    lines = "".join(f'<div style="font-family:Arial;color:#222222">{html.escape(line)}</div>'
                    for line in text.splitlines())
    return f'<html><body dir="ltr">{lines}</body></html>\n'


def header(number: int) -> bytes:
    signature = base64.encodebytes(random.Random(number).randbytes(256)).decode()
    hops = "".join(f"Received: from relay{hop}.example.net (relay{hop}.example.net [192.0.2.{hop}])"
                   f"\n\tby mx.example.org with ESMTPS id {number:012x}\n"
                   "\tfor <me@example.org>; Mon, 3 Mar 2025 09:15:00 +0000\n" for hop in range(4))
    return (f"Return-Path: <sender@example.org>\nDelivered-To: me@example.org\n{hops}"
            "DKIM-Signature: v=1; a=rsa-sha256; d=example.org; s=mail; h=from:to:subject;\n\tb="
            + "\n\t".join(signature.split())
            + f"\nFrom: Sender {number % 500} <sender@example.org>\nTo: me@example.org\n"
            f"Subject: About item {number}\nDate: Mon, 3 Mar 2025 09:15:00 +0000\n"
            f"Message-ID: <{number}@example.org>\nMIME-Version: 1.0\n").encode()


def prose(chance: random.Random, words: list[str], per_line: int) -> str:
    lines = chance.randint(100, 900) // per_line
    text = "".join(" ".join(chance.choices(words, k=per_line)) + "\n" for _ in range(lines))
    # A near miss for the search: the name holds "ldb".
    return text + chance.choice(["Ann Lee", "Bob Young", "Ruth Goldberg"]) + "\n"


def ordinary_body(chance: random.Random, percentile: int) -> bytes:
    if percentile < 35:
        return text_entity(prose(chance, WORDS, 10), "7bit")
    text = prose(chance, WORDS + ACCENTED, 30)
    if percentile < 55:
        return text_entity(text, "quoted-printable")
    if percentile < 65:
        return text_entity(text, "base64")
    if percentile < 95:
        return multipart("alternative", text_entity(text, "quoted-printable"),
                         text_entity(as_html(text * 3), "quoted-printable", "html"))
    picture = chance.randbytes(chance.randint(20_000, 300_000))
    return multipart("mixed", text_entity(text), entity("image/jpeg", "base64", picture))


DISGUISES: list[Callable[[str], bytes]] = [
    text_entity,
    lambda text: text_entity(text, "quoted-printable"),
    lambda text: text_entity(text, "base64"),
    lambda text: text_entity(as_html(text), "quoted-printable", "html"),
    lambda text: text_entity(as_html(text), "base64", "html"),
    lambda text: entity("text/plain; charset=utf-16", "base64", text.encode("utf-16")),
    lambda text: multipart("mixed", text_entity("See the file.\n"),
                           entity("application/octet-stream", "base64", text.encode())),
    lambda text: multipart("mixed", text_entity("Forwarded.\n"),
                           entity("message/rfc822", "8bit",
                                  header(0) + text_entity(text, "base64"))),
]


def ordinary_messages() -> Iterator[bytes]:
    chance = random.Random(1)
    bodies = [ordinary_body(chance, index % 100) for index in range(DISTINCT_BODIES)]
    number = 0
    while True:
        number += 1
        yield header(number) + chance.choice(bodies)


def planted_message(planted: list[str], index: int) -> bytes:
    return header(10**9 + index) + DISGUISES[index % len(DISGUISES)](planted[index])


def make_mbox(path: str | Path, size_bytes: int, planted: list[str]) -> None:
    """Writes an mbox of at least that size, with one message for each text, evenly spread."""
    ordinary = ordinary_messages()
    with open(path, "wb") as mbox:
        for index in range(len(planted) + 1):
            while mbox.tell() < size_bytes * (index + 1) // (len(planted) + 1):
                mbox.write(SEPARATOR + next(ordinary) + b"\n")
            if index < len(planted):
                message = planted_message(planted, index).replace(b"\nFrom ", b"\n>From ")
                mbox.write(SEPARATOR + message + b"\n")


def make_maildir(path: str | Path, count: int, planted: list[str]) -> None:
    """Writes a Maildir of `count` messages, those for the texts among them."""
    if len(planted) > count:
        raise ValueError(f"{count} messages cannot hold {len(planted)} texts")
    for name in ("new", "cur", "tmp"):
        Path(path, name).mkdir(parents=True, exist_ok=True)
    places = {index * count // len(planted): index for index in range(len(planted))}
    ordinary = ordinary_messages()
    for number in range(count):
        message = planted_message(planted, places[number]) if number in places else next(ordinary)
        name = f"{1_700_000_000 + number}.M{number}P1.example"
        Path(path, f"new/{name}" if number % 50 == 0 else f"cur/{name}:2,S").write_bytes(message)
