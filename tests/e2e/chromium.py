"""Asks a real browser about pages."""

import json
import re
import shutil
import subprocess
import sys

from harness import PATIENCE, SOURCE
from skips import skip

sys.path.append(str(SOURCE / "scripts"))
from browser import Phone, chromium  # noqa: E402


def need_chromium():
    if not shutil.which("chromium"):
        skip("chromium is not installed")


def new_phone():
    need_chromium()
    return Phone(PATIENCE)


def measure_frames(folder, frames, script):
    """What the script returns for each of the iframes, whose document it has as `page`."""
    need_chromium()
    (folder / "frames.html").write_text(
        f"<meta charset=utf-8>{frames}<script>onload = () => document.title = JSON.stringify("
        "[...document.querySelectorAll('iframe')].map(frame => frame.contentDocument)"
        f".map(page => {{{script}}}))</script>")
    shown = subprocess.run(
        [*chromium(folder / "browser"), "--dump-dom", (folder / "frames.html").as_uri()],
        capture_output=True, text=True, timeout=PATIENCE).stdout
    return json.loads(re.search("<title>(.*?)</title>", shown)[1])
