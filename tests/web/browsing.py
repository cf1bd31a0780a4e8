"""The real program as a server, and a reviewer in Chromium."""

import shutil
import signal
import subprocess
import sys
from contextlib import contextmanager

from playwright.sync_api import expect, sync_playwright

PHONE = {"viewport": {"width": 375, "height": 720}, "is_mobile": True, "has_touch": True}
LAPTOP = {"viewport": {"width": 1280, "height": 760}}
_QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]

expect.set_options(timeout=30_000)


@contextmanager
def chromium():
    program = shutil.which("chromium") or shutil.which("google-chrome")
    assert program, "Install Chromium."
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program, args=_QUIET)


class Server:
    """`review serve` on a folder of `count` packets. `links` has each reviewer's."""

    def __init__(self, folder, count):
        self._command, self._count = [sys.executable, "-m", "itemforge", "review", "serve", folder], count

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *_):
        self._process.send_signal(signal.SIGINT)
        try:
            said = self._process.communicate(timeout=60)[1]
        finally:
            self._process.kill()
        assert "Traceback" not in said

    def start(self):
        self._process = subprocess.Popen(self._command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True)
        self.links = dict(self._process.stdout.readline().strip().split(": ") for _ in range(self._count))

    def kill(self):
        self._process.kill()
        self._process.communicate()


class Reviewer:
    """One tab. It finds things as a screen reader would, and keeps every address and error that it meets."""

    def __init__(self, context, address):
        self.page, self.addresses, self.errors = context.new_page(), [], []
        self.page.on("request", lambda request: self.addresses.append(request.url))
        self.page.on("pageerror", lambda error: self.errors.append(str(error)))
        self.page.goto(address)
        self._by_touch = self.page.evaluate("navigator.maxTouchPoints > 0")

    def press(self, name, kind="button"):
        found = self.page.get_by_role(kind, name=name, exact=True)
        found.tap() if self._by_touch else found.click()

    def tick(self, name):
        self.press(name, "checkbox")

    def box(self, name):
        return self.page.get_by_role("textbox", name=name)

    def paste(self, name, text):
        """Through the clipboard, from a box that is put on the page for the purpose."""
        self.page.evaluate(
            """text => {
                const box = Object.assign(document.createElement("textarea"), {value: text, id: "source"});
                document.body.append(box);
                box.select();
            }""",
            text,
        )
        self.page.keyboard.press("ControlOrMeta+c")
        self.page.evaluate("document.getElementById('source').remove()")
        self.box(name).focus()
        self.page.keyboard.press("ControlOrMeta+v")

    def sees(self, words):
        expect(self.page.get_by_text(words).filter(visible=True).first).to_be_visible()

    def answer(self, text, confidence="Sure"):
        self.box("Your answer").fill(text)
        self.press(confidence)
        self.sees("Answer locked")

    def download(self, folder, button="Download"):
        with self.page.expect_download() as caught:
            self.page.get_by_role("button", name=button).click()
        caught.value.save_as(file := folder / caught.value.suggested_filename)
        return file
