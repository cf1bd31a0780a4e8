"""A scripted OpenAI-compatible server on loopback.

    with serving(lambda asked: "47 days") as server:
        run("run", "rows.jsonl", "--base-url", server.url, "-o", "replies.jsonl")
    assert len(server.asked) == 3

A script gets each `Asked` in a thread of its own, so it may sleep. It returns the reply's text, a dict to send as JSON
text, or what `reply`, `error` or `Raw` make.
"""

import json
import threading
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import NamedTuple


class Asked(NamedTuple):
    path: str
    headers: dict  # names in lower case
    body: dict
    number: int  # counted from 1

    @property
    def prompt(self):
        """The last message, or a completion's prompt."""
        return self.body["messages"][-1]["content"] if "messages" in self.body else self.body["prompt"]


class Raw(NamedTuple):
    body: str
    status: int = 200
    headers: tuple = (("Content-Type", "application/json"),)


HTML = Raw("<html><body>Please sign in</body></html>", headers=(("Content-Type", "text/html"),))
HANG_UP = Raw("", status=0)


def reply(text, finish_reason="stop", *, refusal=None, tokens=(10, 5), model="scripted"):
    """A reply that serves both chat and completions. With `tokens=None` it reports no usage."""
    message = {"role": "assistant", "content": text, "refusal": refusal}
    choice = {"index": 0, "message": message, "text": text, "finish_reason": finish_reason}
    body = {"id": "scripted", "object": "chat.completion", "created": 0, "model": model, "choices": [choice]}
    if tokens:
        body["usage"] = {"prompt_tokens": tokens[0], "completion_tokens": tokens[1], "total_tokens": sum(tokens)}
    return Raw(json.dumps(body))


def error(status, message="Scripted fault", code=None, *, retry_after=0):
    """An API error. By default it asks for no pause, so that retries cost a test no time."""
    body = json.dumps({"error": {"message": message, "type": "error", "param": None, "code": code}})
    pause = () if retry_after is None else (("Retry-After", str(retry_after)),)
    return Raw(body, status, (("Content-Type", "application/json"), *pause))


def in_turn(*replies):
    """A script that gives `replies` in order, and then the last one for ever."""
    return lambda asked: replies[min(asked.number, len(replies)) - 1]


class Server(ThreadingHTTPServer):
    request_queue_size = 256

    def __init__(self, script):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.script = script
        self.url = f"http://127.0.0.1:{self.server_port}/v1"
        self.asked = []
        self.most_at_once = 0
        self._at_once = 0
        self._lock = threading.Lock()

    def answer(self, path, headers, body):
        with self._lock:
            asked = Asked(path, headers, body, len(self.asked) + 1)
            self.asked.append(asked)
            self._at_once += 1
            self.most_at_once = max(self.most_at_once, self._at_once)
        try:
            result = self.script(asked)
        finally:
            with self._lock:
                self._at_once -= 1
        if isinstance(result, Raw):
            return result
        return reply(result if isinstance(result, str) else json.dumps(result), model=body.get("model", "scripted"))


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def handle(self):
        with suppress(ConnectionError):  # tests time out and kill their clients
            super().handle()

    def do_POST(self):
        size = int(self.headers["Content-Length"])
        content = self.rfile.read(size)
        headers = {name.lower(): value for name, value in self.headers.items()}
        raw = self.server.answer(self.path, headers, json.loads(content)) if len(content) == size else HANG_UP
        if raw is HANG_UP:
            self.close_connection = True
            return
        body = raw.body.encode()
        self.send_response(raw.status)
        for name, value in (*raw.headers, ("Content-Length", str(len(body)))):
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *_):
        pass


@contextmanager
def serving(script):
    with Server(script) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        try:
            yield server
        finally:
            server.shutdown()
