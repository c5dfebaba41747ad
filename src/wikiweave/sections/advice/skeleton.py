"""Recommended sections as wikitext."""

import re
from collections.abc import Iterable, Mapping

_MARKUP = re.compile(r"[\[\]{}<>=|~]|&(?=#?\w+;)|(['_])(?=\1)|^'|'$")


def skeleton(
    new_title: str | None,
    sections: Iterable[tuple[str, int, str | None, Mapping[str, str]]],
    unnamed: Mapping[str, Iterable[str]],
) -> str:
    """Each section is a title, its level, the heading that it follows, and its titles elsewhere."""
    blocks = [f"'''{as_text(new_title)}'''"] if new_title else []
    for title, level, after, languages in sections:
        notes = [f"↑ {after}"] if after else []
        notes += [f"{lang}: {heading}" for lang, heading in languages.items()]
        comment = f"\n<!-- {as_text('; '.join(notes))} -->" if notes else ""
        marks = "=" * level
        blocks.append(f"{marks} {as_text(title)} {marks}{comment}")
    if new_title and unnamed:
        lines = (f"? {lang}: {'; '.join(headings)}" for lang, headings in unnamed.items())
        blocks.append("\n".join(f"<!-- {as_text(line)} -->" for line in lines))
    return "\n\n".join(blocks) + "\n" if blocks else ""


def as_text(text: str) -> str:
    return _MARKUP.sub(lambda found: f"&#{ord(found[0])};", text)
