import json
import subprocess
import sys

import numpy as np
import pytest

import wikiweave
from wikiweave.engine.pool import call_in_own_process
from wikiweave.links.mentions import features as link_features
from wikiweave.links.mentions.ranker import ranker_file
from wikiweave.sections.alignment.setup import RankingSetup
from wikiweave.sections.matching.matcher import bundled_matcher
from wikiweave.sections.settings import AlignSettings
from wikiweave.trees.model import Trees
from wikiweave.trees.training import TrainingRows, train_trees
from wikiweave.vectors.models import LABSE, MINILM


def bundled():
    """Every model file of the package, each loaded as the product loads it."""
    yield Trees.load(ranker_file("link"), link_features.FEATURES)
    encoders = LABSE, MINILM, "none"
    yield from map(bundled_matcher, encoders)
    for settings in AlignSettings(preset="paper"), *(AlignSettings(encoder=e) for e in encoders):
        ranker = RankingSetup(settings, []).bundled_ranker()
        yield from (ranker.translations, ranker.synonyms)


def by_xgboost(document, rows):
    import xgboost

    booster = xgboost.Booster(model_file=bytearray(json.dumps(document).encode()))
    matrix = xgboost.DMatrix(rows, feature_names=booster.feature_names)
    effects = booster.predict(matrix, pred_contribs=True, approx_contribs=True)[:, :-1]
    return booster.predict(matrix), effects, booster.get_score(importance_type="total_gain")


@pytest.mark.slow
def test_every_bundled_model_loads_and_scores_as_in_xgboost():
    random, models = np.random.default_rng(0), [trees for trees in bundled() if trees.is_trained]
    assert len({json.dumps(trees.document) for trees in models}) == 9
    for trees in models:
        # Values on the thresholds themselves, and missing ones, are where scorers differ.
        splits = trees.document["learner"]["gradient_booster"]["model"]["trees"]
        values = [np.nan] * 1000 + [v for tree in splits for v in tree["split_conditions"]]
        rows = random.choice(np.float32(values), (600, len(trees.features)))
        probabilities, effects, gains = call_in_own_process(by_xgboost, trees.document, rows)
        assert trees.probabilities(rows) == pytest.approx(probabilities, abs=1e-5)
        np.testing.assert_allclose(trees.contributions(rows), effects, atol=1e-4)
        shares = {name: gain / sum(gains.values()) for name, gain in gains.items()}
        assert trees.importances() == pytest.approx(shares, abs=1e-5)


@pytest.mark.parametrize(("names", "cause"), [("abd", "c, d"), ("bac", "their order")])
def test_a_model_of_other_features_is_refused(names, cause, tmp_path):
    rows = np.random.default_rng(0).random((200, 3))
    data = TrainingRows(
        features=dict.fromkeys("abc", 1), rows=rows, is_right=rows[:, 1] > 0.5, weights=np.ones(200)
    )
    train_trees(data, 60).save(file := tmp_path / "model.json")
    assert ((Trees.load(file, "abc").probabilities(rows) > 0.5) == data.is_right).mean() > 0.95
    with pytest.raises(wikiweave.InputError, match=f"other features.*{cause}"):
        Trees.load(file, names)


def test_xgboost_never_shares_a_process_with_the_caller(own_workspace, tmp_path):
    script = """if True:
        import sys, wikiweave
        ws, labels = sys.argv[1:]
        wikiweave.align_sections(ws, labels=labels, pairs="en-es", jobs=1)
        assert wikiweave.explain_titles("Histories", "en", "es", ws)[0].candidates[0].features
        assert wikiweave.compare_sections("Paris", "en", "es", ws).present
        assert "xgboost" not in sys.modules
    """
    wikiweave.export_alignments(own_workspace, labels := tmp_path / "a.tsv", top=1)
    rows = (line.split("\t")[:4] for line in labels.read_text("utf-8").splitlines())
    labels.write_text("\n".join(map("\t".join, rows)), "utf-8")
    subprocess.run([sys.executable, "-c", script, own_workspace, labels], check=True)
    assert list((own_workspace / "tables" / "training_labels").iterdir())
