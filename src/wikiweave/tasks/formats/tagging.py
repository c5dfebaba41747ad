"""UD's parts of speech and PAN-X's names, and seqeval's F1 over chunks."""

import tarfile
import zlib
from collections.abc import Iterator, Sequence
from itertools import chain
from pathlib import Path, PurePosixPath

from wikiweave.errors import InputError
from wikiweave.progress import log
from wikiweave.tabular import decoded
from wikiweave.tasks.examples import LanguageSplit, TaggedSentence
from wikiweave.tasks.formats.lines import (
    Line,
    blocks,
    cells_of,
    check_count,
    malformed,
    numbered,
    text_of,
)
from wikiweave.tasks.formats.scoring import Answers, Scoring, Tally, f1

# If several parts of a multiword token are equally near the root, XTREME uses this order of tags.
PRECEDENCE = {
    "": "VERB NOUN PROPN PRON ADJ NUM ADV INTJ AUX ADP DET PART CCONJ SCONJ X PUNCT",
    "es": "VERB AUX PRON ADP DET",
    "fr": "VERB AUX PRON NOUN ADJ ADV ADP DET PART SCONJ",
    "it": "VERB AUX ADV PRON ADP DET INTJ",
}


def read_udpos(paths: Sequence[Path], part: LanguageSplit) -> list[TaggedSentence]:
    """Return the sentences of all of a language's treebanks."""
    sentences: list[TaggedSentence] = []
    for path in paths:
        for block in blocks(numbered(text_of(path))):
            rows = [cells_of(path, line, 10) for line in block if not line[1].startswith("#")]
            try:
                tagged = list(_tagged_words(rows, part))
            except (ValueError, KeyError) as error:
                cause = "the sentence that starts here has a broken id or head"
                raise malformed(path, block[0][0], cause) from error
            words = [word.replace(" ", "").replace("\u200c", "") for word, _ in tagged]
            # Some treebanks come without their text, which has another licence.
            if words.count("_") < max(len(words) - 1, 1) and words:
                sentences.append(TaggedSentence(str(len(sentences)), words, [t for _, t in tagged]))
    return sentences


def _tagged_words(rows: list[list[str]], part: LanguageSplit) -> Iterator[tuple[str, str]]:
    words = {row[0]: row for row in rows}
    order = PRECEDENCE.get(part.lang, PRECEDENCE[""]).split()

    def importance(row: list[str]) -> tuple[int, int]:
        depth, above = 0, row
        while above[6] != "0" and depth <= len(rows):
            depth, above = depth + 1, words[above[6]]
        return depth, order.index(row[3]) if row[3] in order else len(order)

    fused_until = 0
    for row in rows:
        first, is_range, last = row[0].partition("-")
        if is_range and part.fused:
            fused_until = int(last)
            parts = (words[str(number)] for number in range(int(first), fused_until + 1))
            yield row[1], min(parts, key=importance)[3]
        elif not is_range and "." not in first and int(first) > fused_until:
            yield row[1], row[3]


def read_panx(paths: Sequence[Path], part: LanguageSplit) -> list[TaggedSentence]:
    """Return the sentences in a language's archive, or in one file that was unpacked from it."""
    (path,) = paths
    is_packed = path.is_file() and tarfile.is_tarfile(path)
    name, text = _member(path, part.split) if is_packed else (str(path), text_of(path))
    sentences = []
    for index, block in enumerate(blocks(numbered(text))):
        words, tags = zip(*(cells_of(name, line, 2) for line in block), strict=True)
        bare = [word.partition(":")[2] for word in words]
        sentences.append(TaggedSentence(str(index), bare, list(tags)))
    return sentences


def _member(path: Path, split: str) -> tuple[str, str]:
    name = f"{path} ({split})"
    try:
        with tarfile.open(path) as archive:
            for member in archive:
                if PurePosixPath(member.name).name == split and (
                    file := archive.extractfile(member)
                ):
                    return name, decoded(file.read(), name)
    except (tarfile.TarError, EOFError, zlib.error) as error:
        raise InputError(f"{path}: is damaged ({error}). Download it again.") from error
    return name, ""


def chunks(tags: Sequence[str]) -> set[tuple[str, int, int]]:
    """Return the chunks as seqeval 1.2.2 finds them.

    It reads NOUN as the prefix N and the type OUN.
    """
    found, start, before, kind_before = set(), 0, "O", ""
    for position, tag in enumerate([*tags, "O"]):
        prefix, kind = tag[0], tag[1:].split("-", 1)[-1] or "_"
        changes = kind != kind_before
        if before in "SE" or (before in "BI" and prefix in "BSO") or (before != "O" and changes):
            found.add((kind_before, start, position - 1))
        if prefix in "BS" or (prefix in "IE" and before in "SEO") or (prefix != "O" and changes):
            start = position
        before, kind_before = prefix, kind
    return found


def _tally(gold: Answers, predicted: Answers, lang: str) -> Tally:
    """Count each sentence's chunks.

    Sentences are joined first, because in seqeval a chunk's start can carry over from the sentence
    before.
    """
    owners = [key for key, tags in gold.items() for _ in range(len(tags) + 1)]
    guessed, expected = (
        chunks([tag for key in gold for tag in (*answers[key], "O")])
        for answers in (predicted, gold)
    )
    tally: Tally = {key: [0, 0, 0] for key in gold}
    for column, found in enumerate((guessed & expected, guessed, expected)):
        for _, _, end in found:
            tally[owners[end]][column] += 1
    return tally


def _read(path: Path, gold: Answers) -> Answers:
    """Return the predicted tags. A line may have the word before its tag."""
    sentences: list[list[Line]] = list(blocks(numbered(text_of(path))))
    for block, tags in zip(sentences, gold.values(), strict=False):
        if len(block) != len(tags):
            raise InputError(
                f"{path}, line {block[0][0]}: this sentence has {len(block)} tags, and the gold "
                f"one {len(tags)} words. Check the language, the split and, for POS, --unfused."
            )
    check_count(path, [block[0][0] for block in sentences], len(gold), "sentences")
    tagged = [[(number, line.split()[-1].upper()) for number, line in b] for b in sentences]
    _check_tags(path, [line for block in tagged for line in block], gold)
    return {key: [tag for _, tag in block] for key, block in zip(gold, tagged, strict=True)}


def _check_tags(path: Path, tags: Sequence[Line], gold: Answers) -> None:
    """Report unknown tags, which seqeval would score silently."""
    known = {*chain(*gold.values()), *PRECEDENCE[""].split(), "SYM"}
    known |= {f"{prefix}-{kind}" for prefix in "BI" for kind in ("PER", "ORG", "LOC")}
    tags = [line for line in tags if line[1] != "O"]
    if unknown := [line for line in tags if line[1] not in known]:
        number, cause = unknown[0][0], f"{unknown[0][1]!r} is not a tag of this task"
        if len(unknown) == len(tags):
            raise malformed(path, number, cause)
        log.warning(
            "%s, line %d: %s. Unknown tags, scored as wrong: %d.", path, number, cause, len(unknown)
        )


def _write(predicted: Answers, examples: Sequence[TaggedSentence]) -> str:
    return "".join("\n".join(predicted[example.id]) + "\n\n" for example in examples)


TAG_LINES = Scoring(read=_read, write=_write, tally=_tally, figures=f1, main="f1")
