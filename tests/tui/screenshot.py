"""Takes the manual's screenshot again: python -m tests.tui.screenshot"""

import os
import re
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.tui.gm import GM
from tracker.api import demo


def hero_tab():
    gm = GM(demo.sample().path, (108, 28))
    gm.open_tab("Hero")
    gm.go_to("Shooting: Handguns")
    picture = gm.picture()
    gm.leave()
    return picture


if __name__ == "__main__":
    with TemporaryDirectory() as folder:
        os.environ["TRACKER_SAVES"] = folder
        os.environ["TRACKER_MIRRORS"] = str(Path(folder) / "mirrors")
        picture = hero_tab()
    # The reader's own fonts will do, and the picture then asks nothing of the network.
    picture = re.sub(r"@font-face \{.*?\}|<!--.*?-->", "", picture, flags=re.DOTALL)
    picture = picture.replace("Fira Code", "Fira Code, Menlo, DejaVu Sans Mono, Consolas")
    (Path(__file__).parents[2] / "docs" / "screenshot.svg").write_text(picture, encoding="utf-8")
