"""The HTML round an explorer's picture. All text is escaped, since data can bring its own."""

import base64
import re
from collections.abc import Mapping
from html import escape
from pathlib import Path

STYLE = f"<style>{Path(__file__).with_name('card.css').read_text(encoding='utf-8')}</style>"


def heading(title: str, alt: str, key: str) -> str:
    """The live explorer's title. Its style hides the still, which so shows only in its absence."""
    still = f".logreg-still-{key}"
    return (
        f"{STYLE}<style>{still}, .jp-OutputArea-child:has({still}) {{display: none}}</style>"
        f'<div class="logreg-title">{escape(title)}</div>'
        f'<div class="logreg-spoken">{escape(alt)}</div>'
    )


def figures(values: Mapping[str, str]) -> str:
    tiles = (f"<div><span>{escape(k)}</span><b>{escape(v)}</b></div>" for k, v in values.items())
    return f'<div class="logreg-figures">{"".join(tiles)}</div>'


def note(text: str, warning: bool = False) -> str:
    marked = re.sub(r"`([^`\n]+)`", r"<code>\1</code>", escape(text))
    return f'<div class="logreg-note{" logreg-warning" if warning else ""}">{marked}</div>'


def still(title: str, alt: str, key: str, jpeg: bytes) -> str:
    """What stands in for the explorer where no kernel is running."""
    source = f"data:image/jpeg;base64,{base64.b64encode(jpeg).decode()}"
    return (
        f'{STYLE}<div class="logreg-card logreg-still logreg-still-{key}">'
        f'<div class="logreg-title">{escape(title)}</div>'
        f'<img src="{source}" width="768" alt="{escape(alt)}">'
        f"{note('This is a still picture. Run the cell in Jupyter to get its controls.')}</div>"
    )


def refusal(message: str) -> str:
    """What stands in for an explorer that cannot start."""
    return (
        f'{STYLE}<div class="logreg-card">'
        f'<div class="logreg-title">This explorer cannot start yet</div>{note(message, True)}</div>'
    )
