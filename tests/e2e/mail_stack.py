"""Real mail servers on loopback: aiosmtpd takes mail and hands it to Dovecot.

As a module:

    with MailStack() as stack:      # raises unittest.SkipTest if it cannot run here
        ... stack.imap_url, stack.smtp_url, stack.ca_file, stack.passwords["alice"] ...

As a program, `mail_stack.py COMMAND...` runs the command with the servers, and those of
mail_mocks.py, named in LDB_STACK_* variables. SIGHUP restarts the real ones. Status 77 is a skip.
"""

import grp
import imaplib
import importlib.util
import logging
import os
import pwd
import shutil
import signal
import smtplib
import socket
import ssl
import subprocess
import sys
import tempfile
import time
import unittest
import warnings
from base64 import b64decode
from pathlib import Path

from skips import skip

DOMAIN = "ldb.test"
DOVECOT = shutil.which("dovecot", path=os.environ.get("PATH", "") + ":/usr/sbin")
# What the SMTP server says to RCPT, and after DATA, for mail to these users.
EARLY_REFUSALS = {
    "unusual-early": "550 5.4.6 Unusual sending activity detected",
    "curt-early": "550 No"}
LATE_REFUSALS = {
    "spam": "554 5.7.1 looks like spam",
    "unusual": "550 5.4.6 Unusual sending activity detected",
    "odd": "554 6.6.0 Error sending message for delivery",
    "curt": "550 No",
    "full": "552 5.2.2 mailbox full",
    "quota": "554 5.2.0 STOREDRV.Submission.Exception:SubmissionQuotaExceededException",
    "outbound": "554 5.2.0 OutboundSpamException",
    "sendas": "554 5.2.252 SendAsDenied; not allowed to send as this address"}

CONFIGURATION = """
base_dir = {folder}/run
state_dir = {folder}/state
log_path = {folder}/dovecot.log
listen = 127.0.0.1
hostname = localhost
postmaster_address = postmaster@{domain}
protocols = imap lmtp
default_internal_user = {user}
default_internal_group = {group}
default_login_user = {user}
first_valid_uid = 1
ssl = required
ssl_cert = <{folder}/cert.pem
ssl_key = <{folder}/key.pem
auth_mechanisms = plain login xoauth2
auth_username_format = %Ln
auth_failure_delay = 0
mail_location = maildir:~/Maildir
mail_fsync = never
mail_max_userip_connections = 100
namespace inbox {{
  inbox = yes
  mailbox Unwanted {{
    special_use = \\Junk
    auto = create
  }}
  mailbox Kept {{
    special_use = \\Archive
    auto = create
  }}
}}
passdb {{
  driver = passwd-file
  args = {folder}/passwords
}}
userdb {{
  driver = static
  args = uid={uid} gid={gid} home={folder}/home/%n
}}
service anvil {{
  chroot =
  unix_listener anvil-auth-penalty {{
    mode = 0
  }}
}}
service imap-login {{
  chroot =
  inet_listener imap {{
    port = {imap_port}
  }}
  inet_listener imaps {{
    port = {imaps_port}
  }}
}}
"""


def why_unavailable():
    """What this machine lacks, or None."""
    if importlib.util.find_spec("aiosmtpd") is None:
        return f"{sys.executable} lacks aiosmtpd (python3-aiosmtpd)"
    if not shutil.which("openssl"):
        return "openssl is not installed"
    programs = [Path(folder, name) for folder in ("/usr/lib/dovecot", "/usr/libexec/dovecot")
                for name in ("imap", "lmtp")]
    if not DOVECOT or sum(program.exists() for program in programs) < 2:
        return "Dovecot is not installed (dovecot-imapd and dovecot-lmtpd)"
    version = subprocess.run([DOVECOT, "--version"], capture_output=True, text=True).stdout
    if not version.startswith("2.3."):
        return f"the test configuration is for Dovecot 2.3, not {version.strip()}"
    return None


def free_ports(count):
    listeners = [socket.create_server(("127.0.0.1", 0)) for _ in range(count)]
    ports = [listener.getsockname()[1] for listener in listeners]
    for listener in listeners:
        listener.close()
    return ports


