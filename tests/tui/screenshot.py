"""Takes the manual's screenshot again: python -m tests.tui.screenshot"""

import asyncio
import os
import re
from pathlib import Path
from tempfile import TemporaryDirectory

from tracker.api import demo
from tracker.tui.app import Tracker


async def hero_tab():
    app = Tracker(demo.sample().path)
    async with app.run_test(size=(108, 28)) as pilot:
        await pilot.press("2", *["down"] * 7)
        await app.inputs.join()
        await pilot.pause()
        return app.export_screenshot()


if __name__ == "__main__":
    with TemporaryDirectory() as folder:
        os.environ["TRACKER_SAVES"] = folder
        picture = asyncio.run(hero_tab())
    # The reader's own fonts will do, and the picture then asks nothing of the network.
    picture = re.sub(r"@font-face \{.*?\}|<!--.*?-->", "", picture, flags=re.DOTALL)
    picture = picture.replace("Fira Code", "Fira Code, Menlo, DejaVu Sans Mono, Consolas")
    (Path(__file__).parents[2] / "docs" / "screenshot.svg").write_text(picture, encoding="utf-8")
