import pytest
import torch

from wikiweave import TrainConfig
from wikiweave.links.model.head import LinkHead
from wikiweave.links.model.softmax import AdaptiveSoftmax, bin_edges


@pytest.mark.parametrize("tail_divisor", [1, 4])
def test_the_adaptive_softmax_is_a_distribution_that_agrees_with_its_loss(tail_divisor):
    torch.manual_seed(0)
    softmax, states = AdaptiveSoftmax(8, [0, 3, 7, 12], tail_divisor), torch.randn(12, 8)
    log_probabilities = softmax.log_probabilities(states)
    assert torch.allclose(log_probabilities.exp().sum(1), torch.ones(12))
    assert torch.allclose(softmax.loss(states, torch.arange(12)), -log_probabilities.trace())


def test_the_bins_are_the_papers_and_scale_down():
    assert bin_edges(250_000) == [0, 10_000, 40_000, 50_000, 70_000, 250_000]
    assert bin_edges(5_000) == [0, 200, 800, 1_000, 1_400, 5_000]
    assert bin_edges(2) == [0, 2]


def test_a_bin_that_no_label_needs_has_a_zero_gradient():
    softmax = AdaptiveSoftmax(8, [0, 3, 7, 12])
    softmax.loss(torch.randn(2, 8), torch.tensor([0, 5])).backward()
    assert [bool(tail.weight.grad.any()) for tail in softmax.tails] == [True, False]


def test_the_heads_follow_their_equations():
    torch.manual_seed(0)
    states, cls = torch.randn(2, 2000, 4)

    def head(name, **settings):
        return LinkHead(4, 9, TrainConfig.from_preset("paper", head=name, **settings))

    def replaced(made):
        return (made(states, cls) == made.projection(cls)).all(1).float().mean().item()

    token, concat = head("token"), head("concat-cls")
    assert torch.equal(token(states, cls), token.projection(states))
    assert torch.equal(concat(states, cls), concat.projection(torch.cat([states, cls], 1)))
    assert replaced(head("replace-cls")) == pytest.approx(0.1, abs=0.02)
    assert replaced(head("replace-cls").eval()) == 0
    assert replaced(head("replace-cls", cls_at_prediction=True).eval()) > 0.05


def test_a_padded_head_never_predicts_its_padding():
    head = LinkHead(4, 9, TrainConfig.from_preset("paper", pad_head=True))
    assert head.softmax.edges[-1] == 250_000
    assert head.log_probabilities(*torch.randn(2, 3, 4)).shape == (3, 9)