class PostOffice:
    """The SMTP server's rules. `later@` is told to try again."""

    def __init__(self, stack):
        self.stack = stack

    def accepts(self, user, password):
        from aiosmtpd.smtp import AuthResult
        known = self.stack.passwords.get(user.decode().partition("@")[0])
        return AuthResult(success=known == password.decode(), handled=False)

    def check_password(self, server, session, envelope, mechanism, login):
        return self.accepts(login.login, login.password)

    async def auth_XOAUTH2(self, server, arguments):
        answer = b64decode(arguments[1]) if arguments[1:] else await server.challenge_auth("")
        fields = dict(field.split(b"=", 1) for field in answer.split(b"\1") if field)
        return self.accepts(fields[b"user"], fields[b"auth"].removeprefix(b"Bearer "))

    async def handle_RCPT(self, server, session, envelope, address, options):
        user, _, domain = address.lower().partition("@")
        if user == "later":
            return "451 4.3.0 try again later"
        if user in EARLY_REFUSALS:
            return EARLY_REFUSALS[user]
        if domain != DOMAIN or user not in [*self.stack.passwords, *LATE_REFUSALS]:
            return "550 5.1.1 no such user here"
        envelope.rcpt_tos.append(address)
        return "250 OK"

    async def handle_DATA(self, server, session, envelope):
        if refusal := LATE_REFUSALS.get(envelope.rcpt_tos[0].partition("@")[0]):
            return refusal
        try:
            for address in envelope.rcpt_tos:
                self.stack.deliver(address, envelope.original_content, envelope.mail_from)
        except OSError:
            return "451 4.3.0 the mail store is down"
        self.stack.sent.append(envelope)
        return "250 OK"


