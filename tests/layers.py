"""Holds the layout that docs/development.md draws: what may include what."""

import graphlib
import re
import unittest
from pathlib import Path

SOURCE = Path(__file__).resolve().parents[1]

CLIENT = {"rules", "record", "engine", "protocol", "club", "mail", "store", "render",
          "words/game"}
# Every folder may also include itself and base.
BELOW = {"base": set(), "rules": set(), "club": set(), "mail": set(), "store": {"club"},
         "protocol": {"rules", "club"}, "record": {"rules"}, "engine": {"rules", "record"},
         "words/game": {"rules", "record", "protocol", "club", "store"},
         "tui": {"rules", "record", "club", "words/game"},
         "study": {"rules", "record", "engine", "protocol", "store"},
         "render": {"rules", "record", "engine", "club", "study", "words/game"},
         "app": CLIENT,
         "words": CLIENT - {"mail", "engine"} | {"app"},
         "session": CLIENT | {"app", "study", "words"},
         "cli": CLIENT - {"store"} | {"app", "study", "words", "session", "tui"}}
# The plain data that screens draw.
VIEWS = {"session/tables/table_view", "study/opinion"}
# A room may include only those before it. "" is the folder itself.
ROOMS = {"app": ["config", "memory", "notices", "table", "outbox", "play", "time", "guest",
                 "pairing_by_hand", "club", "folder", "intake", "home"],
         "cli": ["options", "console", "json", "setup", "files", "screens", "commands", "program"],
         "engine": ["", "bearoff", "net", "cube", "search", "rollout", "player", "analysis",
                    "tables", "trainer"],
         "mail": ["message", "server", "scan", "local", "imap", "send", ""],
         "record": ["", "mat", "sgf", "xg", "files"],
         "render": ["text", "picture", "link", "mail", "pages"],
         "session": ["mail", "tables", "study"],
         "tui": ["", "terminal", "widgets", "board", "table", "entry", "screens", "editions"],
         "words": ["table", "notices", "letters"]}
# The libraries, by the start of their headers' names.
OWNERS = {"sodium": "protocol", "sqlite3": "store", "curses": "tui", "curl/": "mail",
          "libxml/": "mail", "resolv": "mail", "unicode/": "base", "uchardet": "base",
          "png.h": "render"}


def sources():
    """Each file, with its module: its path as an include names it, without the ending."""
    for top in ("src", "mail", "store", "tui"):
        for path in sorted([*(SOURCE / top).rglob("*.h"), *(SOURCE / top).rglob("*.cpp")]):
            yield path, path.relative_to(SOURCE).with_suffix("").as_posix().removeprefix("src/")


def included(path):
    return set(re.findall(r'^#include "(.+)\.h"', path.read_text(), re.M))


def folder_of(module):
    """The words that need nothing of the client are a layer of their own, below it."""
    return "words/game" if module.startswith("words/game/") else module.split("/")[0]


def room_of(module):
    return "/".join(module.split("/")[1:-1])


class Layers(unittest.TestCase):
    def test_each_folder_includes_only_what_it_may(self):
        for path, module in sources():
            name = folder_of(module)
            used = set(map(folder_of, included(path) - (VIEWS if name == "tui" else set())))
            self.assertLessEqual(used, BELOW[name] | {"base", name}, path)
            for library, owner in OWNERS.items():
                if f"#include <{library}" in path.read_text():
                    self.assertEqual((name, path.suffix), (owner, ".cpp"), path)

    def test_a_view_brings_nothing_of_the_client_with_it(self):
        for view in VIEWS:
            used = set(map(folder_of, included(SOURCE / "src" / f"{view}.h")))
            self.assertLessEqual(used, BELOW["tui"], view)

    def test_each_room_includes_only_those_before_it(self):
        for path, module in sources():
            # Its limits are for all of mail.
            for other in included(path) - {"mail/limits"}:
                if folder_of(other) == folder_of(module) and folder_of(module) in ROOMS:
                    place = ROOMS[folder_of(module)].index
                    self.assertLessEqual(place(room_of(other)), place(room_of(module)),
                                         f"{path} includes {other}")

    def test_a_folder_with_rooms_has_no_others(self):
        for folder, rooms in ROOMS.items():
            found = {room_of(module) for _, module in sources() if folder_of(module) == folder}
            self.assertEqual(found, set(rooms), folder)

    def test_no_modules_include_each_other_in_a_circle(self):
        uses = {}
        for path, module in sources():
            uses.setdefault(module, set()).update(included(path) - {module})
        self.assertGreater(len(list(graphlib.TopologicalSorter(uses).static_order())), 100)

    def test_the_command_line_does_not_reach_into_the_store(self):
        for path, module in sources():
            if folder_of(module) == "cli":
                self.assertNotRegex(path.read_text(), r"\bstore::|(\.|->)(database|person)\b", path)


if __name__ == "__main__":
    unittest.main()
