"""Stands before Dovecot on loopback, to count what a client does and to make the server moody."""

import asyncio
import re
import threading

# What a rule may return, besides None to pass the command on and bytes to answer it with.
CUT_BEFORE, CUT_AFTER = "cut before", "cut after"


class ImapProxy:
    """`rule(command)` sees each command without its tag. In an answer, TAG stands for the tag."""

    def __init__(self, stack):
        self.stack = stack
        self.rule = lambda command: None
        self.hidden, self.added = [], []
        self.drops_after_bytes = None
        self.reset()
        self._loop = asyncio.new_event_loop()
        self._server = self._loop.run_until_complete(asyncio.start_server(
            self._attend, "127.0.0.1", 0, ssl=stack.server_context(), limit=1 << 26))
        self.url = f"imaps://127.0.0.1:{self._server.sockets[0].getsockname()[1]}/INBOX"
        threading.Thread(target=self._loop.run_forever, daemon=True).start()

    def reset(self):
        self.commands = []
        self.downloaded = 0

    def count(self, pattern):
        return sum(bool(re.match(pattern, command)) for command in self.commands)

    def logins(self):
        return self.count("AUTHENTICATE|LOGIN")

    def close(self):
        self._loop.call_soon_threadsafe(self._server.close)

    async def _attend(self, from_client, to_client):
        try:
            from_server, to_server = await asyncio.open_connection(
                "127.0.0.1", self.stack.imaps_port, ssl=self.stack.client_context(), limit=1 << 26)
        except OSError:
            return to_client.close()
        last_tag = []
        tasks = [asyncio.create_task(self._carry_up(from_client, to_client, to_server, last_tag)),
                 asyncio.create_task(self._carry_down(from_server, to_client, last_tag))]
        await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)
        to_client.close()
        to_server.close()

    async def _carry_up(self, from_client, to_client, to_server, last_tag):
        while line := await from_client.readline():
            tag, _, command = line.strip().decode().partition(" ")
            self.commands += [command] if command else []
            verdict = self.rule(command) if command else None
            if verdict == CUT_BEFORE:
                return
            if isinstance(verdict, bytes):
                to_client.write(verdict.replace(b"TAG", tag.encode()) + b"\r\n")
                if b"TAG" not in verdict:
                    return
                continue
            if verdict == CUT_AFTER:
                last_tag.append(tag.encode())
            to_server.write(line)
            if literal := re.search(r"\{(\d+)\}$", command):
                to_server.write(await from_client.readexactly(int(literal[1]) + 2))

    async def _carry_down(self, from_server, to_client, last_tag):
        carried = 0
        while line := await from_server.readline():
            if last_tag and line.startswith(last_tag[0] + b" "):
                return
            if b"CAPABILITY IMAP4rev1" in line:
                line = re.sub(r" (?:%s)(?=[ \]\r])" % "|".join(self.hidden or ["-"]), "",
                              line.decode()).encode()
                line = line.replace(b"IMAP4rev1", " ".join(["IMAP4rev1", *self.added]).encode())
            if literal := re.search(rb"\{(\d+)\}\r\n$", line):
                line += await from_server.readexactly(int(literal[1]))
            carried += len(line)
            self.downloaded += len(line)
            if self.drops_after_bytes and carried > self.drops_after_bytes:
                return
            to_client.write(line)
