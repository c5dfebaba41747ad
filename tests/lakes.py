"""Model-written articles whose sections are hard to match, added to the sample."""

import wikiweave
from tests.dumps import dump_xml, page, write

ENGLISH = """Lake Orn is a lake.
== History ==
Count Tarvik founded the monastery of Belmora in 1342. Admiral Kostrin burned it in 1788.
== Economy ==
The firm Halvard mines 4500 tonnes of bauxite. Ferries from Dunmark carry 62000 tourists to Pelago.
== Culture ==
The painter Isolde Marnet founded the Quintana festival of opera in 1921.
== Climate ==
[[Snow]] lies long, as in [[Vienna]] and [[Paris]] but not [[Madrid]], and the wind is cold.
== References ==
"""
SPANISH = """El lago Orn es un lago lejos de [[Madrid]].
== Entre monjes y cañones ==
El conde Tarvik fundó el monasterio de Belmora en 1342. El almirante Kostrin lo quemó en 1788.
== Economía ==
La firma Halvard extrae 4500 toneladas de bauxita.
== Turismo ==
Los ferris de Dunmark llevan 62000 turistas a Pelago.
== Sociedad ==
=== Cultura ===
La pintora Isolde Marnet fundó el festival de ópera Quintana en 1921.
=== Escuelas ===
Hay dos.
== Referencias ==
"""
GERMAN = """Ein See.
== Klima ==
Es ist kalt wie in [[Paris]].
== Geographie ==
Er ist tief.
== Einzelnachweise =="""
MARKUP = "<script>alert(1)</script> [[x]] -->"
ESCAPED = "&lt;script>alert(1)&lt;/script> &#91;[x]] -->"
PAGES = {
    "en": {
        "Lake Orn": ENGLISH,
        "Lake Vey": "Lake Vey is a lake.\n== Climate ==\nMild.\n== History ==\nOld.",
        "AC/DC": f"A band.\n== History ==\nFormed in 1973.\n== {ESCAPED} ==\nLoud.",
    },
    "es": {
        "Lago Orn": SPANISH,
        "AC/DC": "Una banda.\n== Historia ==\nFormada en 1973.",
        "Villaluna": "Villaluna es la capital y la ciudad más grande de su país.\n== Historia ==",
    },
    "de": {"Ornsee": GERMAN},
}
CONCEPTS = [
    "L1 en Lake Orn",
    "L1 es Lago Orn",
    "L1 de Ornsee",
    "L2 en Lake Vey",
    "L2 es Lago Vey",
    "L3 en AC/DC",
    "L3 es AC/DC",
]


def build_lakes(folder):
    inputs = list(wikiweave.sample_inputs())
    for lang, pages in PAGES.items():
        listed = [page(*entry, page_id=9000 + n) for n, entry in enumerate(pages.items())]
        listed.append(page("Orn", "", page_id=9999, redirect=next(iter(pages))))
        inputs.append(
            write(folder / f"{lang}wiki-sample-pages-articles2.xml", dump_xml(listed, lang))
        )
    rows = ("\t".join(row.split(" ", 2)) for row in ["concept lang title", *CONCEPTS])
    inputs.append(write(folder / "lakes.tsv", "\n".join(rows)))
    wikiweave.run(inputs, folder / "ws", encoder="none", jobs=1)
    return folder / "ws"
