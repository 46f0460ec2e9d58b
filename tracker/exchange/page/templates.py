"""The style and the parts that the offline page shares with the live table."""

from base64 import b64encode
from hashlib import sha256
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup

from tracker.exchange.markdown import as_html
from tracker.model import amounts
from tracker.planning.odds import percent

HERE = Path(__file__).parent
STYLE = (HERE / "page.css").read_text(encoding="utf-8")


def environment(*more_folders: Path) -> Environment:
    jinja = Environment(
        loader=FileSystemLoader([*more_folders, HERE]),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    jinja.globals["style"] = STYLE
    jinja.filters["shown"] = amounts.shown
    jinja.filters["signed"] = amounts.signed
    jinja.filters["points"] = "{:,}".format
    jinja.filters["change"] = "{:+,}".format
    jinja.filters["percent"] = percent
    jinja.filters["markdown"] = lambda text: Markup(as_html(text))
    jinja.policies["json.dumps_kwargs"] = {"separators": (",", ":"), "default": vars}
    return jinja


def policy(script: str, server: str = "'none'") -> str:
    """Allows the page's own style and script, and nothing from anywhere but its `server`."""
    return (
        f"default-src 'none'; style-src {_digest(STYLE)}; script-src {_digest(script)}; "
        f"base-uri 'none'; form-action {server}; connect-src {server}"
    )


def _digest(source: str) -> str:
    return f"'sha256-{b64encode(sha256(source.encode()).digest()).decode()}'"
