import pytest

from wikiweave import InputError, TrainConfig, read_train_config

FILES = {
    "clean": 'preset = "paper"\nhead = "concat-cls"\nlanguages = ["de", "en"]\nsteps = 3000\n',
    "as typed": 'Preset = "Paper"\nHEAD = "Concat_CLS"\nlanguages = "EN, de"\nsteps = 3e3\n',
    "grouped": '\ufeffpreset="paper"\r\n[a]\r\nhead="concat-cls"\nsteps=3_000\n'
    '[b]\nlanguages=["en","de"]',
}
MISTAKES = {
    "batchsize = 4": "Unknown setting `batchsize`. Did you mean `batch_size`",
    'head = "cls"': "'token', 'concat-cls' or 'replace-cls'",
    'steps = "many"': "a whole number, without quotes",
    "steps = 1.5": "a whole number",
    "steps = true": "a whole number",
    "dropout = 0.1": "true or false",
    "encoder_rate = nan": "a number",
    "dropout = 1": "true or false",
    "max_minutes = true": "a number",
    "max_minutes = -0.5": "at least 0",
    "max_grad_norm = 0": "more than 0",
    "languages = [1.5]": "a list such as",
    "batch_size = 0": "at least 1",
    "mask_share = 0.8\nrandom_share = 0.3": "from 0 to 1",
    "tail_divisor = 4": 'start = "random"',
    "seed = 1\n[a]\nseed = 2": "set twice",
    'preset = "best"': "'default', 'paper' or",
    "steps: 5": "is not TOML",
}


@pytest.mark.parametrize("text", FILES.values(), ids=list(FILES))
def test_flags_override_the_file_and_the_file_its_preset(text, tmp_path):
    (tmp_path / "c.toml").write_text(text, encoding="utf-8")
    config = read_train_config(tmp_path / "c.toml", steps=7)
    wanted = {"head": "concat-cls", "languages": ("de", "en")}
    assert config == TrainConfig.from_preset("paper", steps=7, **wanted)
    assert read_train_config(tmp_path / "c.toml").steps == 3000


@pytest.mark.parametrize(("text", "message"), MISTAKES.items())
def test_a_mistake_names_the_file_and_the_cause(text, message, tmp_path):
    (tmp_path / "c.toml").write_text(text)
    with pytest.raises(InputError, match=f"c.toml: .*{message}"):
        read_train_config(tmp_path / "c.toml")


def test_the_paper_preset_has_the_settings_of_appendix_b():
    paper = vars(TrainConfig.from_preset("paper", languages="15"))
    appendix = {
        "concepts": 250_000,
        "mask_share": 0.8,
        "random_share": 0.1,
        "trained_layers": 2,
        "encoder_rate": 5e-5,
        "head_rate": 5e-5,
        "batch_size": 16,
        "accumulation": 1,
        "max_length": 256,
        "max_grad_norm": 1,
        "steps": 300_000,
    }
    assert {name: paper[name] for name in appendix} == appendix
    assert len(paper["languages"]) == 15


def test_a_number_has_the_type_of_its_setting_however_it_is_written():
    """The fingerprint of a run is made from JSON, where 20 and 20.0 differ."""
    config = TrainConfig(max_minutes=20, cache_gb=0, steps=3e3)
    assert repr((config.max_minutes, config.cache_gb, config.steps)) == "(20.0, 0.0, 3000)"
