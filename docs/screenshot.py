"""Makes docs/review.png from the demo: `python -m docs.screenshot`. It needs Debian's Chromium."""

import io
import re
import tempfile
from contextlib import contextmanager
from pathlib import Path

from PIL import Image
from playwright.sync_api import sync_playwright

from tests.browser.conftest import CHROMIUM
from tests.installation import Installation, free_port

COLOURS = 256


@contextmanager
def demo():
    """Serves a new demo, and gives its sign-in link."""
    with (
        tempfile.TemporaryDirectory() as folder,
        Installation(Path(folder), "").start("serve", "--demo", "--port", str(free_port())) as server,
    ):
        try:
            yield next(link[0] for line in server.stdout if (link := re.search(r"http\S+/sign-in/\S+", line)))
        finally:
            server.terminate()
            server.communicate()


if __name__ == "__main__":
    with demo() as link, sync_playwright() as playwright:
        # Grey edges on letters take far fewer bytes than coloured ones.
        browser = playwright.chromium.launch(executable_path=CHROMIUM, args=["--disable-lcd-text"])
        page = browser.new_page(viewport={"width": 1200, "height": 925})
        page.goto(link)
        page.wait_for_selector(".card.current")
        picture = Image.open(io.BytesIO(page.screenshot())).convert("RGB").quantize(COLOURS, Image.Quantize.MAXCOVERAGE)
        picture.save(Path(__file__).with_name("review.png"), optimize=True)
