"""Shows Chromium pages that Django's test client has fetched, with their real headers and files."""

import json
import threading
from functools import cache
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from axe_playwright_python.base import AXE_SCRIPT
from django.conf import settings
from django.test import Client

WCAG_22_AA = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"]
# Preloading fetches styles for rules that are only experimental, and the CSP refuses it.
_AXE_OPTIONS = {"runOnly": WCAG_22_AA, "preload": False, "resultTypes": ["violations"]}
VIOLATIONS = f"""async () => (await axe.run({json.dumps(_AXE_OPTIONS)})).violations.flatMap(
  (rule) => rule.nodes.map((node) => `${{rule.id}}: ${{node.html.slice(0, 150)}}`))"""

# axe does not judge text over a picture, so it is shown the colour that lies beneath.
_WITHOUT_BACKGROUND_PICTURES = """() => {
  const sheet = new CSSStyleSheet();
  sheet.replaceSync("* { background-image: none !important; }");
  document.adoptedStyleSheets = [sheet];
}"""


@cache
def _static_file(path):
    response = Client().get(path)
    return response.status_code, response.headers, response.getvalue()


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        if self.path.startswith(settings.STATIC_URL):
            self._send(*_static_file(self.path))
        elif self.path == "/axe.js":
            headers = {"Content-Type": "text/javascript", "Cache-Control": "max-age=3600"}
            self._send(200, headers, AXE_SCRIPT.encode())
        elif self.path == "/":
            self._send(200, self.server.shown.headers, self.server.shown.content)
        else:
            self._send(204, {}, b"")  # to a live page, nothing has changed

    def _send(self, status, headers, body):
        self.send_response(status)
        for name, value in headers.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *arguments):
        pass


class Gallery(ThreadingHTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        threading.Thread(target=self.serve_forever, args=[0.05], daemon=True).start()

    def show(self, page, response, with_axe=False):
        self.shown = response
        page.goto(f"http://127.0.0.1:{self.server_port}/")
        if with_axe:
            page.add_script_tag(url="/axe.js")
            page.evaluate(_WITHOUT_BACKGROUND_PICTURES)
        page.evaluate("() => document.fonts.ready.then(() => {})")
