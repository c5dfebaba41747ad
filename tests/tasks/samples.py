"""Small model-written data sets in the official layouts. A cue word gives each answer away."""

import json
import tarfile

from wikiweave.tasks.formats.hipe import HEADER

CUES = {"river": 0, "Germany": 1}
FILLERS = ["the", "water", "in", "forest", "a", "fish", "of", "winter"]
SYNSETS = "bn:00000001n", "bn:00000002n"


def write(path, content):
    path.parent.mkdir(parents=True, exist_ok=True)
    text = content if isinstance(content, str) else json.dumps(content, indent=1)
    path.write_text(text, encoding="utf-8")
    return path


def sentences(count):
    """Each is some words, the place of its cue, and 0 or 1. Three in four are 1."""
    for n in range(count):
        words, label = [FILLERS[(n * step) % 8] for step in (1, 3, 5)], int(n % 4 > 0)
        words.insert(n % 3, list(CUES)[label])
        yield words, n % 3, label


def rows(*lines):
    return "".join("\t".join(map(str, cells)) + "\n" for cells in lines)


def write_xl_wsd(root):
    def corpus(folder, name, count, lemma="Bank"):
        body, keys = "", ""
        for n, (words, place, label) in enumerate(sentences(count)):
            tokens = [f'<wf lemma="{word}" pos="X">{word}</wf>' for word in words]
            tokens[place] = (
                f'<instance id="t{n}" lemma="{lemma}" pos="PROPN">{words[place]}</instance>'
            )
            body += f'<sentence id="s{n}">\n{"".join(tokens)}<wf lemma="" pos="X"/>\n</sentence>\n'
            keys += f"t{n} {SYNSETS[label]}\n"
        write(root / folder / name / f"{name}.data.xml", f"<corpus><text>\n{body}</text></corpus>")
        write(root / folder / name / f"{name}.gold.key.txt", keys)

    for name in "semcor_en", "wngt_glosses_en", "wngt_examples_en":
        corpus("training_datasets", name, 16)
    corpus("evaluation_datasets", "dev-en", 8)
    corpus("evaluation_datasets", "test-en", 8)
    corpus("evaluation_datasets", "test-it", 12, "riva")
    corpus("evaluation_datasets", "test-de", 4, "Ufer")
    write(
        root / "inventories/inventory.en.txt", rows(("bank#NOUN", SYNSETS[0]), ("Bank#n", *SYNSETS))
    )
    write(root / "inventories/inventory.it.txt", rows(("riva#NOUN", SYNSETS[0])))
    write(root / "inventories/inventory.it.withgold.txt", rows(("riva#NOUN", *SYNSETS)))
    write(root / "inventories/inventory.de.txt", rows(("bank#NOUN", *SYNSETS)))


def write_wsd_en(root):
    """From the files of `write_xl_wsd`, with WordNet's sense keys in place of synsets."""
    keys = "bank%1:17:01::", "bank%1:14:00::"
    sources = {
        "SemCor/semcor": "semcor_en",
        "semeval2007/semeval2007": "dev-en",
        "ALL/ALL": "test-en",
    }
    for name, source in sources.items():
        for suffix in "data.xml", "gold.key.txt":
            text = next(root.rglob(f"{source}.{suffix}")).read_text(encoding="utf-8")
            text = text.replace(SYNSETS[0], keys[0]).replace(SYNSETS[1], keys[1])
            write(root / f"{name}.{suffix}", text)
    write(root / "index.sense", f"{keys[0]} 00000001 1 0\n{keys[1]} 00000002 2 0\n")


def write_pairs(root):
    texts = [(" ".join(words), words[place], label) for words, place, label in sentences(48)]
    paws = rows(
        ("id", "sentence1", "sentence2", "label"),
        *((0, t, t if y else 'a "fish', y) for t, _, y in texts),
    )
    for name in "en/train", "en/dev_2k", "de/test_2k":
        write(root / f"x-final/{name}.tsv", paws)
    inference = [(t, "a fish", ("contradictory", "neutral")[y]) for t, _, y in texts]
    write(
        root / "XNLI-MT-1.0/multinli/multinli.train.en.tsv",
        rows(("premise", "hypo", "label"), *inference),
    )
    tests = [(lang, *row) for lang in ("en", "de") for row in inference]
    for split in "dev", "test":
        write(
            root / f"XNLI-1.0/xnli.{split}.tsv",
            rows(("language", "sentence1", "sentence2", "gold_label"), *tests),
        )
    wic = [(w, "N", t.index(w), t.index(w) + len(w), 2, 6, t, "a fish", y) for t, w, y in texts]
    for name in "train_en", "valid_en":
        write(root / f"xlwic_datasets/wic_english/{name}.txt", rows(*wic))
    # The last target is a space, so no token has it.
    wic.append(("x", "N", 1, 1, 2, 6, "a fish", "a fish", 0))
    write(
        root / "xlwic_datasets/xlwic_wn/dutch_nl/nl_test_data.txt", rows(*(row[:8] for row in wic))
    )
    write(
        root / "xlwic_datasets/xlwic_wn/dutch_nl/nl_test_gold.txt", rows(*(row[8:] for row in wic))
    )
    for name in "training.en-en", "dev.en-en", "test.en-fr":
        records = [
            {"id": f"{name}.{n}", "sentence1": r[6], "sentence2": r[7], "ranges1": f"{r[2]}-{r[3]}"}
            | {"start2": "2", "end2": "6"}
            for n, r in enumerate(wic[:-1])
        ]
        write(root / f"MCL-WiC/{name}.data", records)
        tags = [{"id": f"{name}.{n}", "tag": "FT"[row[8]]} for n, row in enumerate(wic[:-1])]
        write(root / f"gold/{name}.gold", tags)


