"""Links in double brackets."""

import re

from wikiweave.corpus.sites.site import CATEGORY_NAMESPACE, FILE_NAMESPACE, Site
from wikiweave.corpus.sites.titles import (
    MAX_TITLE_BYTES,
    UNUSUAL_CHARACTERS,
    NoArticle,
    capitalise,
    decode_entities,
    link_target,
    normalise_title,
)
from wikiweave.corpus.wikitext.marks import ANCHOR, BLOCK, GAP, HEADING, ITEM, WRAP

MAX_PREFIX_CHARACTERS = 100

_LONE_BRACKET = r"\[(?!\[)|\](?!\])"
# In `[[a|[b]]]` the first closing bracket belongs to the label.
_BRACKET_PAIR = r"\[[^\[\]\n]*+\](?=\]\]|[^\]])"
_TEXT = rf"[^\[\]{HEADING}]++|{_BRACKET_PAIR}|{_LONE_BRACKET}"
_CAPTION = re.compile(rf"(?:{_TEXT}|\[\[(?:{_TEXT})*+\]\])*+\]\]")
_PREFIXED = re.compile(r"\[\[([^\[\]|:\n]{1,50}+):")

_NEVER_IN_TARGET = r"\[\]{}<>|\x00-\x03\x05-\x1f"
_LABEL = rf"(?:[^\[\]\n]++|{_BRACKET_PAIR}|{_LONE_BRACKET})++"
# So short that it cannot exceed the limit in bytes.
_PLAIN_TARGET = rf"[^{_NEVER_IN_TARGET}{GAP}{UNUSUAL_CHARACTERS}]{{1,{MAX_TITLE_BYTES // 4}}}+"
_CATEGORY = re.compile(rf"[^{_NEVER_IN_TARGET}{GAP}]{{1,{MAX_TITLE_BYTES}}}+(?=\||\]\])")
_BLANK = f" \t{GAP}{WRAP}"


class LinkReader:
    def __init__(self, site: Site) -> None:
        self._site = site
        trail = f"(?:{site.trail})?" if site.trail else ""
        self._link = re.compile(
            rf"\[\[(?:((?![ ./]){_PLAIN_TARGET})|([^{_NEVER_IN_TARGET}]++))"
            rf"(?:\|({_LABEL}))?\]\]({trail})"
        )
        self._prefix = re.compile(f"[{site.prefix}]+") if site.prefix else None

    def remove_files(self, text: str) -> tuple[str, list[str]]:
        """Return the text without pictures, and the categories that the same search finds.

        This runs first, because captions contain links.
        """
        kept: list[str] = []
        categories: dict[str, None] = {}
        copied = 0
        namespaces = self._site.namespaces
        for opener in _PREFIXED.finditer(text):
            namespace = namespaces.get(opener[1].replace("_", " ").strip().lower())
            if namespace == CATEGORY_NAMESPACE and (name := _CATEGORY.match(text, opener.end())):
                categories[normalise_title(decode_entities(name[0]), self._site)] = None
            if namespace != FILE_NAMESPACE or opener.start() < copied:
                continue
            if caption := _CAPTION.match(text, opener.end()):
                kept += text[copied : opener.start()], GAP
                copied = caption.end()
        kept.append(text[copied:])
        return "".join(kept), list(filter(None, categories))

    def mark_anchors(self, text: str, page_title: str) -> tuple[str, list[str]]:
        """Return the text with marks around each article link's anchor, and the targets."""
        site = self._site
        pieces = iter(self._link.split(text))
        kept = [next(pieces)]
        targets: list[str] = []
        for plain, unusual, label, trail, after in zip(*[pieces] * 5, strict=True):
            target: str | NoArticle
            if plain and plain[-1] != " " and "  " not in plain:
                written, target = plain, capitalise(plain, site)
            else:
                written = plain or unusual
                # A template made part of this target, so it cannot be known.
                target = NoArticle.LABEL if GAP in written else link_target(written, site)
                if target is NoArticle.BRACKETS:
                    kept.append(f"[[{written}{'|' + label if label else ''}]]{trail}{after}")
                    continue
                if target is NoArticle.NOTHING or target is NoArticle.FILE:
                    kept += GAP, trail, after
                    continue
                written = written.lstrip(" ").removeprefix(":")
            if label is None:
                label = written
            elif not label.isprintable():
                label = _on_one_line(label) if label.strip(_BLANK) else written
            if isinstance(target, NoArticle) or target == page_title:
                kept += label, trail, after
                continue
            if self._prefix and (prefix := self._prefix_of(kept[-1])):
                kept[-1], label = kept[-1][: -len(prefix)], prefix + label
            kept += ANCHOR, label, trail, ANCHOR, after
            targets.append(target)
        return "".join(kept), targets

    def _prefix_of(self, before: str) -> str:
        found = self._prefix and self._prefix.match(before[: -MAX_PREFIX_CHARACTERS - 1 : -1])
        return found[0][::-1] if found else ""


def _on_one_line(label: str) -> str:
    return label.replace(BLOCK, " ").replace(ITEM, "")
