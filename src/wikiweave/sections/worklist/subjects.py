"""The subjects that most of a wiki's partners have an article on, and it has none."""

from dataclasses import dataclass

from wikiweave.engine.local import Engine
from wikiweave.engine.sql import Query
from wikiweave.languages import title_key
from wikiweave.sections.titles.index import TitleIndex
from wikiweave.sections.worklist.calendar import DAYS, YEARS, calendar_keys


@dataclass(frozen=True, kw_only=True)
class UnwrittenSubject:
    concept: str
    versions: dict[str, str]
    """Its title in each partner."""
    links: int
    """How often the workspace's articles of those wikis link to it."""


def subjects_lacking(
    index: TitleIndex, lang: str, top: int, engine: Engine
) -> tuple[list[UnwrittenSubject], int]:
    """The first few, by their partners and then their links, and how many there are.

    Days and years come last.
    """
    ws, partners = index.ws, index.partners(lang)
    names = {"concepts": "concepts", "catalogues": "catalogue", "links": "links"}
    views = {view: [ws.table(name, code) for code in partners] for view, name in names.items()}
    views["own"] = [ws.table("concepts", lang)]
    params = {"least": len(partners) // 2 + 1, "top": top + len(DAYS) + len(YEARS)}
    query = Query("sections/worklist/sql/unwritten_subjects.sql", views, params)
    rows, subjects = engine.collect(query).to_pylist(), dict[str, UnwrittenSubject]()
    for row in rows:
        subject = UnwrittenSubject(concept=row["concept"], versions={}, links=row["links"])
        subjects.setdefault(subject.concept, subject).versions[row["lang"]] = row["title"]
    calendars = {code: calendar_keys(code) for code in partners}

    def is_a_date(subject: UnwrittenSubject) -> bool:
        return any(title_key(title) in calendars[code] for code, title in subject.versions.items())

    return sorted(subjects.values(), key=is_a_date)[:top], rows[0]["subjects"] if rows else 0
