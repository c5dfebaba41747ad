"""The seven tasks of XTREME that the hyperlink paper averages. The recipes are jiant's."""

from wikiweave.tasks.formats import questions, tagging, text_pairs
from wikiweave.tasks.recipes import Recipe, fine_tuning, quick_fine_tuning
from wikiweave.tasks.task import Task

# XQuAD's questions are SQuAD's dev set, so epochs are chosen on a part of the training set.
_SQUAD = {"train": ["train-v1.1.json"]}
_PUBLISHED_QA = fine_tuning(1e-5, 2, 384, 16)
_QUICK_QA = quick_fine_tuning(epochs=1, max_train=4_000, max_length=256, batch_size=16)
_PUBLISHED_TAGGING = fine_tuning(1e-5, 10, 256, 32)
_TYDI_NAMES = {
    "ar": "arabic",
    "bn": "bengali",
    "en": "english",
    "fi": "finnish",
    "id": "indonesian",
    "ko": "korean",
    "ru": "russian",
    "sw": "swahili",
    "te": "telugu",
}
_POS_LANGUAGES = (
    "af ar bg de el en es et eu fa fi fr he hi hu id it ja kk ko mr nl pt ru ta te th tl tr ur vi "
    "yo zh"
)

XNLI = Task(
    name="xnli",
    title="XNLI",
    kind="text pairs",
    credit="Conneau and others (2018); MultiNLI by Williams, Nangia and Bowman",
    source="https://github.com/facebookresearch/XNLI",
    licence="CC BY-NC 4.0",
    archives=["xnli*"],
    languages="ar bg de el en es fr hi ru sw th tr ur vi zh".split(),
    files={
        "train": ["multinli/multinli.train.en.tsv"],
        "dev": ["XNLI-1.0/xnli.dev.tsv"],
        "test": ["XNLI-1.0/xnli.test.tsv"],
    },
    read=text_pairs.read_xnli,
    scoring=text_pairs.label_lines(text_pairs.INFERENCE),
    is_parallel=True,
    published=fine_tuning(1e-5, 2, 256, 32),
    quick=quick_fine_tuning(epochs=1, max_train=8_000),
)
PAWSX = Task(
    name="pawsx",
    title="PAWS-X",
    kind="text pairs",
    credit="Yang, Zhang, Tar and Baldridge (2019), Google",
    source="https://github.com/google-research-datasets/paws",
    licence="Free for any use, with credit to Google",
    archives=["pawsx*", "x-final*"],
    languages="de en es fr ja ko zh".split(),
    files={
        "train": ["x-final/en/train.tsv"],
        "dev": ["x-final/{lang}/dev_2k.tsv"],
        "test": ["x-final/{lang}/test_2k.tsv"],
    },
    read=text_pairs.read_pawsx,
    scoring=text_pairs.label_lines(text_pairs.YES_NO),
    is_parallel=True,
    published=fine_tuning(1e-5, 5, 256, 32),
    quick=Recipe(rate=1e-2, epochs=10, max_train=2_000, max_dev=500, pair_head="subword-matches"),
)
UDPOS = Task(
    name="udpos",
    title="POS",
    kind="tagging",
    credit="Universal Dependencies 2.5, by Nivre, Zeman and each treebank's contributors",
    source="https://hdl.handle.net/11234/1-3105",
    licence="By treebank: mostly CC BY-SA, and some CC BY-NC-SA",
    archives=["udpos*", "ud-treebanks*"],
    languages=_POS_LANGUAGES.split(),
    files={split: [f"{{lang}}_*-ud-{split}.conllu"] for split in ("train", "dev", "test")},
    joins_files=True,
    read=tagging.read_udpos,
    scoring=tagging.TAG_LINES,
    published=_PUBLISHED_TAGGING,
    quick=quick_fine_tuning(epochs=1, max_train=5_000, batch_size=16),
)
PANX = Task(
    name="panx",
    title="NER",
    kind="tagging",
    credit="Pan and others (2017); splits by Rahimi, Li and Cohn",
    source="https://github.com/afshinrahimi/mmner",
    licence="Not stated. The text is Wikipedia's, CC BY-SA",
    archives=["panx*", "amazonphotos*"],
    languages=sorted([*_POS_LANGUAGES.split(), "bn", "jv", "ka", "ml", "ms", "my", "sw"]),
    files={
        split: [f"{{lang}}/{split}|panx_dataset/{{lang}}.tar.gz"]
        for split in ("train", "dev", "test")
    },
    read=tagging.read_panx,
    scoring=tagging.TAG_LINES,
    published=_PUBLISHED_TAGGING,
    quick=quick_fine_tuning(epochs=1, max_train=8_000),
)
XQUAD = Task(
    name="xquad",
    title="XQuAD",
    kind="questions",
    credit="Artetxe, Ruder and Yogatama (2020); SQuAD by Rajpurkar and others",
    source="https://github.com/google-deepmind/xquad and https://rajpurkar.github.io/SQuAD-explorer/",
    licence="CC BY-SA 4.0",
    archives=["xquad*", "squad*"],
    languages="ar de el en es hi ru th tr vi zh".split(),
    other_languages=["ro"],
    files={**_SQUAD, "test": ["xquad.{lang}.json"]},
    read=questions.read_squad,
    scoring=questions.SQUAD_ANSWERS,
    is_parallel=True,
    published=_PUBLISHED_QA,
    quick=_QUICK_QA,
)
MLQA = Task(
    name="mlqa",
    title="MLQA",
    kind="questions",
    credit="Lewis and others (2020); SQuAD by Rajpurkar and others",
    source="https://github.com/facebookresearch/MLQA and https://rajpurkar.github.io/SQuAD-explorer/",
    licence="CC BY-SA 3.0",
    archives=["mlqa*", "squad*"],
    languages="ar de en es hi vi zh".split(),
    files={
        **_SQUAD,
        "dev": ["dev-context-{lang}-question-{lang}.json"],
        "test": ["test-context-{lang}-question-{lang}.json"],
    },
    read=questions.read_squad,
    scoring=questions.MLQA_ANSWERS,
    is_parallel=True,
    published=_PUBLISHED_QA,
    quick=_QUICK_QA,
)
TYDIQA = Task(
    name="tydiqa",
    title="TyDiQA",
    kind="questions",
    credit="Clark and others (2020), Google",
    source="https://github.com/google-research-datasets/tydiqa",
    licence="Apache 2.0. The passages are CC BY-SA",
    archives=["tydiqa*"],
    languages=list(_TYDI_NAMES),
    names=_TYDI_NAMES,
    files={"train": ["tydiqa-goldp-v1.1-train.json"], "test": ["tydiqa-goldp-dev-{name}.json"]},
    read=questions.read_tydiqa,
    scoring=questions.SQUAD_ANSWERS,
    published=_PUBLISHED_QA,
    quick=_QUICK_QA,
)
TASKS = XNLI, PAWSX, UDPOS, PANX, XQUAD, MLQA, TYDIQA
