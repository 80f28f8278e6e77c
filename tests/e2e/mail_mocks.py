"""Mail servers on loopback that misbehave in ways that the real ones cannot be made to."""

import socket
import threading
from functools import partial
from itertools import takewhile

MESSAGE = b"Subject: ldbturn\r\n\r\nfrom the mock\r\n"


def serve(converse, context=None):
    """Calls converse(stream) for each client, until this process ends. Returns the port."""
    listener = socket.create_server(("127.0.0.1", 0))

    def attend(client):
        try:
            with context.wrap_socket(client, server_side=True) if context else client as line:
                with line.makefile("rwb") as stream:
                    converse(stream)
        except OSError:
            pass

    def accept():
        while True:
            threading.Thread(target=attend, args=(listener.accept()[0],), daemon=True).start()

    threading.Thread(target=accept, daemon=True).start()
    return listener.getsockname()[1]


def say(stream, *lines):
    stream.write(b"".join(line + b"\r\n" for line in lines))
    stream.flush()


def stall(stream, sign):
    """By the file `sign`, a test knows that its client now waits."""
    sign.touch()
    while stream.read1(65536):
        pass


def without_tls(greeting, answer, record):
    """Offers a login in the clear, and appends all that it is told to the file `record`."""
    def converse(stream):
        say(stream, greeting)
        for line in stream:
            with open(record, "ab") as heard:
                heard.write(line)
            say(stream, *answer(line))
    return converse


def plain_imap_answer(line):
    return b"* CAPABILITY IMAP4rev1 AUTH=PLAIN", line.split()[0] + b" OK done"


def plain_smtp_answer(line):
    return (b"250-localhost", b"250 AUTH PLAIN") if line.startswith(b"EHLO") else (b"221 bye",)


def members(ranges):
    """Of an IMAP set, such as 1,4:6, in a mailbox of 300."""
    for part in ranges.replace(b"*", b"300").split(b","):
        ends = [int(end) for end in part.split(b":")]
        yield from range(min(ends), min(max(ends), 300) + 1)


def faulty_imap(stream, sign):
    """The mailbox's name picks the fault: stall, drop, huge, or nosearch with 300 messages."""
    say(stream, b"* OK ready")
    fault = b""
    for line in stream:
        tag, verb, *rest = line.split()
        if verb == b"EXAMINE":
            fault = rest[0].strip(b'"')
            say(stream, b"* 300 EXISTS", b"* OK [UIDVALIDITY 7] yes")
        elif b"TEXT" in rest and fault == b"nosearch":
            say(stream, tag + b" NO searching is turned off")
            continue
        elif b"SEARCH" in rest:
            within = rest[rest.index(b"UID") + 1] if b"UID" in rest else b"1:*"
            say(stream, b"* SEARCH " + b" ".join(b"%d" % uid for uid in members(within)))
        elif verb == b"FETCH" and rest[1] == b"(UID)":
            say(stream, *(b"* %d FETCH (UID %d)" % (uid, uid) for uid in members(rest[0])))
        elif b"FETCH" in rest and fault == b"nosearch":
            for uid in members(rest[1]):
                say(stream, b"* %d FETCH (BODY[]<0> {%d}" % (uid, len(MESSAGE)),
                    MESSAGE + b" UID %d)" % uid)
        elif b"FETCH" in rest:
            size = 4_000_000_000 if fault == b"huge" else 1000
            say(stream, b"* 1 FETCH (UID 1 BODY[]<0> {%d}" % size, b"Subject: cut short")
            return None if fault == b"drop" else stall(stream, sign)
        say(stream, tag + b" OK done")


