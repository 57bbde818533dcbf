"""Markup to text, without eating a typed "a < b" or a piece of code."""

import html
import re

from selectolax.lexbor import LexborHTMLParser

_BLOCKS = "p, div, pre, blockquote, li, tr, h1, h2, h3, h4, h5, h6, hr, ul, ol, table"
_LINE_BREAK = re.compile(r"[ \t]*<br ?/?>[ \t]*\n?", re.IGNORECASE)
_LINK = re.compile(r"""<a href=["']([^"'<>]*)["'][^<>]*>([^<>]*)</a>""")
_EMPHASIS = re.compile(r"<(b|i|u|em|strong|p)>([^<>]*)</\1>")
_ENTITY = re.compile(r"&(?:#\d{1,7}|#[xX][0-9a-fA-F]{1,6}|[a-zA-Z]\w{1,30});")
_BLANK_LINES = re.compile(r"\n\s*\n")
_OPENS_AS_HTML = re.compile(r"\s*<(?:p|div|html|body|ul|ol|h\d)(?:\s[^<>]*)?>", re.IGNORECASE)
_BREAK_IN_PROSE = re.compile(r"[^\s`\"']<br ?/?>|<br ?/?>[^\s`\"'.,?]|<br ?/?>\n", re.IGNORECASE)


def _link_text(address: str, label: str) -> str:
    return address if label.rstrip(". ") in address else f"{label} ({address})"


def from_html(markup: str) -> str:
    """For real HTML, where a typed < is always escaped. Links keep their addresses."""
    tree = LexborHTMLParser(markup)
    tree.strip_tags(["script", "style"])
    for node in tree.css(f"{_BLOCKS}, br, td, th, a[href]"):
        if node.tag == "a":
            node.replace_with(_link_text(node.attributes["href"] or "", node.text()))
        else:
            node.insert_after(" " if node.tag in ("td", "th") else "\n")
    return _BLANK_LINES.sub("\n\n", tree.body.text() if tree.body else "").strip()


def from_typed(markup: str) -> str:
    """For Yahoo!'s text, which holds its own few tags among whatever users typed."""
    if "<" in markup:
        markup = _LINK.sub(lambda link: _link_text(*link.groups()), _LINE_BREAK.sub("\n", markup))
        markup = _EMPHASIS.sub(lambda tag: tag[2] + "\n" * (tag[1] == "p"), markup)
    if "&" in markup:
        markup = _ENTITY.sub(lambda entity: html.unescape(entity[0]), markup)
    return markup.strip()


def from_export(field: str) -> str:
    """For a user's own file: text stays as it is, unless it is plainly an HTML field."""
    if "<" not in field:
        return field.strip()
    if _OPENS_AS_HTML.match(field) and field.rstrip().endswith(">"):
        return from_html(field)
    return from_typed(field) if _BREAK_IN_PROSE.search(field) else field.strip()
