"""A proxy on loopback with the habits of real ones. It passes an answer on only once it has all of it."""

import threading
from contextlib import closing, suppress
from http.client import HTTPConnection
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer


class Proxy(ThreadingHTTPServer):
    """While `restarting` it answers 404, and 413 to a body over `max_bytes`. `requests` has each path and size."""

    block_on_close = False

    def __init__(self, server_port):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.upstream, self.restarting, self.max_bytes, self.requests = server_port, False, 10**9, []
        self.url = f"http://127.0.0.1:{self.server_port}/"
        threading.Thread(target=self.serve_forever, args=(0.05,), daemon=True).start()


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        self.server.requests.append((self.path, len(body)))
        with suppress(OSError), closing(HTTPConnection("127.0.0.1", self.server.upstream)) as upstream:
            if self.server.restarting or len(body) > self.server.max_bytes:
                return self.send_error(404 if self.server.restarting else 413)
            upstream.request(self.command, self.path, body, dict(self.headers))
            answer = upstream.getresponse()
            content = answer.read()
            self.send_response_only(answer.status)
            for name, value in answer.getheaders():
                if name.lower() != "transfer-encoding":
                    self.send_header(name, value)
            self.end_headers()
            self.wfile.write(content)

    do_POST = do_GET

    def log_message(self, *_):
        pass
