"""`{{Bio}}`, which writes the first sentence of every biography on the Italian Wikipedia."""

import re
from collections.abc import Callable, Mapping
from functools import partial

from wikiweave.corpus.sites.site import Site
from wikiweave.corpus.wikitext.marks import GAP
from wikiweave.corpus.wikitext.rules.arguments import given

Field = Callable[[str], str]

_UNKNOWN = "..."
_DAY = re.compile(r"\d\d?[º°]? [a-z]+")
_YEAR = re.compile(r"\d{1,4}(?: a\.C\.)?")
_PLACE = re.compile(rf"[^\[\]<>{{}}|?\n{GAP}]+")
_TAKES_UNO = re.compile(r"s[^aeiouàèéìòù]|[zxy]|gn|p[sn]|i[aeou]")
_VOWEL = re.compile(r"[aeouàèéòùh]|i(?![aeou])")


def first_sentence(arguments: Mapping[str, str], site: Site) -> str | None:
    """Return the sentence. Activities are not linked, as only the wiki knows their articles."""
    field: Field = partial(given, arguments)
    if not (name := _name(field)):
        return None
    sentence = _joined(name, _life(field))
    if predicate := field("FineIncipit") or _description(field):
        has_aside = field("PostCognomeVirgola") or field("Pseudonimo")
        if has_aside and not predicate.startswith(","):
            sentence = sentence.removesuffix(",") + ","
        sentence = _joined(sentence, predicate)
    is_ended = field("Punto").lower() == "no" or sentence.rstrip(GAP).endswith(".")
    return sentence + (" " if is_ended else ". ")


def _joined(*parts: str) -> str:
    spaced = (
        part if part.lstrip(GAP).startswith((",", ".", ";", ":")) else f" {part}"
        for part in parts
        if part
    )
    return "".join(spaced).lstrip(" ")


def _name(field: Field) -> str:
    names = [field("Nome"), field("Cognome")]
    if not (name := _joined(*(names[::-1] if field("CognomePrima") else names))):
        return field("Pseudonimo")
    name = _joined(field("Titolo"), name, field("PostCognome"))
    if pseudonym := field("Pseudonimo"):
        name = _joined(pseudonym, field("PostPseudonimo"), ", pseudonimo di", name)
    return f"{name}, {aside}" if (aside := field("PostCognomeVirgola")) else name


def _life(field: Field) -> str:
    birth, death = _event(field, "Nascita"), _event(field, "Morte")
    span = f"{birth or _UNKNOWN} – {death}" if death else birth
    active = field("Floruit")
    parts = [field("PreData"), span, active and f"fl. {active}"]
    return f"({'; '.join(filter(None, parts))})" if any(parts) else ""


def _event(field: Field, event: str) -> str:
    place, target = field(f"Luogo{event}"), field(f"Luogo{event}Link")
    if _PLACE.fullmatch(place):
        place = f"[[{target}|{place}]]" if _PLACE.fullmatch(target) else f"[[{place}]]"
    day, year = field(f"GiornoMese{event}"), field(f"Anno{event}")
    when = _joined(
        f"[[{day.replace('°', 'º')}]]" if _DAY.fullmatch(day) else day,
        f"[[{year}]]" if _YEAR.fullmatch(year) else year,
    )
    if year.strip(GAP) == "?":
        when = f"{when.partition('?')[0]}{_UNKNOWN}"
    place = _joined("" if place == "?" else place, field(f"Luogo{event}Alt"))
    return ", ".join(filter(None, (place, when or (place and _UNKNOWN))))


def _description(field: Field) -> str:
    activities = list(filter(None, map(field, ("Attività", "Attività2", "Attività3"))))
    if not activities:
        return _joined(field("PreAttività"), field("Nazionalità"), field("PostNazionalità"))
    is_woman = field("Sesso").upper() == "F"
    if len(activities) > 1 and not field("AttivitàAltre"):
        last = activities.pop()
        activities[-1] += f" {'ed' if last.startswith('e') else 'e'} {last}"
    work = _joined(", ".join(activities), field("AttivitàAltre"))
    if not (verb := field("PreAttività")):
        is_dead = any(map(field, ("AnnoMorte", "LuogoMorte", "GiornoMeseMorte")))
        been = ("stata" if is_woman else "stato") if is_dead else ""
        verb = _joined("è", been, _article(work, is_woman))
    naturalised, citizenship = field("NazionalitàNaturalizzato"), field("Cittadinanza")
    return _joined(
        verb + work if verb.endswith(("'", "’")) and "''" not in verb[-2:] else f"{verb} {work}",
        field("Nazionalità"),
        naturalised and f"naturalizzat{'a' if is_woman else 'o'} {naturalised}",
        citizenship and f"con cittadinanza {citizenship}",
        field("PostNazionalità"),
    )


def _article(noun: str, is_woman: bool) -> str:
    start = noun.lstrip(f"['{GAP}").lower()
    if is_woman:
        return "un'" if _VOWEL.match(start) else "una"
    return "uno" if _TAKES_UNO.match(start) else "un"
