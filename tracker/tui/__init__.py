"""The terminal app."""

import os

# A key can take several passes of layout, and Textual waits for a frame before each of them.
os.environ.setdefault("TEXTUAL_FPS", "500")
