"""One person's answer to one question."""

import re
import unicodedata
from collections import Counter
from dataclasses import dataclass, replace
from typing import Literal

from wikiweave.errors import InputError
from wikiweave.languages import is_wiki_code, title_key, wiki_code
from wikiweave.workspace.pairs import Pair

Verdict = Literal["translation", "no-equivalent", "same", "related", "different", "skip"]
TRANSLATION_VERDICTS = ("translation", "no-equivalent", "skip")
SYNONYM_VERDICTS = ("same", "related", "different", "skip")
MAX_TITLE_CHARACTERS = 300
MAX_NAME_CHARACTERS = 100
MAX_ANSWERS = 20
_HEADING_MARKS = re.compile(r"^\s*={2,}|={2,}\s*$")
_LINK = re.compile(r"\[\[(?:[^\[\]|]*\|)?([^\[\]|]+)\]\]")
_EMPHASIS = re.compile(r"^('{2,5})([^'].*)\1$")


@dataclass(frozen=True, kw_only=True)
class Judgement:
    """With one language on both sides, it says how alike two titles are."""

    source_lang: str
    source_title: str
    target_lang: str
    target_titles: tuple[str, ...] = ()
    """The translations, or the one title that the source title is compared with."""
    verdict: Verdict
    labeller: str
    time: str = ""
    """ISO 8601, in UTC."""
    id: int = 0
    account: str = ""
    """Of a labeller who signed in. Without one, the name is whatever was typed."""
    settles: bool = False
    """A maintainer's decision, which outranks any vote."""
    frequencies: tuple[int, ...] = ()
    """For rows of cxserver's table: how often translators used each of the titles."""

    @property
    def voter(self) -> str:
        return voter_key(self.labeller, self.account)

    @property
    def pair(self) -> Pair:
        return self.source_lang, self.target_lang

    @property
    def content(self) -> tuple[object, ...]:
        """Equal for two answers to one question that say the same."""
        keys = frozenset(() if self.is_about_synonyms else map(title_key, self.target_titles))
        return self.verdict, keys, self.settles, self.frequencies

    @property
    def is_about_synonyms(self) -> bool:
        return self.source_lang == self.target_lang

    @property
    def question(self) -> str:
        other = self.target_titles[0] if self.is_about_synonyms else ""
        return question_key(self.source_title, other)

    def checked(self) -> "Judgement":
        """A copy with its codes and spaces tidied, and each answer once."""
        answers: dict[str, str] = {}
        uses: Counter[str] = Counter()
        for place, title in enumerate(map(plain_title, self.target_titles)):
            if key := title_key(title):
                answers.setdefault(key, _title(title))
                if self.frequencies:
                    uses[key] += self.frequencies[place]
        tidied = replace(
            self,
            frequencies=tuple(uses.values()),
            source_lang=_language(self.source_lang),
            source_title=_title(plain_title(self.source_title)),
            target_lang=_language(self.target_lang),
            target_titles=tuple(answers.values()),
            labeller=checked_name(self.labeller),
        )
        tidied._check_verdict()
        return tidied

    def _check_verdict(self) -> None:
        allowed = SYNONYM_VERDICTS if self.is_about_synonyms else TRANSLATION_VERDICTS
        keys = list(map(title_key, self.target_titles))
        if self.verdict not in allowed:
            task = "two titles of one wiki" if self.is_about_synonyms else "a translation"
            raise InputError(
                f"{self.verdict!r} is not a verdict on {task}. Choose from {', '.join(allowed)}."
            )
        if self.settles and self.verdict == "skip":
            raise InputError("A skip settles nothing. Give an answer.")
        if self.is_about_synonyms:
            if len(keys) != 1 or keys == [title_key(self.source_title)]:
                raise InputError("Within one wiki, a title is compared with one other title.")
        elif self.verdict != "translation":
            if keys:
                raise InputError(f"The verdict {self.verdict} takes no target title.")
        elif not 0 < len(keys) <= MAX_ANSWERS:
            cause = f"A translation needs from 1 to {MAX_ANSWERS} target titles."
            raise InputError(cause, code="no_answer", most=MAX_ANSWERS)


def question_key(title: str, other: str = "") -> str:
    """Within a pair of languages. Two titles of one wiki are one question either way round."""
    return "\t".join(sorted(filter(None, map(title_key, map(plain_title, (title, other))))))


def plain_title(typed: str) -> str:
    """Without the markup of a heading that was pasted from wikitext."""
    return _EMPHASIS.sub(r"\2", _LINK.sub(r"\1", _HEADING_MARKS.sub("", typed)).strip())


def voter_key(name: str, account: str = "") -> str:
    """Who has the one vote. Typed names that differ only in letter case are one person."""
    return account or f"name:{title_key(name)}"


def checked_name(labeller: str) -> str:
    return _text(labeller, "The labeller's name", MAX_NAME_CHARACTERS)


def _title(title: str) -> str:
    return _text(title if title_key(title) else "", "A title", MAX_TITLE_CHARACTERS)


def _text(text: str, what: str, longest: int) -> str:
    tidied = " ".join(text.split())
    if not 0 < len(tidied) <= longest:
        cause = f"{what} must have from 1 to {longest} characters."
        raise InputError(cause, code="text_length", most=longest)
    if any(unicodedata.category(character) in ("Cc", "Cs") for character in tidied):
        raise InputError(f"{what} holds a control character. Remove it.")
    return tidied


def _language(name: str) -> str:
    if not is_wiki_code(wiki_code(name)):
        raise InputError(f"{name!r} is not a language code. Write it as in en or enwiki.")
    return wiki_code(name)
