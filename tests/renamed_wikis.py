"""Small made-up wikis under two codes that Content Translation renames, and one that it keeps."""

import wikiweave
from tests.dumps import write, write_concepts, write_dump

LANGUAGE_CODES = {"no": "nb", "zh-yue": "yue", "simple": "simple"}
# A text collation takes the first two for one title.
LABELS = {"Résumé": ["Oppsummering"], "Resume": ["C", "A", "B's \\ 𠮷"], "𠮷 😀": ["😁"]}


def build_renamed_wikis(folder):
    """Concepts and labels name the wikis by their languages' codes, and dumps by their own."""
    inputs, concepts = [], []
    labels = ["source_lang\tsource_title\ttarget_lang\ttarget_title"]
    for wiki, code in {"en": "en", **LANGUAGE_CODES}.items():
        pages = {f"{code.title()} {n}": f"A.\n== History {code} ==\nIn 190{n}." for n in range(4)}
        inputs.append(write_dump(folder, pages, wiki.replace("-", "_")))
        concepts += [f"C{n} {code} {title}" for n, title in enumerate(pages)]
        if wiki != "en":
            labels.append(f"en\tHistory en\t{code}\tHistory {code}")
            labels.append(f"{code}\tHistory {code}\ten\tHistory en")
    labels += [f"en\t{title}\tnb\t{answer}" for title in LABELS for answer in LABELS[title]]
    inputs.append(write_concepts(folder, *concepts))
    file = write(folder / "labels.tsv", "\n".join(labels))
    wikiweave.run(inputs, folder / "ws", encoder="none", labels=file, pairs="en", jobs=1)
    return folder / "ws"
