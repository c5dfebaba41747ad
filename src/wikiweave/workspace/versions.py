"""The version of each stage, by the name of the table that it writes.

Raise one when the stage writes other rows from the same inputs. Its tables are then stale, and so
are all that were made from them. `tests/promises/test_stage_versions.py` fails if that is
forgotten.
"""

STAGE_VERSIONS = {
    # Reading dumps and concept tables
    "templates": 1,
    "pages": 5,
    "sitelinks": 2,
    "page_list": 1,
    "redirects": 1,
    "page_props": 1,
    "langlinks": 2,
    # The corpus
    "catalogue": 1,
    "interlanguage": 1,
    "concepts": 1,
    "articles": 1,
    "sections": 1,
    "targets": 1,
    "links": 1,
    "summary": 1,
    # Word vectors
    "word_vectors": 1,
    "anchors": 1,
    "word_alignments": 1,
    # Counting section titles
    "outlines": 2,
    "long_articles": 2,
    "short_outlines": 2,
    "headings": 2,
    "titles": 2,
    "title_links": 1,
    "title_uses": 1,
    "exemplars": 1,
    "cooccurrence": 2,
    # The default method's evidence
    "section_contents": 2,
    "title_profiles": 1,
    "concept_names": 2,
    "name_pairs": 1,
    "name_dictionary": 1,
    "section_matches": 2,
    "text_dictionary": 1,
    "encoder_trust": 1,
    # What titles are for. `roles` covers the bundled models too.
    "roles": 1,
    # The paper's evidence
    "section_measures": 1,
    "title_statistics": 1,
    "section_vectors": 1,
    "similarities": 1,
    # Ranking. `model` covers the bundled rankers too.
    "title_vectors": 1,
    "nearest": 2,
    "model": 3,
    "local_scores": 3,
    "global_scores": 1,
    "alignments": 1,
    "synonyms": 1,
    # Kept outside the workspace
    "anchor_concepts": 1,
    "anchor_usage": 2,
    "concept_leads": 1,
    "section_corpus": 2,
    # It covers the bundled matchers and the recommender too.
    "worklist": 3,
}
UNVERSIONED = 1
"""For a table of users' own data, which is never stale, and for scratch tables."""
