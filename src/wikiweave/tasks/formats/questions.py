"""SQuAD's layout, and the scorers of SQuAD 1.1 and MLQA."""

import json
import re
import string
import unicodedata
from collections import Counter
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from wikiweave.tasks.examples import LanguageSplit, QAExample
from wikiweave.tasks.formats.lines import check_ids, json_of, malformed, malformed_record
from wikiweave.tasks.formats.scoring import Answers, Scoring, Sums, Tally, percent

ARTICLES = {
    "ar": "ال",
    "de": r"\b(ein|eine|einen|einem|eines|einer|der|die|das|den|dem|des)\b",
    "en": r"\b(a|an|the)\b",
    "es": r"\b(un|una|unos|unas|el|la|los|las)\b",
    "vi": r"\b(của|là|cái|chiếc|những)\b",
}


def read_squad(paths: Sequence[Path], part: LanguageSplit) -> list[QAExample]:
    (path,) = paths
    questions, record = [], None
    try:
        for article in json_of(path)["data"]:
            for paragraph in article["paragraphs"]:
                for record in paragraph["qas"]:
                    asked = record["id"], record["question"], paragraph["context"]
                    gold = [answer["text"] for answer in record["answers"]]
                    if not all(isinstance(text, str) for text in (*asked, *gold)):
                        raise TypeError
                    questions.append(
                        QAExample(*asked, gold, int(record["answers"][0]["answer_start"]))
                    )
    except (KeyError, IndexError, TypeError, ValueError) as error:
        if record is None:
            raise malformed(path, 1, "is not in SQuAD's layout") from error
        raise malformed_record(path, record, "needs a question and an answer") from error
    return questions


def read_tydiqa(paths: Sequence[Path], part: LanguageSplit) -> list[QAExample]:
    """Return the questions. Of the training file's nine languages, only English is kept."""
    questions = read_squad(paths, part)
    return [q for q in questions if part.split != "train" or q.id.startswith("english")]


def _squad_words(text: str, lang: str) -> list[str]:
    bare = "".join(c for c in text.lower() if c not in string.punctuation)
    return re.sub(ARTICLES["en"], " ", bare).split()


def _mlqa_words(text: str, lang: str) -> list[str]:
    kept = (c for c in text.lower() if c not in string.punctuation)
    bare = "".join(c for c in kept if not unicodedata.category(c).startswith("P"))
    if lang == "zh":
        return re.sub("([\u4e00-\u9fa5])", r" \1 ", bare).split()
    return (re.sub(ARTICLES[lang], " ", bare) if lang in ARTICLES else bare).split()


def _tally(
    words_of: Callable[[str, str], list[str]], gold: Answers, predicted: Answers, lang: str
) -> Tally:
    """Score each question against its best gold answer. One with no prediction scores 0."""
    tally: Tally = {key: [0, 0, 1] for key in gold}
    for key in gold.keys() & predicted.keys():
        guessed, answers = words_of(predicted[key], lang), [words_of(a, lang) for a in gold[key]]
        tally[key][:2] = int(guessed in answers), max(_overlap(guessed, a) for a in answers)
    return tally


def _overlap(guessed: list[str], expected: list[str]) -> float:
    shared = (Counter(guessed) & Counter(expected)).total()
    return 2 * shared / (len(guessed) + len(expected)) if shared else 0


def _figures(sums: Sums) -> dict[str, Sums]:
    exact, overlap, questions = (sums[..., column] for column in range(3))
    return {"exact_match": percent(exact, questions), "f1": percent(overlap, questions)}


def _read(path: Path, gold: Answers) -> Answers:
    answers = json_of(path)
    if not isinstance(answers, dict):
        raise malformed(path, 1, "is not a JSON object from question ids to texts")
    for key, answer in answers.items():
        if not isinstance(answer, str):
            raise malformed_record(path, {"id": key}, "has no text as its answer")
    check_ids(path, gold, answers)
    return answers


def _write(predicted: Answers, examples: Sequence[QAExample]) -> str:
    return json.dumps(predicted, ensure_ascii=False, indent=0)


def _scoring(words_of: Callable[[str, str], list[str]]) -> Scoring:
    tally = partial(_tally, words_of)
    return Scoring(
        read=_read, write=_write, suffix=".json", tally=tally, figures=_figures, main="f1"
    )


SQUAD_ANSWERS, MLQA_ANSWERS = _scoring(_squad_words), _scoring(_mlqa_words)
