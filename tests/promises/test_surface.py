from tests.promises.surface import current, pinned


def test_nothing_public_has_gone_or_changed(sample_workspace):
    assert sorted(pinned() - current(sample_workspace)) == []


def test_nothing_became_public_by_accident(sample_workspace):
    assert sorted(current(sample_workspace) - pinned()) == []
