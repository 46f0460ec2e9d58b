"""Takes the manual's pictures again: `python -m tests.pictures`. It needs Chromium."""

import os
import re
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.browsers import chromium
from tests.commands import PROJECT
from tests.tui.first_evening import first_evening
from tests.tui.gm import GM
from tracker.api import demo
from tracker.web.server import TableServer

FOLDER = PROJECT / "docs" / "pictures"
SMALL = (80, 24)
WIDE = (108, 28)


def keep(gm, name):
    # The reader's own fonts will do, and the picture then asks nothing of the network.
    picture = re.sub(r"@font-face \{.*?\}|<!--.*?-->", "", gm.picture(), flags=re.DOTALL)
    picture = picture.replace("Fira Code", "Fira Code, Menlo, DejaVu Sans Mono, Consolas")
    (FOLDER / f"{name}.svg").write_text(picture, encoding="utf-8")


def of_a_first_evening():
    gm = GM(None, SMALL)
    for name in first_evening(gm):
        keep(gm, name)
    gm.leave()


def of_the_sample(sample):
    gm = GM(sample.path, WIDE)
    gm.open_tab("Hero")
    gm.go_to("Shooting: Handguns")
    keep(gm, "hero")
    gm.resize(WIDE[0], 18)
    gm.open_tab("Party")
    gm.press("t")
    keep(gm, "statement")
    gm.cancel()
    gm.open_tab("Pace")
    keep(gm, "pace")
    gm.leave()


def of_an_import():
    page = (PROJECT / "docs" / "import.md").read_text(encoding="utf-8")
    grid = re.search(r"file: grid.csv -->\n```csv\n(.*?)```", page, re.DOTALL)[1]
    Path("grid.csv").write_text(grid, encoding="utf-8")
    gm = GM(None, WIDE)
    gm.press("I", "grid.csv", "enter")
    gm.reads("Who is meant?")
    keep(gm, "import")
    gm.leave()


def of_a_phone(sample):
    with TableServer(sample.path, port=0):
        for browser in chromium():
            page = browser.new_page(viewport={"width": 360, "height": 680}, device_scale_factor=1.5)
            page.goto(sample.link("Renée Okoro").url)
            page.screenshot(path=FOLDER / "phone-sheet.png")
            page.get_by_role("link", name="Plan").click()
            page.get_by_role("link", name="Add Empathy").click()
            page.locator("#tally").wait_for()
            page.get_by_role("searchbox").evaluate("box => box.scrollIntoView({block: 'start'})")
            page.screenshot(path=FOLDER / "phone-plan.png")
            page.locator("#basket").evaluate("basket => basket.scrollIntoView()")
            page.screenshot(path=FOLDER / "phone-basket.png")


if __name__ == "__main__":
    with TemporaryDirectory() as scratch:
        os.chdir(scratch)
        for place in ("saves", "mirrors", "links"):
            os.environ[f"TRACKER_{place.upper()}"] = str(Path(scratch) / place)
        of_a_first_evening()
        of_an_import()
        of_the_sample(demo.sample())
        of_a_phone(demo.sample())
        os.chdir(PROJECT)
