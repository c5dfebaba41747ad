import numpy as np
import pyarrow as pa

from wikiweave.sections.evidence.dictionaries import dictionary_from_names, dictionary_from_sections
from wikiweave.sections.evidence.names import ALIAS, TITLE, anchor_names, joined_names, name_rows
from wikiweave.sections.evidence.terms import TERMS, term_matrix, term_of, title_terms


def best(dictionary, term):
    row = dictionary[[term]]
    return row.indices[row.data.argmax()]


def test_a_word_is_translated_by_what_the_other_words_of_its_names_leave():
    ours = ["history", "history of peru", "music of peru", "music of chile"]
    theirs = ["ditso", "ditso tsa peruu", "mmino tsa peruu", "mmino tsa tshile"]
    dictionary = dictionary_from_names(*(title_terms(pa.array(side)) for side in (ours, theirs)))
    for word, translation in ("histor", "ditso"), ("music", "mmino"), ("chile", "tshile"):
        assert best(dictionary, term_of(word)) == term_of(translation)


def test_matched_sections_teach_their_words():
    random = np.random.default_rng(0)
    topics = [random.choice(60, 8, replace=False) for _ in range(300)]
    ours, theirs = (
        term_matrix(pa.array([offset + t[random.random(8) < 0.7] for t in topics], TERMS))
        for offset in (0, 100)
    )
    dictionary = dictionary_from_sections(ours, theirs, np.ones(300, np.float32))
    assert [best(dictionary, word) for word in range(60)] == list(range(100, 160))


def test_names_pair_up_unless_both_are_aliases():
    def names(titles, aliases):
        concepts = [pa.array(["Q1"] * len(listed)) for listed in (titles, aliases)]
        rows = (
            name_rows(concepts[0], pa.array(titles), TITLE),
            name_rows(concepts[1], pa.array(aliases), ALIAS),
        )
        return pa.Table.from_batches(rows)

    ours = names(["Climate", "Apollo 11"], ["climate", "Clime"])
    joined = joined_names(ours, names(["Klima (Wetter)"], ["Klimate"]))
    found = {(row["key_a"], row["key_b"]): row["weight"] for row in joined.to_pylist()}
    assert found == {
        ("climate", "klima"): 0.5,
        ("climate", "klimate"): 0.25,
        ("clime", "klima"): 0.25,
    }


def test_an_anchor_names_the_concept_that_it_mostly_leads_to():
    links = (
        [("Q1", "war")] * 3 + [("Q2", "war")] * 2 + [("Q3", "once"), (None, "red"), (None, "red")]
    )
    table = pa.table(list(zip(*links, strict=True)), ["target_concept", "anchor"])
    assert [(row["concept"], row["key"]) for row in anchor_names(table).to_pylist()] == [
        ("Q1", "war")
    ]
