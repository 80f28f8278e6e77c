"""The first run, to a working account. Every server that is named to it is on loopback."""

import json
import stat
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer
from urllib.parse import parse_qs

from harness import Screen
from hosted import Hosted
from mail_stack import free_ports

FAKE_KEYRING = """#!/bin/sh
if [ "$1" = store ]; then cat > "$HOME/keyring"; else cat "$HOME/keyring"; fi
"""


class SignInService(BaseHTTPRequestHandler):
    """Microsoft's device flow, as its documentation has it. Alice's password is the token."""

    def do_POST(self):
        body = self.rfile.read(int(self.headers["Content-Length"])).decode()
        form = {name: value for name, [value] in parse_qs(body).items()}
        self.server.heard.append(form)
        answer = self.answer(form)
        self.send_response(400 if "error" in answer else 200)
        self.end_headers()
        self.wfile.write(json.dumps(answer).encode())

    def answer(self, form):
        if form["client_id"] != "my-app":
            return {"error": "unauthorized_client", "error_description": "AADSTS700016: no app"}
        if self.path == "/v2.0/devicecode":
            return {"device_code": "d&1", "user_code": "ABC123", "interval": 1, "expires_in": 900,
                    "verification_uri": "https://login.test/device"}
        if form.get("device_code") == "d&1" and len(self.server.heard) <= 3:
            return {"error": "authorization_pending"}
        if form.get("device_code") == "d&1" or form.get("refresh_token") == self.server.refresh:
            self.server.refresh += "+"
            return {"access_token": "alice-secret", "refresh_token": self.server.refresh,
                    "expires_in": 3600}
        return {"error": "invalid_grant"}

    def log_message(self, *arguments):
        pass


class NewUser(Hosted):
    def setUp(self):
        super().setUp()
        (self.alice.home / ".ldbrc").unlink()
        # The user's real keyring must stay out of it.
        self.tools = self.folder / "tools"
        self.tools.mkdir()
        self.alice.environment["PATH"] = f"{self.tools}:{self.alice.environment['PATH']}"
        for name in ("secret-tool", "security"):
            self.add_tool(name, "#!/bin/sh\nexit 1\n")

    def add_tool(self, name, text):
        (self.tools / name).write_text(text)
        (self.tools / name).chmod(0o755)

    def set_up(self, address, *more, status=0, smtp=None):
        answers = ["Alice", address, "1", self.proxy.url, self.stack.ca_file,
                   smtp or self.stack.smtp_url, *more]
        return self.alice("-setup", stdin="".join(f"{answer}\n" for answer in answers),
                          status=status)

    def settings(self):
        return (self.alice.home / ".ldbrc").read_text()


class FirstRun(NewUser):
    def test_each_mistake_leads_back_to_its_question_and_the_end_is_a_working_account(self):
        screen = Screen(self, self.alice, "-start", self.bob.address, size=(80, 100))
        for question, answer in [
                ("now? [Y/n]", ""), ("Your name:", "Zoë"), ("address:", "not an address"),
                ("address:", self.alice.address), ("3 [1]:", ""),
                ("imap.ldb.test/INBOX]:", f"imaps://127.0.0.1:{free_ports(1)[0]}"),
                ("]:", self.stack.imaps_url), ("[y/N]", ""), ("server:", self.stack.ca_file),
                ("smtp.ldb.test]:", self.stack.smtp_url), ("[alice@ldb.test]:", "alicia"),
                ("prints it:", "alice-secret"), ("Login name [alicia]:", "alice"),
                ("prints it:", "alice-secret"), ("folder? [Y/n]", ""), ("yourself? [Y/n]", "")]:
            screen.answer(question, answer)
        shown = screen.expect("restored, status 0")
        for words in ("could not connect", "not trusted", "was refused", "the test mail arrived"):
            self.assertIn(words, shown.replace("\n", " "))
        self.assertNotIn("alice-secret", shown + self.settings())
        self.assertEqual(stat.S_IMODE((self.alice.home / ".ldbpassword").stat().st_mode), 0o600)
        self.assertIn("folder=ldb", self.settings())
        self.assertIn("The folder ldb is ready", shown)
        self.assertIn("Zoë", self.bob("-read"))

    def test_the_password_goes_to_a_keyring_that_works(self):
        self.add_tool("secret-tool", FAKE_KEYRING)
        self.assertIn("in your keyring",
                      self.set_up(self.alice.address, "", "alice-secret", "n", "n"))
        self.assertFalse((self.alice.home / ".ldbpassword").exists())
        self.assertNotIn("folder", self.settings())
        self.alice("-doctor")

    def test_the_folder_beside_a_maildir_is_made_on_the_spot(self):
        for part in ("new", "cur", "tmp"):
            (self.alice.home / "Mail" / part).mkdir(parents=True)
        self.alice("-setup", stdin="Alice\nalice@ldb.test\n2\nMail\ntrue\ny\nn\n")
        self.assertTrue((self.alice.home / "Mail/.ldb/cur").is_dir())

    def test_questions_that_are_not_finished_leave_no_file(self):
        self.set_up(self.alice.address, "", "alice-secret", status=1)
        self.assertEqual(list(self.alice.home.glob(".*")), [])

    def test_microsoft_signs_in_by_a_code_and_renews_its_token(self):
        service = HTTPServer(("127.0.0.1", 0), SignInService)
        service.socket = self.stack.server_context().wrap_socket(service.socket, server_side=True)
        service.heard, service.refresh = [], "r"
        threading.Thread(target=service.serve_forever, daemon=True).start()
        self.addCleanup(service.server_close)
        self.addCleanup(service.shutdown)
        url = f"https://127.0.0.1:{service.server_port}/v2.0"
        shown = self.set_up("alice@outlook.com", "", "y", "wrong-app", url, "n", "my-app", url,
                            "n", "n")
        for words in ("outlook.office365.com", "AADSTS700016", "ABC123", "Both servers took",
                      "without a directory", "5.7.139", "Let devices and apps use IMAP"):
            self.assertIn(words, shown.replace("\n", " "))
        self.assertIn("offline_access https://outlook.office.com/IMAP", service.heard[1]["scope"])

        tokens = self.alice.home / ".ldbtoken"
        self.assertEqual(stat.S_IMODE(tokens.stat().st_mode), 0o600)

        def expire():
            tokens.write_text(json.dumps(json.loads(tokens.read_text()) | {"expires": 1}))
        for _ in range(2):
            expire()
            self.alice("-read")
            self.alice("-read")
        self.assertEqual([form["refresh_token"] for form in service.heard[4:]], ["r+", "r++"])
        service.refresh = "revoked"
        expire()
        self.assertIn("run ldb -signin", self.alice.refusal("-read"))
        self.assertIn("You are signed in", self.alice("-signin"))
        self.alice("-read")
