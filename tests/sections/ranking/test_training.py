from wikiweave.sections.ranking.training import implied_synonyms


def test_synonyms_are_implied_by_shared_answers_but_not_by_a_held_out_language():
    answers = {("en", "es"): {"life": {"vida", "biografía"}, "biography": {"biografía"}}}
    assert implied_synonyms(answers) == {
        "en": {"life": {"biography"}, "biography": {"life"}},
        "es": {"vida": {"biografía"}, "biografía": {"vida"}},
    }
    assert implied_synonyms(answers, without="en") == {}
