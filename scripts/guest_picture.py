"""Makes docs/guest-mail.png from a mail that ldb really sent, in light and in dark.

usage: python3 scripts/guest_picture.py build/ldb     (needs chromium)
"""

import html
import sys
import tempfile
from pathlib import Path

from browser import take_picture
from sample_match import guests_turns

PICTURE = Path(__file__).resolve().parents[1] / "docs/guest-mail.png"
MOST_LINKS = 13


def play_a_little(program: str, home: Path) -> str:
    """Returns the HTML of a mail that offers the guest a few plays."""
    for turn in guests_turns(program, home):
        if turn.html.count("mailto:") <= MOST_LINKS:
            return turn.html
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
