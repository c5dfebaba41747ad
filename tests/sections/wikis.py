"""Made-up pairs of wikis, their features, and labels."""

import wikiweave
from tests.dumps import write, write_concepts, write_dump
from wikiweave.sections.alignment.setup import RankingSetup
from wikiweave.sections.labels.judgements import Judgement
from wikiweave.workspace.folder import open_workspace


def aligned(folder, english, german, concepts=(), **options):
    """The nth articles of the two wikis are about the same concept."""
    rows = [f"C{n} {lang} A{n}" for n in range(len(english)) for lang in ("en", "de")]
    inputs = [
        write_dump(folder, {f"A{n}": text for n, text in enumerate(english)}),
        write_dump(folder, {f"A{n}": text for n, text in enumerate(german)}, "de"),
        write_concepts(folder, *rows, *concepts),
    ]
    wikiweave.run(inputs, folder / "ws", jobs=1, **(options or {"encoder": "none"}))
    return folder / "ws"


def features_by_pair(root, *pair):
    ws, pair = open_workspace(root), pair or ("en", "de")
    setup = RankingSetup.of(ws)
    wikis = setup.wikis(ws, [pair]).load()
    source, target = map(wikis.lexicon, pair)
    return {
        (source.titles[s], target.titles[t]): dict(zip(rows.names, row, strict=True))
        for rows in setup.method.features.for_pair(pair).rows(wikis, pair, None)
        for s, t, row in zip(rows.source, rows.target, rows.values, strict=True)
    }


def write_labels(folder, *rows, name="labels.csv"):
    """Each row is `en;History;es;Historia`."""
    header = "Source lang;Source title;Target lang;Target title"
    return write(folder / name, "\n".join([header, *rows]))


def titles_of(found):
    return [candidate.title for candidate in found.candidates]


def said(labeller, title, *answers, verdict="translation", target="es"):
    return Judgement(
        source_lang="en",
        source_title=title,
        target_lang=target,
        target_titles=answers,
        verdict=verdict,
        labeller=labeller,
    )
