import json
from pathlib import Path

import pytest

from wikiweave.tasks.catalogue import TASKS
from wikiweave.tasks.data_folder import TaskData
from wikiweave.tasks.examples import LanguageSplit
from wikiweave.tasks.formats.scoring import gold_of


def counts(split, listed):
    pairs = (pair.split("=") for pair in listed.split())
    return {(lang, split): int(count) for lang, count in pairs}


def each(split, languages, count):
    return {(lang, split): count for lang in languages}


SMALL_TATOEBA = counts("test", "jv=205 ka=746 kk=575 ml=687 sw=390 ta=307 te=234 th=548")
COUNTS = {
    "wsd-en": counts("train", "en=25806")
    | counts("test", "en=7253 senseval2=2282 senseval3=1850 semeval2007=455")
    | counts("test", "semeval2013=1644 semeval2015=1022"),
    "xl-wic": counts("train", "en=5428")
    | counts("dev", "en=638 bg=998 da=852 et=98 fa=200 hr=104 ja=208 ko=404 nl=250 zh=3046")
    | counts("test", "en=1400 bg=1220 da=3406 et=390 fa=800 hr=408 ja=824 ko=1014 nl=1004")
    | counts("test", "zh=5538 de=0"),
    "mcl-wic": counts("train", "en=8000")
    | each("dev", TASKS["mcl-wic"].languages, 1000)
    | each("test", TASKS["mcl-wic"].all_languages, 1000),
    "xnli": counts("train", "en=15001")
    | each("dev", TASKS["xnli"].languages, 2490)
    | each("test", TASKS["xnli"].languages, 1002),
    "pawsx": counts("train", "en=8000")
    | each("dev", TASKS["pawsx"].languages, 2000)
    | each("test", TASKS["pawsx"].languages, 2000),
    "udpos": counts("train", "en=4276")
    | counts("dev", "en=2002 he=484 vi=800")
    | counts("test", "en=2077 he=491 vi=800")
    | each("test", ["ar", "de", "hi", "ru", "th", "zh"], 1000),
    "panx": counts("train", "en=20000")
    | counts("dev", "en=10000 bg=2000 bn=1000 mr=1000 ta=996 ar=0")
    | counts("test", "en=10000 bg=2000 bn=1000 mr=1000 ta=997 ar=688 de=757 he=649 hi=702")
    | counts("test", "ja=762 ko=898 ru=815 th=719 zh=766"),
    "xquad": counts("train", "en=3807") | each("test", TASKS["xquad"].all_languages, 1190),
    "mlqa": counts("dev", "ar=517 de=512 en=1148 es=500 hi=507 vi=511 zh=504"),
    "tydiqa": counts("train", "en=3696")
    | counts("test", "ar=921 bn=113 en=440 fi=782 id=565 ko=276 ru=812 sw=499 te=669"),
    "tatoeba": each("test", TASKS["tatoeba"].languages, 1000) | SMALL_TATOEBA,
    "bucc2018": {("zh", "dev"): 8624 + 13589},
    "hipe2022": counts("test", "de=49 en=46 fr=43 fi=24 sv=21"),
}


@pytest.fixture
def folder(data):
    return lambda name: TaskData(TASKS[name], data / "tasks")


@pytest.mark.parametrize("name", COUNTS)
def test_the_readers_give_the_known_counts_straight_from_the_archives(name, folder):
    own = folder(name)
    assert {part: len(own.examples(LanguageSplit(*part))) for part in COUNTS[name]} == COUNTS[name]


def test_the_gold_pairs_and_mentions_are_all_found(folder):
    assert sum(len(s.gold) for s in folder("bucc2018").examples(LanguageSplit("zh", "dev"))) == 257
    hipe = folder("hipe2022")
    linked = {
        lang: sum(
            d.gold[s][0] == "Q" for d in hipe.examples(LanguageSplit(lang)) for s, _ in d.mentions
        )
        for lang in hipe.task.languages
    }
    assert linked == {"de": 907, "en": 258, "fr": 1235, "fi": 363, "sv": 390}


def test_every_official_score_is_matched(real_file, cli):
    cases = json.loads(real_file("oracles/scores.json").read_text())["cases"]
    assert len(cases) > 20
    for case in cases:
        # These are there to tell the two scorers apart.
        is_contrast = case["task"] == "mlqa" and case["scorer"] == "squad-v1.1"
        files = "--gold", real_file(case["gold"]), "--predictions", real_file(case["prediction"])
        flags = ["--split", case.get("gold_member", "test"), "--json"]
        flags += ["--unfused"] if "not fused" in case.get("note", "") else []
        task = "xquad" if is_contrast else case["task"]
        printed = cli("tasks", "score", task, "--lang", case["language"], *files, *flags)
        assert printed.json == pytest.approx(case["score"], abs=0.01), case


@pytest.mark.parametrize("lang", ["he", "vi"])
def test_treebanks_read_as_xtreme_converts_them(lang, folder, real_file):
    converted = real_file(f"oracles/udpos/xtreme-converted.dev-{lang}.tsv").read_text("utf-8")
    sentences = folder("udpos").examples(LanguageSplit(lang, "dev"))
    read = ["\n".join(map("\t".join, zip(s.words, s.gold, strict=True))) for s in sentences]
    assert read == converted.strip("\n").split("\n\n")


def test_wordnets_first_sense_scores_its_known_figure(folder):
    if not Path("/usr/share/wordnet/index.sense").is_file():
        pytest.skip("needs Debian's wordnet-sense-index")
    wsd = folder("wsd-en")
    instances, senses = wsd.examples(LanguageSplit("en")), wsd.inventory("en").senses
    first = {instance.id: senses[instance.entry][:1] for instance in instances}
    tally = wsd.task.scoring.tally(gold_of(instances), first, "en")
    assert wsd.task.scoring.score(tally)["f1"] == pytest.approx(65.19, abs=0.01)
