"""Finding where a span of an article's plain text is in its wikitext."""

import re
import unicodedata
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass

from rapidfuzz.distance import Prefix

from wikiweave.corpus.parsing import parse_page
from wikiweave.corpus.sites.site import Site
from wikiweave.corpus.wikitext.sections import Link, Section

Range = tuple[int, int]
# A noncharacter, so no real title starts with it.
PROBE = "\ufdd0"
_CODE_TAGS = "code", "kbd", "samp", "tt", "var"
_OPENERS = {"}}": "{{", "]": "[", "}-": "-{"} | {f"</{tag}>": f"<{tag}" for tag in _CODE_TAGS}
_PAIRED = re.compile(
    r"\{\{|\}\}|[\[\]]|-\{(?!\{)|\}-|<(?:NAMES)\b|</(?:NAMES)>".replace(
        "NAMES", "|".join(_CODE_TAGS)
    ),
    re.IGNORECASE,
)
_BOLD = "'{3}([^'\\n]++)'{3}"
_LIST_ITEM = re.compile(r"^[*#].*", re.MULTILINE)
# A line of a timeline starts with its year.
_YEAR = re.compile(r"[^\W\d].*?(?<!\d)(?:1[5-9]|20)\d\d(?!\d)")
_FIELD_END = re.compile(r"[.,:](?= |$)|[、。，『《]")
_TITLE_OF_A_WORK = re.compile(
    r"(?<!')''(?!')(.{1,120}?)''|\"([^\"\n]{1,120})\"|[“„«「『《]([^“”„«»「」『』《》\n]{1,120})[”“»」』》]"
)
_UNLINKABLE = re.compile(rf"://[^\s<>\[\]{{}}|]++|&(?!nbsp)\w++;|{_BOLD}")


@dataclass(frozen=True)
class RunningText:
    """The plain text of all sections, joined by line breaks, with its links."""

    text: str
    links: list[Link]
    sections: list[Section]

    @classmethod
    def of(cls, wikitext: str, site: Site) -> "RunningText":
        texts, links, offset = [], list[Link](), 0
        for section in (sections := parse_page(wikitext, site).sections):
            texts.append(section.text)
            links += (k._replace(start=k.start + offset, end=k.end + offset) for k in section.links)
            offset += len(section.text) + 1
        return cls("\n".join(texts), links, sections)


def named_titles(wikitext: str) -> list[str]:
    """Return the targets of all links, and the article's subject, which the lead has in bold."""
    subject = re.search(_BOLD, wikitext.partition("\n==")[0])
    return re.findall(r"\[\[:?([^\[\]|#\n]++)", wikitext) + ([subject[1]] if subject else [])


def place(spans: Collection[Range], text: str, wikitext: str, site: Site) -> dict[Range, Range]:
    """Return the wikitext range of each span of `text` that a link would show exactly.

    Every occurrence of the phrases is linked, and parsing the result shows which are the spans.
    """
    if not spans:
        return {}
    phrases = sorted({text[start:end] for start, end in spans}, key=len, reverse=True)
    spellings = (unicodedata.normalize(form, p) for p in phrases for form in ("NFC", "NFD"))
    spaced = (r"(?:[ \xa0]|&nbsp;)++".join(map(re.escape, s.split(" "))) for s in spellings)
    pattern = re.compile("|".join(dict.fromkeys(spaced)))
    found = [
        m.span() for free in _linkable_ranges(wikitext) for m in pattern.finditer(wikitext, *free)
    ]
    parts = _parts_of_titles(wikitext)
    found = [at for at in found if parts.get(at[0], at) == at]
    probes = {f"{PROBE}{index}": span for index, span in enumerate(found)}

    def probe() -> RunningText:
        return RunningText.of(with_links(wikitext, [(*at, t) for t, at in probes.items()]), site)

    probed = probe()
    # Where a link is shown as written, as in <nowiki>, it shifts the text after it.
    if shown := set(re.findall(rf"{PROBE}\d+", probed.text)):
        probes = {target: at for target, at in probes.items() if target not in shown}
        probed = probe()
    unmoved = Prefix.similarity(probed.text, text)
    return {
        (start, end): probes[target]
        for start, end, target, _ in probed.links
        if target in probes and (start, end) in spans and end <= unmoved
    }


def with_links(wikitext: str, links: Sequence[tuple[int, int, str]]) -> str:
    """Return the wikitext with links added. `links` are in order, each a start, end and target."""
    pieces, copied = list[str](), 0
    for start, end, target in links:
        words = wikitext[start:end]
        pieces += (
            wikitext[copied:start],
            f"[[{words}]]" if target == words else f"[[{target}|{words}]]",
        )
        copied = end
    return "".join([*pieces, wikitext[copied:]])


def _linkable_ranges(wikitext: str) -> Iterator[Range]:
    """Yield what is outside templates, brackets, code, bold text, URLs, entities and citations."""
    opened: dict[str, list[int]] = {opener: [] for opener in _OPENERS.values()}
    closed = [match.span() for match in _UNLINKABLE.finditer(wikitext)]
    closed += (item.span() for item in _LIST_ITEM.finditer(wikitext) if _is_citation(item[0]))
    for mark in _PAIRED.finditer(wikitext):
        if (written := mark[0].lower()) in opened:
            opened[written].append(mark.start())
        elif starts := opened[_OPENERS[written]]:
            closed.append((starts.pop(), mark.end()))
    return ranges_between(closed, len(wikitext))


def _parts_of_titles(wikitext: str) -> dict[int, Range]:
    """Return, by position, the range in italics or quotes. A link there must cover all of it."""
    ranges: dict[int, Range] = {}
    for match in _TITLE_OF_A_WORK.finditer(wikitext):
        (start, end), inner = match.span(match.lastindex or 0), match[match.lastindex or 0]
        whole = end - len(inner.lstrip()), start + len(inner.rstrip(" \xa0.,"))
        ranges |= dict.fromkeys(range(start, end), whole)
    return ranges


def _is_citation(item: str) -> bool:
    """Whether a list item names a source, under whatever heading. Its words are in a title."""
    shown = re.sub(r"<ref.*", "", item)
    return "ISBN" in shown or bool(
        _YEAR.match(shown.lstrip("*#: '[「『")) and _FIELD_END.findall(shown)[1:]
    )


def ranges_between(closed: Collection[Range], length: int) -> Iterator[Range]:
    position = 0
    for start, end in [*sorted(closed), (length, length)]:
        if start > position:
            yield position, start
        position = max(position, end)