def write_tagged(root):
    # The last is too long for one window.
    texts = [words for words, _, _ in sentences(48)] + [["the", "river"] * 40]

    def conllu(words):
        tags = ("NOUN" if word in CUES else "DET" for word in words)
        return rows(
            *(
                (n, w, "_", t, "_", "_", 0, *"___")
                for n, (w, t) in enumerate(zip(words, tags, strict=True), 1)
            )
        )

    for name in "en_a-ud-train", "en_a-ud-dev", "de_a-ud-test", "de_b-ud-test":
        write(root / f"ud/{name}.conllu", "".join(f"# text\n{conllu(words)}\n" for words in texts))
    names = "".join(
        rows(*((f"xx:{w}", "B-LOC" if w in CUES else "O") for w in ws)) + "\n" for ws in texts
    )
    for split in "train", "dev":
        write(root / "panx_dataset/en" / split, names)
    with tarfile.open(root / "panx_dataset/de.tar.gz", "w:gz") as archive:
        archive.add(root / "panx_dataset/en/dev", "test")


def write_questions(root):
    paragraphs = []
    for n, (words, place, _) in enumerate(sentences(48)):
        context = " ".join([" ", *FILLERS * (n % 7), *words])
        answer = {"text": words[place], "answer_start": context.index(words[place])}
        paragraphs.append(
            {
                "context": context,
                "qas": [{"id": f"english-{n}", "question": "in", "answers": [answer]}],
            }
        )
    names = "train-v1.1", "xquad.de", "dev-context-de-question-de", "tydiqa-goldp-v1.1-train"
    for name in *names, "tydiqa-goldp-dev-finnish":
        write(root / f"qa/{name}.json", {"version": 1.0, "data": [{"paragraphs": paragraphs}]})


def write_untrained(root):
    texts = [f"{a} {b}" for a in FILLERS for b in FILLERS if a < b]
    for name in "deu", "eng":
        write(root / f"v1/tatoeba.deu-eng.{name}", "\n".join(texts) + "\n")
    write(root / "zh-en/zh-en.sample.zh", rows(*((f"zh-{n}", t) for n, t in enumerate(texts))))
    write(root / "zh-en/zh-en.sample.en", rows(*((f"en-{n}", t) for n, t in enumerate(texts))))
    write(root / "zh-en/zh-en.sample.gold", rows(*((f"zh-{n}", f"en-{n}") for n in range(28))))
    tokens = [
        ("Ger", "B-loc", "S0", "NoSpaceAfter"),
        ("¬", "I-loc", "S0", "_"),
        ("many", "I-loc", "S0", "_"),
    ]
    tokens += [("#", "O", "_", "_"), ("Orn", "B-loc", "NIL", "_"), ("Paris", "B-loc", "S2", "_")]
    body = rows(*((word, tag, *"_____", link, "_", note) for word, tag, link, note in tokens))
    write(
        root / "HIPE-2022-v2.1-hipe2020-test-en.tsv",
        rows(HEADER.split()) + f"# id = 1\n{body}\n{body}",
    )


def write_probed(root):
    """A pair is true if both sides mark the same word. As in AM2iCo, the true ones come first."""
    marked = [
        " ".join([*w[:at], f" <word>{w[at]}</word>", *w[at + 1 :]]) for w, at, _ in sentences(24)
    ]
    pairs = [(text, text, "T") for text in marked] + [
        (t, '"a <word>fish</word>', "F") for t in marked
    ]
    for name in "fi/dev", "fi/test", "ja/test":
        write(root / f"AM2iCo/data/{name}.tsv", rows(("context1", "context2", "label"), *pairs))
    keys = [("lang", "instance", "term", "lemma", "titles")]
    for lang in "en", "de":
        words, terms = "", ""
        for n, (sentence, place, _) in enumerate(sentences(8)):
            words += "".join(
                f'<wf id="w{n}.{at}" sent="{n}">{w}</wf>' for at, w in enumerate(sentence)
            )
            terms += f'<term id="t{n}"><span><target id="w{n}.{place}"/></span></term>'
            keys.append((lang, f"d001.s{n}.t1", f"t{n}", "river", f"{sentence[place].lower()}"))
        write(
            root / f"semeval/{lang}/d001.naf",
            f"<NAF><text>{words}</text><terms>{terms}</terms></NAF>",
        )
    write(root / "semeval/wikipedia-keys.tsv", rows(*keys))


def write_all(root):
    for writer in (
        write_xl_wsd,
        write_pairs,
        write_tagged,
        write_questions,
        write_untrained,
        write_probed,
    ):
        writer(root)
    return root
