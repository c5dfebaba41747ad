import os

import pytest
import torch

from wikiweave import InputError, TrainConfig
from wikiweave.engine.pool import call_in_own_process
from wikiweave.links.training.launch import start_processes
from wikiweave.vectors import devices


@pytest.fixture
def machine(monkeypatch):
    def having(cards=0, apple=False, asked="auto"):
        monkeypatch.setenv("WIKIWEAVE_DEVICE", asked)
        monkeypatch.setattr(torch.cuda, "device_count", lambda: cards)
        monkeypatch.setattr(torch.cuda, "get_device_name", lambda device: "A card")
        monkeypatch.setattr(torch.backends.mps, "is_available", lambda: apple)
        devices._device.cache_clear()
        return str(devices.chosen_device())

    yield having
    devices._device.cache_clear()


def test_the_fastest_device_is_chosen_unless_another_is_asked_for(machine):
    assert [machine(), machine(apple=True), machine(2)] == ["cpu", "mps", "cuda"]
    assert [machine(2, asked="CPU"), machine(2, asked="cuda:1")] == ["cpu", "cuda:1"]
    with pytest.raises(InputError, match=r"no device cuda:1\. Give a --device of cpu, cuda:0"):
        machine(1, asked="cuda:1")


def test_more_processes_than_cards_are_refused(machine, monkeypatch):
    machine(1)
    monkeypatch.setenv("LOCAL_WORLD_SIZE", "2")
    with pytest.raises(InputError, match="each needs a GPU of its own"):
        start_processes(TrainConfig())


def test_a_worker_leaves_the_gpu_to_its_parent(monkeypatch):
    monkeypatch.setenv("WIKIWEAVE_DEVICE", "cuda")
    assert call_in_own_process(os.getenv, "WIKIWEAVE_DEVICE") == "cpu"


def test_the_flag_is_checked_and_the_device_is_named(machine, link_run, sample_workspace, cli):
    machine()
    devices._device.cache_clear()
    command = "links", "evaluate", link_run.folder, "-w", sample_workspace, "--languages", "es"
    assert cli(*command, "--device", "tpu").is_refusal("Unknown device 'tpu'")
    assert "Device: cpu" in cli(*command, "--device", "cpu").err
