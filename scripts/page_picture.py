"""Makes docs/play-page.png from the page that ldb publishes and a link that it really sent.

usage: python3 scripts/page_picture.py build/ldb     (needs chromium)
"""

import base64
import html
import re
import sys
import tempfile
from contextlib import closing
from pathlib import Path

from browser import Phone
from sample_match import guests_turns

PICTURE = Path(__file__).resolve().parents[1] / "docs/play-page.png"
WIDTH, HEIGHT, GAP = 360, 648, 10


def play_a_little(program: str, home: Path) -> str:
    """Publishes the page, and returns the fragment of a turn with an ordinary roll."""
    for turn in guests_turns(program, home, "https://example.org"):
        link = re.search('play.html#(.*?)"', turn.html)
        if link and len(set(turn.dice)) == 2 and "bar" not in turn.best_play:
            return html.unescape(link[1])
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
