"""A loopback HTTP server for tests.

    with Loopback({"/a": "<p>Text</p>", "/b": Reply(status=404)}) as server:
        Network([server.host]).fetch(server.url("/a"))
        assert server.paths == ["/a"]

A route is a Reply, text or bytes, a dict (sent as JSON), a function of the request that gives one of those,
or a list of them, which are served in turn with the last one repeated. Routes can change while it runs.
"""

import json
import threading
from contextlib import suppress
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl, urlsplit


@dataclass
class Reply:
    body: object = b""  # Text, bytes, a dict, or an iterator of bytes to stream with no length.
    status: int = 200
    headers: dict = field(default_factory=dict)


def redirect(location, status=302):
    return Reply(status=status, headers={"Location": location})


@dataclass
class Seen:
    method: str
    target: str  # As sent, with its query. A request through a proxy has the whole URL here.
    headers: object
    body: bytes

    @property
    def path(self):
        return urlsplit(self.target).path

    @property
    def query(self):
        return dict(parse_qsl(urlsplit(self.target).query))


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        sent = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        reply = self.server.answer(Seen(self.command, self.path, self.headers, sent))
        body, headers = reply.body, {"Content-Type": "text/html; charset=utf-8"}
        if isinstance(body, dict):
            body, headers = json.dumps(body), {"Content-Type": "application/json"}
        if isinstance(body, str):
            body = body.encode()
        if isinstance(body, bytes):
            headers["Content-Length"] = len(body)
            body = [body]
        with suppress(ConnectionError):  # A client that hangs up is often the point of the test.
            self.send_response(reply.status)
            for name, value in (headers | reply.headers).items():
                self.send_header(name, value)
            self.end_headers()
            for chunk in body:
                self.wfile.write(chunk)

    do_POST = do_CONNECT = do_GET

    def log_message(self, *_):
        pass


class Loopback(ThreadingHTTPServer):
    request_queue_size = 64

    def __init__(self, routes=None):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.routes = dict(routes or {})
        self.requests = []
        self.port = self.server_address[1]
        self.host = f"127.0.0.1:{self.port}"

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()

    def url(self, path=""):
        return f"http://{self.host}{path}"

    @property
    def paths(self):
        return [request.path for request in self.requests]

    def answer(self, request):
        self.requests.append(request)
        route = self.routes.get(request.path, Reply("Not found", 404))
        if isinstance(route, list):
            route = route.pop(0) if len(route) > 1 else route[0]
        if callable(route):
            route = route(request)
        return route if isinstance(route, Reply) else Reply(route)