def faulty_smtp(stream, sign):
    """After DATA, mail for drop@ is hung up on, and mail for stall@ is never answered. Mail for
    mute@ is taken, and then QUIT is not answered."""
    say(stream, b"220 ready")
    recipient = b""
    for line in stream:
        if line.startswith(b"RCPT"):
            recipient = line
        if line.startswith(b"DATA"):
            say(stream, b"354 go on")
            if b"<drop@" in recipient:
                return
            if b"<mute@" in recipient:
                while stream.readline() not in (b".\r\n", b""):
                    pass
                say(stream, b"250 taken")
            return stall(stream, sign)
        say(stream, b"530 5.7.0 Authentication required" if b"<login@" in line else b"250 OK")


class RationedSmtp:
    """Like Gmail, it answers 454 after a few logins. It refuses nobody@, and `taken` holds the
    recipient and text of each mail. Once a connection has carried `most_mails`, the step
    `fails_at` (MAIL, RCPT, DATA or the final dot) gets `last_words`, if any, and it hangs up."""

    def __init__(self, context, most_logins=3):
        self.most_logins, self.logins, self.taken = most_logins, 0, []
        self.most_mails, self.fails_at, self.last_words = None, b"MAIL", []
        self.has_heard_quit = False
        self.url = f"smtps://127.0.0.1:{serve(self.converse, context)}"

    def recipients(self):
        return sorted(recipient for recipient, _ in self.taken)

    def log_in(self, stream, line):
        if len(line.split()) == 2:
            say(stream, b"334 ")
            stream.readline()
        self.logins += 1
        if self.logins <= self.most_logins:
            return say(stream, b"235 2.7.0 Accepted")
        say(stream, b"454-4.7.0 Too many login attempts,", b"454 4.7.0 please try again later.")

    def converse(self, stream):
        say(stream, b"220 ready")
        carried, has_sender, recipient = 0, False, ""
        for line in stream:
            verb = line[:4]
            is_spent = carried == self.most_mails
            if is_spent and verb == self.fails_at:
                return say(stream, *self.last_words)
            if verb == b"EHLO":
                say(stream, b"250-localhost", b"250 AUTH PLAIN")
            elif verb == b"AUTH":
                self.log_in(stream, line)
            elif verb == b"MAIL":
                say(stream, b"503 5.5.1 nested MAIL" if has_sender else b"250 OK")
                has_sender = True
            elif verb == b"RCPT":
                recipient = line.decode().partition("<")[2].partition(">")[0]
                is_known = not recipient.startswith("nobody")
                say(stream, *([b"250 OK"] if is_known else [b"550-5.1.1 No", b"550 5.1.1 user"]))
            elif verb == b"DATA":
                say(stream, b"354 go on")
                text = b"".join(takewhile(b".\r\n".__ne__, stream))
                if is_spent and self.fails_at == b".":
                    return say(stream, *self.last_words)
                self.taken.append((recipient, text))
                carried, has_sender = carried + 1, False
                say(stream, b"250 taken")
            else:
                self.has_heard_quit |= verb == b"QUIT"
                has_sender = False
                say(stream, b"250 OK")


def smtp_auth_disabled(stream):
    """As Outlook.com answers some personal accounts, whatever their secret."""
    say(stream, b"220 ready")
    for line in stream:
        if line.startswith(b"EHLO"):
            say(stream, b"250-localhost", b"250 AUTH PLAIN XOAUTH2")
        else:
            say(stream, b"535 5.7.139 Authentication unsuccessful, SmtpClientAuthentication is "
                        b"disabled for the Mailbox.")


def start_all(context, record, stalled):
    """Returns the servers' addresses by name."""
    ports = {
        "SILENT": serve(partial(stall, sign=stalled)),
        "PLAIN_IMAP": serve(without_tls(b"* OK ready", plain_imap_answer, record)),
        "PLAIN_SMTP": serve(without_tls(b"220 ready", plain_smtp_answer, record)),
        "FAULTY_IMAP": serve(partial(faulty_imap, sign=stalled), context),
        "FAULTY_SMTP": serve(partial(faulty_smtp, sign=stalled), context),
    }
    return {name: f"127.0.0.1:{port}" for name, port in ports.items()}
