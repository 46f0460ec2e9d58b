"""Real Chromium, for the pages that players see."""

import shutil

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import sync_playwright

CHROMIUM = shutil.which("chromium")
needs_chromium = pytest.mark.skipif(
    not CHROMIUM, reason="players' pages are tested in Chromium, which is not installed"
)


def chromium():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=CHROMIUM)


def fits_its_width(page):
    return page.evaluate("document.documentElement.scrollWidth") == page.viewport_size["width"]


def axe_faults(page):
    violations = Axe().run(page).response["violations"]
    return [
        (fault["id"], [node["html"] for node in fault["nodes"][:3]])
        for fault in violations
        if fault["impact"] in ("serious", "critical")
    ]
