"""Web pages in Chromium: pictures of them, and a phone on which to touch them."""

import base64
import json
import os
import select
import subprocess
import tempfile
from pathlib import Path
from typing import Any

Spot = tuple[float, float]


def chromium(profile: Path | str) -> list[str]:
    """The command for a browser that keeps to itself."""
    return ["chromium", "--headless", "--disable-gpu", "--disable-quic", "--no-first-run",
            "--disable-background-networking", "--disable-component-update", "--disable-sync",
            *(["--no-sandbox"] if os.geteuid() == 0 else []), "--hide-scrollbars",
            f"--user-data-dir={profile}"]


def take_picture(page: Path, picture: Path, size: tuple[int, int]) -> None:
    with tempfile.TemporaryDirectory() as profile:
        subprocess.run([*chromium(profile), f"--window-size={size[0]},{size[1]}",
                        f"--screenshot={picture}", page.as_uri()], check=True, capture_output=True)


class DevTools:
    """One tab, driven over a pair of pipes."""

    def __init__(self, patience: float = 120) -> None:
        self.patience = patience
        self.profile = tempfile.TemporaryDirectory(ignore_cleanup_errors=True)
        # Chromium wants the pipes as descriptors 3 and 4.
        self.process = subprocess.Popen(
            ["sh", "-c", 'exec "$@" 3<&0 4>&1 </dev/null >/dev/null 2>&1', "sh",
             *chromium(self.profile.name), "--remote-debugging-pipe"],
            stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        self.unread = b""
        self.calls = 0
        self.events: list[dict[str, Any]] = []
        self.session: dict[str, str] = {}
        tab = self.call("Target.createTarget", url="about:blank")
        self.session = self.call("Target.attachToTarget", flatten=True, **tab)
        for domain in ("Page", "Runtime", "Network", "Log"):
            self.call(f"{domain}.enable")

    def close(self) -> None:
        # It leaves when its pipe is closed.
        try:
            self.process.communicate(timeout=self.patience)
        finally:
            self.process.kill()
            self.profile.cleanup()

    def receive(self) -> Any:
        assert self.process.stdout
        while b"\0" not in self.unread:
            is_ready = select.select([self.process.stdout], [], [], self.patience)[0]
            if not is_ready or not (more := os.read(self.process.stdout.fileno(), 1 << 20)):
                raise RuntimeError("Chromium does not answer")
            self.unread += more
        message, _, self.unread = self.unread.partition(b"\0")
        return json.loads(message)

    def call(self, method: str, **params: Any) -> Any:
        assert self.process.stdin
        self.calls += 1
        request = {"id": self.calls, "method": method, "params": params, **self.session}
        self.process.stdin.write(json.dumps(request).encode() + b"\0")
        self.process.stdin.flush()
        while (message := self.receive()).get("id") != self.calls:
            self.events.append(message)
        if "error" in message:
            raise RuntimeError(f"{method}: {message['error']}")
        return message["result"]

    def told(self, method: str) -> list[Any]:
        """The details of each such event so far."""
        return [event["params"] for event in self.events if event.get("method") == method]

    def value(self, expression: str) -> Any:
        answer = self.call("Runtime.evaluate", expression=expression, returnByValue=True,
                           awaitPromise=True)
        if "exceptionDetails" in answer:
            raise RuntimeError(f"{expression[:200]}: {answer['result'].get('description')}")
        return answer["result"].get("value")

    def visit(self, url: str) -> None:
        """Loads the page afresh, even if only its fragment differs."""
        for step in ("about:blank", url):
            loads = len(self.told("Page.loadEventFired"))
            self.call("Page.navigate", url=step)
            while len(self.told("Page.loadEventFired")) == loads:
                self.events.append(self.receive())


class Phone(DevTools):
    """Counts its touches. A mailto link opens no program, and is kept in `mailed` instead."""

    def __init__(self, patience: float = 120) -> None:
        super().__init__(patience)
        self.touches = 0
        self.call("Emulation.setTouchEmulationEnabled", enabled=True)
        self.call("Emulation.setFocusEmulationEnabled", enabled=True)
        self.call("Page.addScriptToEvaluateOnNewDocument", source="""
            addEventListener('click', event => {
                const link = event.target.closest('a[href]');
                if (link && !event.defaultPrevented) window.mailed = link.href;
                if (link) event.preventDefault();
            })""")
        self.resize(390, 664)
        self.prefer()

    def resize(self, width: int, height: int, scale: int = 1) -> None:
        self.call("Emulation.setDeviceMetricsOverride", width=width, height=height,
                  deviceScaleFactor=scale, mobile=True)

    def prefer(self, scheme: str = "light", motion: str = "reduce") -> None:
        self.call("Emulation.setEmulatedMedia", features=[
            {"name": "prefers-color-scheme", "value": scheme},
            {"name": "prefers-reduced-motion", "value": motion}])

    def middle_of(self, selector: str) -> Spot:
        x, y = self.value(f"""(element => {{
            element.scrollIntoView({{block: 'nearest'}});
            const box = element.getBoundingClientRect();
            return [box.x + box.width / 2, box.y + box.height / 2];
        }})(document.querySelector({json.dumps(selector)}))""")
        return x, y

    def finger(self, action: str, *spots: Spot) -> None:
        self.call("Input.dispatchTouchEvent", type=f"touch{action}",
                  touchPoints=[{"x": x, "y": y} for x, y in spots])

    def hold(self, *selectors: str) -> None:
        """Puts a finger on the first element, and slides it over the others."""
        start, *rest = map(self.middle_of, selectors)
        self.touches += 1
        self.finger("Start", start)
        for spot in rest:
            self.finger("Move", spot)

    def touch(self, *selectors: str) -> None:
        """A tap on one element, or a drag from one to another."""
        self.hold(*selectors)
        self.finger("End")
        self.settle()

    def settle(self) -> None:
        """Input reaches the page with its next frame."""
        self.value("new Promise(done => requestAnimationFrame(() => setTimeout(done)))")

    def press(self, *keys: str) -> None:
        for key in keys:
            text = {"Enter": "\r"}.get(key, key if len(key) == 1 else "")
            code = {"Enter": 13, "Tab": 9}.get(key, 0)
            for action in ("keyDown", "keyUp"):
                self.call("Input.dispatchKeyEvent", type=action, key=key, text=text,
                          windowsVirtualKeyCode=code)

    def picture(self) -> bytes:
        return base64.b64decode(self.call("Page.captureScreenshot")["data"])
