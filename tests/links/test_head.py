import torch

from wikiweave.links import head
from wikiweave.links.head import AdaptiveSoftmax, TokenHead


def test_the_adaptive_softmax_is_a_distribution_that_agrees_with_its_loss(monkeypatch):
    monkeypatch.setattr(head, "BIN_ENDS", (3, 7, 50))
    torch.manual_seed(0)
    softmax, states, labels = AdaptiveSoftmax(8, 12), torch.randn(12, 8), torch.arange(12)
    log_probabilities = softmax.log_probabilities(states)
    assert softmax.edges == [0, 3, 7, 12]
    assert torch.allclose(log_probabilities.exp().sum(1), torch.ones(12))
    assert torch.allclose(softmax.losses(states, labels), -log_probabilities.diagonal())


def test_a_bin_that_no_label_needs_is_not_computed(monkeypatch):
    monkeypatch.setattr(head, "BIN_ENDS", (3, 7))
    softmax = AdaptiveSoftmax(8, 12)
    softmax.losses(torch.randn(2, 8), torch.tensor([0, 5])).sum().backward()
    assert [layer.weight.grad is not None for layer in softmax.bins] == [True, True, False]


def test_before_training_a_title_predicts_its_own_concept(monkeypatch):
    monkeypatch.setattr(head, "BIN_ENDS", (40,))
    torch.manual_seed(0)
    titles, token_head = torch.randn(50, 128) + 5, TokenHead(128, 50)
    token_head.start_from_titles(titles, torch.arange(100, 50, -1), titles, torch.arange(50))
    best = token_head.softmax.log_probabilities(token_head(titles)).argmax(1)
    assert best[:40].tolist() == list(range(40))
    assert token_head.softmax.bins[1](token_head(titles[40:])).argmax(1).tolist() == list(range(10))
