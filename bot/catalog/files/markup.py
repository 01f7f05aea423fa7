"""The text that a reader sees in HTML or Markdown."""

import re

from markdown_it import MarkdownIt
from selectolax.lexbor import LexborHTMLParser, LexborNode

from bot import limits

_BLOCKS = "br|p|div|section|li|ul|ol|tr|td|th|table|h[1-6]|hr|blockquote"
# Only known tags count, so that "Sword <cursed>" keeps its text.
_HTML = re.compile(
    rf"</?(?:{_BLOCKS}|a|b|i|u|s|em|strong|span|font|small|su[bp]|img|code)(?:\s[^<>]*)?/?>|&#?\w+;",
    re.IGNORECASE,
)
_BLOCK_START = re.compile(rf"(?=</?(?:{_BLOCKS})\b)", re.IGNORECASE)
_MARKDOWN = re.compile(r"[\\*_`\[<&~]")
_WIKI_LINK = re.compile(r"\[\[(?:[^\[\]|]*\|)?([^\[\]|]*)\]\]")
_ASIDE = re.compile(r"\[\^\w+\]|<sup>[^<]*</sup>|~~[^~]+~~")  # Footnotes and struck-out text.
_LONGEST_MARKDOWN = 4 * limits.DESCRIPTION_LENGTH
_INLINE = MarkdownIt("commonmark", {"maxNesting": 5})


def parse_html(html: str) -> LexborHTMLParser:
    """Without scripts, footnotes or struck-out text, and with a space between blocks."""
    page = LexborHTMLParser(_BLOCK_START.sub(" ", html))
    page.strip_tags(["script", "style", "sup", "s", "del"], recursive=True)
    return page


def without_html(text: str) -> str:
    return parse_html(text).text() if _HTML.search(text) else text


def split_secrets(html: str) -> tuple[str, str]:
    """The text for players, and that of the blocks which Foundry shows to GMs alone."""
    page = parse_html(html)
    secrets: list[LexborNode] = page.css(".secret:not(.secret *)")
    for_gm = " ".join(node.text() for node in secrets)
    for node in secrets:
        node.decompose()
    return page.text(), for_gm


def without_markdown(source: str) -> str:
    if len(source) > _LONGEST_MARKDOWN or not _MARKDOWN.search(source):
        return source
    (line,) = _INLINE.parseInline(_WIKI_LINK.sub(r"\1", _ASIDE.sub("", source)))
    return "".join(
        " " if token.type in ("html_inline", "image") else token.content
        for token in line.children or ()
    )
