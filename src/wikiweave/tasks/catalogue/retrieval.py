"""The tasks that need no training."""

from wikiweave.tasks.formats import bitexts, hipe
from wikiweave.tasks.recipes import Recipe
from wikiweave.tasks.task import Task

_TATOEBA_CODES = (
    "af:afr ar:ara bg:bul bn:ben de:deu el:ell es:spa et:est eu:eus fa:pes fi:fin fr:fra he:heb "
    "hi:hin hu:hun id:ind it:ita ja:jpn jv:jav ka:kat kk:kaz ko:kor ml:mal mr:mar nl:nld pt:por "
    "ru:rus sw:swh ta:tam te:tel th:tha tl:tgl tr:tur ur:urd vi:vie zh:cmn"
)
_TATOEBA_NAMES = dict(codes.split(":") for codes in _TATOEBA_CODES.split())
_HIPE_SETS = {
    "de": "hipe2020",
    "en": "hipe2020",
    "fr": "hipe2020",
    "fi": "newseye",
    "sv": "newseye",
}
# XTREME reads layer 14, of XLM-R large's 24.
_PUBLISHED, _QUICK = Recipe(layer=14, max_length=512), Recipe(layer=-1)

TATOEBA = Task(
    name="tatoeba",
    title="Tatoeba",
    kind="retrieval",
    credit="Tatoeba's contributors; selected by Artetxe and Schwenk (2019)",
    source="https://github.com/facebookresearch/LASER",
    licence="CC BY 2.0 FR",
    archives=["tatoeba*", "laser*"],
    languages=list(_TATOEBA_NAMES),
    names=_TATOEBA_NAMES,
    files={"test": ["tatoeba.{name}-eng.eng", "tatoeba.{name}-eng.{name}"]},
    read=bitexts.read_tatoeba,
    read_gold=bitexts.read_tatoeba_gold,
    scoring=bitexts.LINE_NUMBERS,
    published=_PUBLISHED,
    quick=_QUICK,
)
BUCC = Task(
    name="bucc2018",
    title="BUCC",
    kind="mining",
    credit="Zweigenbaum, Sharoff and Rapp (2018)",
    source="https://comparable.limsi.fr/bucc2018/",
    licence="Not stated",
    archives=["bucc2018*"],
    languages=["de", "fr", "ru", "zh"],
    files={
        split: [f"{{lang}}-en.{name}.{suffix}" for suffix in ("{lang}", "en", "gold")]
        for split, name in (("dev", "sample"), ("test", "training"))
    },
    read=bitexts.read_bucc,
    read_gold=bitexts.read_id_pairs,
    scoring=bitexts.ID_PAIRS,
    published=_PUBLISHED,
    quick=_QUICK,
)
HIPE = Task(
    name="hipe2022",
    title="HIPE",
    kind="linking",
    credit="Ehrmann, Romanello, Doucet and Clematide (2022); the impresso and NewsEye projects",
    source="https://github.com/hipe-eval/HIPE-2022-data",
    licence="CC BY-NC-SA 4.0",
    archives=["hipe*2022*"],
    languages=list(_HIPE_SETS),
    names=_HIPE_SETS,
    files={split: [f"HIPE-2022-v2.1-{{name}}-{split}-{{lang}}.tsv"] for split in ("dev", "test")},
    read=hipe.read_hipe,
    scoring=hipe.HIPE_LINKS,
    published=Recipe(),
    quick=Recipe(),
)
TASKS = TATOEBA, BUCC, HIPE
