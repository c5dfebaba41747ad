"""Word sense disambiguation, and words in context."""

from dataclasses import replace

from wikiweave.tasks.formats import am2ico, semeval, senses, word_pairs
from wikiweave.tasks.formats.text_pairs import YES_NO, label_lines
from wikiweave.tasks.recipes import PROBE, Recipe, fine_tuning, quick_fine_tuning
from wikiweave.tasks.task import Task

_PUBLISHED_WSD = Recipe(rate=2e-5, epochs=50, patience=10, max_length=256, schedule="constant")
_QUICK_WSD = Recipe(rate=1e-3, epochs=8, batch_size=256, sense_head="candidates")
_PUBLISHED_WIC = replace(fine_tuning(1e-5, 10, 256, 32), schedule="constant")
_ENGLISH_SETS = ("senseval2", "senseval3", "semeval2007", "semeval2013", "semeval2015")
_WIKTIONARY = ("de", "fr", "it")
_CROSS_LINGUAL = ("en-ar", "en-fr", "en-ru", "en-zh")


def _corpus(folder: str, stem: str | None = None) -> tuple[str, str]:
    return f"{folder}/{stem or folder}.data.xml", f"{folder}/{stem or folder}.gold.key.txt"


XL_WSD = Task(
    name="xl-wsd",
    title="XL-WSD",
    kind="senses",
    credit="Pasini, Raganato and Navigli (2021)",
    source="https://sapienzanlp.github.io/xl-wsd/",
    licence="Non-commercial use by research institutions only",
    archives=["xl-wsd*"],
    languages="bg ca da de es et eu fr gl hr hu it ja ko nl sl zh".split(),
    other_languages=["en"],
    files={
        "train": (*_corpus("semcor_en"), *_corpus("wngt_glosses_en"), *_corpus("wngt_examples_en")),
        "dev": _corpus("dev-{lang}"),
        "test": _corpus("test-{lang}"),
        "inventory": ["inventory.{lang}.withgold.txt|inventory.{lang}.txt"],
    },
    read=senses.read_senses,
    read_gold=senses.read_keys,
    scoring=senses.SYNSET_KEYS,
    pools_languages=True,
    published=_PUBLISHED_WSD,
    quick=replace(_QUICK_WSD, max_train=100_000),
)
WSD_EN = Task(
    name="wsd-en",
    title="English WSD",
    kind="senses",
    credit="Raganato, Camacho-Collados and Navigli (2017); SemCor and WordNet by Princeton",
    source="http://lcl.uniroma1.it/wsdeval/ and Debian's wordnet-sense-index",
    licence="Not stated. SemCor and the inventory have WordNet's licence",
    archives=["wsd-en*", "wsd_evaluation_framework*"],
    languages=["en"],
    other_languages=_ENGLISH_SETS,
    names={"en": "ALL"},
    files={
        "train": _corpus("SemCor", "semcor"),
        "dev": _corpus("semeval2007"),
        "test": _corpus("{name}"),
        "inventory": ["index.sense|/usr/share/wordnet/index.sense"],
    },
    read=senses.read_senses,
    read_gold=senses.read_keys,
    scoring=senses.SENSE_KEYS,
    published=_PUBLISHED_WSD,
    quick=replace(_QUICK_WSD, first_sense_backoff=True),
)
XL_WIC = Task(
    name="xl-wic",
    title="XL-WiC",
    kind="word pairs",
    credit="Raganato, Pasini, Camacho-Collados and Pilehvar (2020)",
    source="https://pilehvar.github.io/xlwic/ and https://pilehvar.github.io/wic/",
    licence="CC BY-NC 4.0",
    archives=["xl-wic*", "xlwic*", "wic_dataset*"],
    languages=[*"bg da et fa hr ja ko nl zh".split(), *_WIKTIONARY],
    other_languages=["en"],
    files={
        "train": ["wic_english/train_en.txt"],
        "dev": ["{lang}_valid.txt"],
        "dev:en": ["wic_english/valid_en.txt"],
        "test": ["{lang}_test_data.txt", "{lang}_test_gold.txt"],
        "test:en": ["test/test.data.txt", "test/test.gold.txt"],
    },
    read=word_pairs.read_xl_wic,
    read_gold=word_pairs.read_xl_wic_gold,
    scoring=label_lines(YES_NO),
    published=_PUBLISHED_WIC,
    quick=quick_fine_tuning(epochs=2, max_train=8_000),
)
MCL_WIC = Task(
    name="mcl-wic",
    title="MCL-WiC",
    kind="word pairs",
    credit="Martelli, Kalach, Tola and Navigli (2021)",
    source="https://github.com/SapienzaNLP/mcl-wic",
    licence="CC BY-NC-SA 4.0",
    archives=["*mcl-wic*"],
    languages=["ar", "en", "fr", "ru", "zh"],
    other_languages=_CROSS_LINGUAL,
    names={lang: f"{lang}-{lang}" for lang in ("ar", "en", "fr", "ru", "zh")},
    files={
        "train": ["training.{name}.data", "training.{name}.gold"],
        "dev": ["dev.{name}.data", "dev.{name}.gold"],
        "test": ["test.{name}.data", "test.{name}.gold"],
    },
    read=word_pairs.read_mcl_wic,
    read_gold=word_pairs.read_mcl_wic_gold,
    scoring=word_pairs.MCL_TAGS,
    published=_PUBLISHED_WIC,
    quick=quick_fine_tuning(epochs=1, max_train=4_000),
)
AM2ICO = Task(
    name="am2ico",
    title="AM2iCo",
    kind="word pairs",
    credit="Liu, Ponti, McCarthy, Vulić and Korhonen (2021)",
    source="https://github.com/cambridgeltl/AM2iCo",
    licence="CC BY 4.0",
    archives=["am2ico*"],
    languages="ar bn de eu fi id ja ka kk ko ru tr ur zh".split(),
    files={split: [f"data/{{lang}}/{split}.tsv"] for split in ("dev", "test")},
    read=am2ico.read_am2ico,
    scoring=label_lines(YES_NO),
    is_sorted=True,
    quotes_wikipedia=True,
    # It has no English training set to fine-tune on.
    published=replace(PROBE, max_length=256, max_dev=None),
    quick=PROBE,
)
SEMEVAL_2013 = Task(
    name="semeval2013",
    title="SemEval-2013",
    kind="titles",
    credit="Navigli, Jurgens and Vannella (2013); converted to NAF by Izquierdo and Postma",
    source="https://github.com/rubenIzquierdo/wsd_corpora, with a wikipedia-keys.tsv",
    licence="Not stated",
    archives=["semeval*2013*"],
    languages=["de", "en", "es", "fr", "it"],
    files={split: ["wikipedia-keys.tsv", "{lang}/d0*.naf"] for split in ("test", "dev:en")},
    joins_files=True,
    read=semeval.read_semeval,
    read_gold=semeval.read_semeval_gold,
    scoring=senses.TITLE_KEYS,
    published=replace(PROBE, max_length=256, max_dev=None),
    quick=PROBE,
)
TASKS = XL_WSD, WSD_EN, XL_WIC, MCL_WIC, AM2ICO, SEMEVAL_2013
