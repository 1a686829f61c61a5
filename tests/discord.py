"""A stand-in for Discord on the loopback interface."""

import json
import threading
from collections import deque
from http.server import BaseHTTPRequestHandler, HTTPServer

TOKEN = "s3cret-T0ken_" + "x" * 55
ADDRESS = f"https://discord.com/api/webhooks/123456789012345678/{TOKEN}"
HANG_UP = 0


class MockDiscord(HTTPServer):
    """Gives the answers queued by `will_answer`, and then 200. Like Discord, it refuses a long message."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.reset()
        threading.Thread(target=self.serve_forever, daemon=True).start()

    def reset(self):
        self.answers, self.requests, self.posted = deque(), [], []
        self.on_request = lambda: None

    def will_answer(self, status, headers=None, body=None):
        self.answers.append((status, headers or {}, body or {}))

    @property
    def text(self):
        return "\n".join(self.posted)


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        sent = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        self.server.requests.append((self.path, sent))
        self.server.on_request()
        status, headers, body = self.server.answers.popleft() if self.server.answers else (200, {}, {})
        if not 0 < len(sent["content"].encode("utf-16-le")) <= 4000:
            status = 400
        if status in (200, HANG_UP):
            self.server.posted.append(sent["content"])
        if status != HANG_UP:
            self.send_response(status)
            for name, value in headers.items():
                self.send_header(name, value)
            self.end_headers()
            self.wfile.write(json.dumps(body).encode())

    def log_message(self, *args):
        pass
