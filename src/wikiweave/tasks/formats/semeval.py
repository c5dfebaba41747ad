"""SemEval-2013 task 12: nouns and names in NAF files, with Wikipedia titles as their senses."""

from collections.abc import Mapping, Sequence
from pathlib import Path

from wikiweave.errors import InputError
from wikiweave.tasks.examples import LanguageSplit, Mention, Span
from wikiweave.tasks.formats.lines import malformed, named_columns, text_of
from wikiweave.tasks.formats.scoring import Answers

COLUMNS = "lang", "instance", "term", "lemma", "titles"
# The task has no dev set, so the English version of these articles stands in for one.
DEV_DOCUMENTS = "d001", "d002"


def read_semeval(paths: Sequence[Path], part: LanguageSplit) -> list[Mention]:
    """Return the instances. The first path has the keys, and the others the articles."""
    keys, *articles = paths
    terms, mentions = {path.stem: _terms(path) for path in articles}, []
    for line, (lang, instance, term, lemma, titles) in named_columns(keys, COLUMNS):
        document = instance.partition(".")[0]
        if lang == part.lang and (part.split == "test" or document in DEV_DOCUMENTS):
            if term not in terms.get(document, ()):
                raise malformed(keys, line, f"{lang}/{document}.naf is missing, or lacks {term}")
            mentions.append(Mention(instance, *terms[document][term], lemma, _titles(titles)))
    return mentions


def read_semeval_gold(path: Path, part: LanguageSplit) -> Answers:
    rows = (cells for _, cells in named_columns(path, COLUMNS))
    return {instance: _titles(titles) for lang, instance, *_, titles in rows if lang == part.lang}


def _titles(cell: str) -> list[str]:
    return cell.lower().split("|")


def _terms(path: Path) -> Mapping[str, tuple[str, Span]]:
    """Return each term's sentence, and where it stands in it."""
    from lxml import etree

    try:
        root = etree.fromstring(text_of(path).encode(), etree.XMLParser(resolve_entities=False))
        sentences, places, terms = dict[str, str](), dict[str, tuple[str, int, int]](), {}
        for word in root.iter("wf"):
            number, text = word.attrib["sent"], (word.text or "").replace("_", " ")
            start = len(sentence := sentences.get(number, ""))
            sentences[number] = f"{sentence}{text} "
            places[word.attrib["id"]] = number, start, start + len(text)
        for term in root.iter("term"):
            words = [places[target.attrib["id"]] for target in term.iter("target")]
            terms[term.attrib["id"]] = sentences[words[0][0]].rstrip(), (words[0][1], words[-1][2])
    except (etree.XMLSyntaxError, KeyError, IndexError) as error:
        raise InputError(
            f"{path}: is not a whole NAF file ({error}). Download it again."
        ) from error
    return terms