class MailStack:
    """The users are @ldb.test. A user's password also serves as an OAuth token."""

    def __init__(self, users=("alice", "bob", "carol")):
        if reason := why_unavailable():
            skip(reason)
        # Not under TMPDIR: the path of a socket must be short.
        self.folder = Path(tempfile.mkdtemp(prefix="ldb-mail-", dir="/tmp"))
        self.passwords = {user: f"{user}-secret" for user in users}
        self.ca_file = str(self.folder / "cert.pem")
        self.imap_port, self.imaps_port, self.smtp_port = free_ports(3)
        self.imap_url = f"imap://127.0.0.1:{self.imap_port}/INBOX"
        self.imaps_url = f"imaps://127.0.0.1:{self.imaps_port}/INBOX"
        self.smtp_url = f"smtp://127.0.0.1:{self.smtp_port}"
        # The aiosmtpd envelope of each mail accepted.
        self.sent = []
        # For players under faketime: the seconds by which the time of each arrival is put forward.
        self.clock_ahead = 0
        self._dovecot = None
        self._smtp = None
        self._configure()

    def __enter__(self):
        try:
            self.start()
        except BaseException:
            self.close()
            raise
        return self

    def __exit__(self, *exception):
        self.close()

    def address(self, user):
        return f"{user}@{DOMAIN}"

    def maildir(self, user):
        return self.folder / "home" / user / "Maildir"

    def server_context(self):
        context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        context.load_cert_chain(self.ca_file, self.folder / "key.pem")
        return context

    def client_context(self):
        return ssl.create_default_context(cafile=self.ca_file)

    def deliver(self, address, message, sender=f"someone@{DOMAIN}"):
        """Puts a message in a mailbox without going through SMTP."""
        if self.clock_ahead:
            self._deliver_later(self.maildir(address.partition("@")[0]), message)
            return
        with smtplib.LMTP(str(self.folder / "run/lmtp"), local_hostname="localhost") as store:
            store.sendmail(sender, [address], message)

    def _deliver_later(self, maildir, message):
        """Dovecot takes no time of arrival from the future but that of a file."""
        with tempfile.NamedTemporaryFile(dir=maildir / "tmp", delete=False) as file:
            file.write(message)
        path = Path(file.name)
        arrival = time.time() + self.clock_ahead
        os.chown(path, maildir.stat().st_uid, maildir.stat().st_gid)
        os.utime(path, (arrival, arrival))
        path.rename(maildir / "new" / f"{time.time_ns()}.{path.name}")

    def imap(self, user):
        """A session, as the user's mail program would have."""
        session = imaplib.IMAP4_SSL("127.0.0.1", self.imaps_port, ssl_context=self.client_context())
        session.login(user, self.passwords[user])
        return session

    def messages(self, user, mailbox="INBOX"):
        """The flags and the bytes of each."""
        with self.imap(user) as session:
            status, count = session.select(mailbox, readonly=True)
            if status != "OK" or count == [b"0"]:
                return []
            items = session.fetch("1:*", "(FLAGS BODY.PEEK[])")[1]
        return [({flag.decode() for flag in imaplib.ParseFlags(item[0])} - {"\\Recent"}, item[1])
                for item in items if isinstance(item, tuple)]

    def submit(self, user, message):
        """Sends a message through SMTP, as the user's mail program would."""
        with smtplib.SMTP("127.0.0.1", self.smtp_port, local_hostname="localhost") as server:
            server.starttls(context=self.client_context())
            server.login(user, self.passwords[user])
            server.send_message(message)

    def start(self):
        from aiosmtpd.controller import Controller
        logging.getLogger("mail.log").setLevel(logging.CRITICAL)
        warnings.filterwarnings("ignore", module="aiosmtpd")
        self._dovecot = subprocess.Popen([DOVECOT, "-F", "-c", self.folder / "dovecot.conf"],
                                         start_new_session=True)
        self._await_dovecot()
        office = PostOffice(self)
        smtp = Controller(office, hostname="127.0.0.1", port=self.smtp_port, ready_timeout=30,
                          server_hostname="localhost", tls_context=self.server_context(),
                          require_starttls=True, auth_required=True,
                          authenticator=office.check_password)
        smtp.start()
        self._smtp = smtp

    def stop(self):
        """Ends both servers and every connection to them. The mail and the ports are kept."""
        if self._smtp:
            self._smtp.stop()
        if self._dovecot:
            # The whole group, since Dovecot's sessions outlive their master.
            try:
                os.killpg(self._dovecot.pid, signal.SIGKILL)
            except ProcessLookupError:
                pass
            self._dovecot.wait()
            self._await_free_ports()
            (self.folder / "run/master.pid").unlink(missing_ok=True)
        self._dovecot = self._smtp = None

    def restart(self):
        self.stop()
        self.start()

    def close(self):
        self.stop()
        shutil.rmtree(self.folder, ignore_errors=True)

    def _configure(self):
        # Dovecot will not keep mail as root.
        owner = pwd.getpwnam("nobody") if os.geteuid() == 0 else pwd.getpwuid(os.geteuid())
        self.folder.chmod(0o755)
        (self.folder / "home").mkdir()
        os.chown(self.folder / "home", owner.pw_uid, -1)
        subprocess.run(["openssl", "req", "-x509", "-newkey", "ec", "-pkeyopt",
                        "ec_paramgen_curve:P-256", "-nodes", "-days", "60",
                        "-subj", "/CN=localhost",
                        "-addext", "subjectAltName=IP:127.0.0.1,DNS:localhost",
                        "-keyout", self.folder / "key.pem", "-out", self.ca_file],
                       check=True, capture_output=True)
        (self.folder / "passwords").write_text(
            "".join(f"{user}:{{PLAIN}}{secret}\n" for user, secret in self.passwords.items()))
        (self.folder / "passwords").chmod(0o644)
        (self.folder / "dovecot.conf").write_text(CONFIGURATION.format(
            folder=self.folder, domain=DOMAIN, user=owner.pw_name, uid=owner.pw_uid,
            gid=owner.pw_gid, group=grp.getgrgid(owner.pw_gid).gr_name,
            imap_port=self.imap_port, imaps_port=self.imaps_port))

    def _await_dovecot(self):
        deadline = time.monotonic() + 30
        while self._dovecot.poll() is None and time.monotonic() < deadline:
            try:
                with socket.create_connection(("127.0.0.1", self.imap_port), timeout=10) as probe:
                    if probe.recv(100):
                        return
            except OSError:
                time.sleep(0.01)
        log = self.folder / "dovecot.log"
        raise RuntimeError("Dovecot did not start: " + (log.read_text() if log.exists() else ""))

    def _await_free_ports(self):
        deadline = time.monotonic() + 10
        while time.monotonic() < deadline:
            try:
                socket.create_server(("127.0.0.1", self.imap_port)).close()
                socket.create_server(("127.0.0.1", self.imaps_port)).close()
                return
            except OSError:
                time.sleep(0.01)


def run_with_servers(command):
    import mail_mocks
    with MailStack() as stack:
        named = {"IMAP": stack.imap_url, "IMAPS": stack.imaps_url, "SMTP": stack.smtp_url,
                 "CA": stack.ca_file, "FOLDER": str(stack.folder), "PID": str(os.getpid()),
                 **mail_mocks.start_all(stack.server_context(), stack.folder / "overheard",
                                        stack.folder / "stalled")}
        signal.signal(signal.SIGHUP, lambda *_: stack.restart())
        signal.signal(signal.SIGTERM, lambda *_: sys.exit(1))
        variables = {f"LDB_STACK_{name}": value for name, value in named.items()}
        return subprocess.run(command, env=os.environ | variables).returncode


if __name__ == "__main__":
    try:
        sys.exit(run_with_servers(sys.argv[1:]))
    except unittest.SkipTest as reason:
        print(f"skipped: {reason}")
        sys.exit(77)
