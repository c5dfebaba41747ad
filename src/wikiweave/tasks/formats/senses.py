"""The WSD framework's XML, key files and inventories, which XL-WSD shares."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path

from wikiweave.progress import log
from wikiweave.tasks.examples import LanguageSplit, SenseInstance
from wikiweave.tasks.formats.lines import check_ids, malformed, nonempty_lines
from wikiweave.tasks.formats.scoring import Answers, Scoring, Sums, Tally, f1, percent

NO_ANSWER = "<unk>"
PARTS_OF_SPEECH = {"NOUN": "n", "PROPN": "n", "VERB": "v", "ADJ": "a", "ADV": "r"}
SENSE_KEY_TYPES = dict(zip("12345", "nvara", strict=True))


@dataclass(frozen=True)
class Inventory:
    senses: dict[str, list[str]]
    """The senses of each `lemma#pos`, the most frequent first."""
    synsets: dict[str, str] = field(default_factory=dict)
    """The synset of each WordNet sense key. XL-WSD's senses are synsets already."""

    def synset(self, sense: str) -> str:
        return self.synsets.get(sense, sense)


def entry_of(lemma: str, pos: str) -> str:
    return f"{lemma.lower().replace(' ', '_')}#{PARTS_OF_SPEECH.get(pos.upper(), pos.lower())}"


def read_inventory(path: Path) -> Inventory:
    return _wordnet(path) if path.name == "index.sense" else _babelnet(path)


def _wordnet(path: Path) -> Inventory:
    numbered, synsets = defaultdict(list), {}
    for number, line in nonempty_lines(path):
        try:
            key, offset, rank, _ = line.split()
            lemma, _, kind = key.partition("%")
            pos = SENSE_KEY_TYPES[kind[:1]]
            numbered[entry_of(lemma, pos)].append((int(rank), key))
        except (ValueError, KeyError) as error:
            raise malformed(path, number, "is not a sense key, offset, number and count") from error
        synsets[key] = offset + pos
    return Inventory(
        {e: [key for _, key in sorted(ranked)] for e, ranked in numbered.items()}, synsets
    )


def _babelnet(path: Path) -> Inventory:
    senses: dict[str, list[str]] = {}
    for number, line in nonempty_lines(path):
        head, *synsets = line.strip().split("\t")
        lemma, has_pos, pos = head.rpartition("#")
        if not has_pos:
            raise malformed(path, number, "does not start with lemma#POS")
        entry = entry_of(lemma, pos)
        senses[entry] = list(dict.fromkeys([*senses.get(entry, ()), *synsets]))
    return Inventory(senses)


def read_senses(paths: Sequence[Path], part: LanguageSplit) -> list[SenseInstance]:
    """Return the instances that have a gold sense. Each XML file is followed by its key file."""
    instances = []
    for corpus, keys in zip(paths[::2], paths[1::2], strict=True):
        gold = read_keys(keys)
        found = list(_instances(corpus, gold))
        instances += [instance for instance in found if instance.gold]
        if skipped := sum(not instance.gold for instance in found):
            log.warning("%s: instances with no gold sense, left out: %d.", corpus, skipped)
        if unknown_ids := gold.keys() - {instance.id for instance in found}:
            number = next(n for n, line in nonempty_lines(keys) if line.split()[0] in unknown_ids)
            raise malformed(keys, number, f"its id is not an instance in {corpus.name}")
    return instances


def _instances(corpus: Path, gold: Answers) -> Iterator[SenseInstance]:
    from lxml import etree

    try:
        with corpus.open("rb") as file:
            for _, sentence in etree.iterparse(file, tag="sentence", resolve_entities=False):
                words: list[str] = []
                for token in sentence.iterchildren("wf", "instance"):
                    if token.tag == "instance":
                        key, lemma, pos = named = [token.get(n) for n in ("id", "lemma", "pos")]
                        if None in named:
                            raise malformed(corpus, token.sourceline, "lacks id, lemma or pos")
                        entry = entry_of(lemma, pos)
                        yield SenseInstance(key, words, len(words), entry, gold.get(key, []))
                    if token.text or token.tag == "instance":
                        words.append((token.text or "").replace("_", " "))
                sentence.clear()
    except etree.XMLSyntaxError as error:
        raise malformed(corpus, error.lineno or 1, f"is not XML ({error.msg})") from error


def read_keys(path: Path, part: LanguageSplit | None = None) -> dict[str, list[str]]:
    keys: dict[str, list[str]] = {}
    for number, line in nonempty_lines(path):
        key, *senses = line.split()
        if not senses:
            raise malformed(path, number, "is not an id and its senses, with spaces between")
        keys[key] = [s for s in dict.fromkeys([*keys.get(key, ()), *senses]) if s != NO_ANSWER]
    return keys


def _read(path: Path, gold: Answers) -> Answers:
    check_ids(path, gold, keys := read_keys(path))
    return keys


def _read_titles(path: Path, gold: Answers) -> Answers:
    """The task's own files start each line with the document. Letter case does not count."""
    keys = {}
    for number, line in nonempty_lines(path):
        cells = line.partition(" !!")[0].lower().split()
        key, *titles = cells[1:] if cells[1:] and cells[1].startswith(f"{cells[0]}.") else cells
        if not titles:
            raise malformed(path, number, "is not an id and its titles, with spaces between")
        keys[key] = list(dict.fromkeys(titles))
    check_ids(path, gold, keys)
    return keys


def _write(unanswered: str | None, predicted: Answers, examples: Sequence[SenseInstance]) -> str:
    lines = ((key, " ".join(senses) or unanswered) for key, senses in predicted.items())
    return "".join(f"{key} {answer}\n" for key, answer in lines if answer)


def _tally(gold: Answers, predicted: Answers, lang: str) -> Tally:
    """Score each id by the share of its answers that are gold senses."""
    tally: Tally = {}
    for key, expected in gold.items():
        guessed = predicted.get(key, [])
        right = len(set(guessed) & set(expected))
        tally[key] = [right / len(guessed) if right else 0, int(bool(guessed)), 1, int(right > 0)]
    return tally


def _with_accuracy(sums: Sums) -> dict[str, Sums]:
    return {**f1(sums), "accuracy": percent(sums[..., 3], sums[..., 2])}


SENSE_KEYS = Scoring(read=_read, write=partial(_write, None), tally=_tally, figures=f1, main="f1")
# XL-WSD's own script wants a line for every id.
SYNSET_KEYS = replace(SENSE_KEYS, write=partial(_write, NO_ANSWER), figures=_with_accuracy)
TITLE_KEYS = replace(SENSE_KEYS, read=_read_titles)
