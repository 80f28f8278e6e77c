"""Turns as the link to play.html carries them."""

import base64
import json
import zlib

TOKEN = "abcdefgh23456789"
OPENING = {24: 2, 13: 5, 8: 3, 6: 5}


def counts(points):
    """The checkers that are not named have been borne off."""
    return [15 - sum(points.values())] + [points.get(place, 0) for place in range(1, 26)]


def board(mine=OPENING, theirs=OPENING, **fields):
    return {"mine": counts(mine), "theirs": counts(theirs), "cube": 1, "crawford": False,
            "score": [1, 2], "length": 5} | fields


def turn(**fields):
    """A field that is given as None is left out."""
    whole = {
        "v": 1, "token": TOKEN, "table": "0123abcd", "seq": 7, "subject": "Backgammon with Alice",
        "them": "Alice", "headline": "You rolled 6-5: your move", "news": "Alice played 3-1.",
        "said": "", "how": "", "stakes": "Match to 5.", "verbs": ["move", "resign"],
        "leastResign": 1, "askOnce": True,
        "board": board(theirs={24: 2, 13: 5, 8: 2, 6: 4, 5: 2}, dice=[6, 5],
                       last={"dice": [3, 1], "steps": [[8, 5, 0], [6, 5, 0]]})} | fields
    return {name: value for name, value in whole.items() if value is not None}


def fragment_of(content):
    data = content if isinstance(content, bytes) else json.dumps(content).encode()
    return f"{base64.urlsafe_b64encode(data).decode().rstrip('=')}.{zlib.crc32(data):08x}"


def turn_in(link):
    return json.loads(base64.urlsafe_b64decode(link.partition("#")[2].partition(".")[0] + "=="))


def position_of(position_id):
    """From GNU Backgammon's ID, in which the player on roll comes second."""
    bits = f"{int.from_bytes(base64.b64decode(position_id + '=='), 'little'):080b}"[::-1]
    runs = [len(run) for run in bits.split("0")]
    theirs, mine = ([15 - sum(side), *side] for side in (runs[:25], runs[25:50]))
    return {"mine": mine, "theirs": theirs}
