"""The club's published site: what is written, what is left alone, and how it fits a phone."""

import html
import json
import re
import shutil
from urllib.parse import parse_qs, urlsplit

from chromium import measure_frames
from harness import Case

AWKWARD_NAMES = ["W" * 40, "<script>alert(1)</script>", "مريم الأحمد", "Fatima Papadopoulos"]


class Site(Case):
    def setUp(self):
        super().setUp()
        self.dora = self.player("dora", sendcmd="true")
        self.www = self.dora.home / "www"

    def create(self, name, kind="roundrobin", players=2):
        names = (["Ann Lee", "Bob Ray", *AWKWARD_NAMES] + [f"Guest N{n}" for n in range(64)])
        (self.dora.home / "entrants").write_text("Name,Email\n" + "".join(
            f"{names[n]},g{n}@ldb.test\n" for n in range(players)))
        self.dora("-event", name, "-format", kind, "-entrants", "entrants", "-match", 11)

    def start(self, name, kind="roundrobin", players=2):
        self.create(name, kind, players)
        for n in range(players):
            self.dora("-event", name, "-do", f"accept g{n}@ldb.test")
        self.dora("-event", name, "-do", "start")

    def pages(self):
        """But for the one on which guests play."""
        return {str(path.relative_to(self.www)): path.read_text()
                for path in self.www.rglob("*") if path.is_file() and path.name != "play.html"}

    def test_someone_with_no_event_gets_a_front_page_whose_links_write_to_them(self):
        self.assertIn("www/index.html", self.dora("-publish", "www"))
        [(file, page)] = self.pages().items()
        self.assertEqual(file, "index.html")
        links = [urlsplit(html.unescape(link)) for link in re.findall('href="(.*?)"', page)]
        self.assertEqual(
            [(link.scheme, link.path, parse_qs(link.query)) for link in links],
            [("mailto", "dora@ldb.test", {"subject": [line], "body": [line]})
             for line in ("Send me my games [ldbclub games]", "Join [ldbclub join]")])

    def test_each_event_keeps_a_folder_of_its_own_and_every_link_leads_somewhere(self):
        self.start("Spring Cup")
        self.create("spring/cup")
        self.dora("-publish", "www")
        before = set(self.pages())
        self.assertIn("spring-cup/results.html", before)
        for name in ("../../up", "Spring-Cup", "<b>杯"):
            self.create(name)
        self.assertIn("5 events", self.dora("-publish", "www/"))
        pages = self.pages()
        self.assertEqual(len(pages), 1 + 5 * 3)
        self.assertLess(before, set(pages))
        for file, page in pages.items():
            self.assertNotRegex(page, r"g\d@|<b>杯")
            for path, mark in re.findall('href="(?!mailto:)([^"#]*)#?([^"]*)"', page):
                target = (self.www / file).parent / path if path else self.www / file
                self.assertIn(f'id="{mark}"' if mark else "", target.read_text())
        # Publishing one event again does not cut it off from the front page.
        self.dora("-event", "Spring Cup", "-publish", "www/spring-cup")
        self.assertIn('"../index.html"', self.pages()["spring-cup/index.html"])
        self.dora("-event", "Spring Cup", "-publish", "alone")
        self.assertNotIn("../", (self.dora.home / "alone/index.html").read_text())

    def test_nothing_is_written_if_anything_is_in_the_way(self):
        self.create("cup")
        for file, cause in [("index.html", "www/index.html was not written by ldb"),
                            ("cup/ratings.html", "www/cup/ratings.html was not written by ldb"),
                            ("cup", "www/cup is not a folder"),
                            ("cup/results.html/wines", "www/cup/results.html is a folder")]:
            (self.www / file).parent.mkdir(parents=True)
            (self.www / file).write_text("My wines")
            self.assertIn(cause, self.dora.refusal("-publish", "www"))
            self.assertEqual(self.pages(), {file: "My wines"})
            shutil.rmtree(self.www)
        self.create("league")
        self.dora("-event", "league", "-publish", "www/cup")
        self.assertIn("has the pages of league", self.dora.refusal("-publish", "www"))
        self.dora("-publish", "www", "-force")
        self.dora("-publish", "www")

    def test_a_front_page_and_an_event_replace_each_other_only_by_force(self):
        self.start("cup")
        event = ("-event", "cup", "-publish", "www")
        self.dora(*event)
        before = self.pages()
        self.assertIn("www/index.html is an event's page", self.dora.refusal("-publish", "www"))
        self.assertEqual(self.pages(), before)
        self.dora("-publish", "www", "-force")
        self.assertIn("www/index.html is the club's front page", self.dora.refusal(*event))
        self.dora("-member", "ann", "-do", "rename Anna Quill")
        self.assertIn("mailto:", self.pages()["index.html"])
        self.dora(*event, "-force")
        self.dora("-member", "bob", "-do", "forget")
        self.assertNotIn("mailto:", self.pages()["index.html"])
        self.assertNotRegex("".join(self.pages().values()), "Ann Lee|Bob Ray")

    def test_a_change_of_member_renews_the_site_but_publishes_nothing_new(self):
        self.start("cup")
        self.create("gone")
        self.dora("-event", "cup", "-do", "record bob beat ann 11-3")
        self.dora("-publish", "www")
        self.assertIn("Bob Ray", self.pages()["index.html"])
        shutil.rmtree(self.www / "gone")
        self.create("surprise")
        said = self.dora("-member", "ann", "-do", "rename Anna Quill")
        self.assertEqual(said.count("Wrote the pages"), 1)
        self.dora("-member", "bob", "-do", "forget")
        self.assertEqual(len(self.pages()), 4)
        for page in self.pages().values():
            self.assertIn("Anna Quill", page)
            self.assertNotRegex(page, "Ann Lee|Bob Ray|surprise|gone/")

    def test_no_page_is_wider_than_a_phone(self):
        for kind, players in [("knockout", 13), ("knockout", 64), ("roundrobin", 6),
                              ("roundrobin", 12), ("ladder", 8)]:
            self.start(f"{kind} {players}", kind, players)
        for table in json.loads(self.dora("-event", "roundrobin 6", "-json"))["tables"][:6]:
            self.dora("-event", "roundrobin 6", "-do",
                      f"record {table['id']} {table['players'][0]} 11-10")
        self.create("W" * 60)
        self.dora("-publish", "www")
        pages = self.pages()
        cases = [(file, width) for file in pages for width in (320, 390)]
        frames = "".join(f'<iframe style="width:{width}px;border:0" '
                         f'srcdoc="{html.escape(pages[file])}"></iframe>' for file, width in cases)
        shown = measure_frames(self.folder, frames, """
            for (const row of page.querySelectorAll('.more')) row.style.display = 'table-row';
            for (const list of page.querySelectorAll('details')) list.open = true;
            const width = page.documentElement.clientWidth;
            const spills = part => part.getBoundingClientRect().right > width - 8
                || part.getBoundingClientRect().left < 0 || part.scrollWidth > part.clientWidth + 1;
            const parts = page.querySelectorAll('h1, nav a, .card, table, .table, .live li');
            const is_seen = text => [...page.querySelectorAll('th, h2, small')].some(
                part => part.textContent == text && part.offsetWidth > 0);
            return [page.documentElement.scrollWidth, [...parts].filter(spills).length,
                    ['Points', 'Cross-table', 'Final'].filter(is_seen)];""")
        expected = {"knockout-13/index.html": ["Final"], "knockout-64/index.html": ["Final"],
                    "roundrobin-6/index.html": ["Points", "Cross-table"],
                    "roundrobin-12/index.html": ["Points"]}
        self.assertEqual(
            dict(zip(cases, shown)),
            {(file, width): [width, 0, expected.get(file, [])] for file, width in cases})
