"""Random encoders of three narrow layers, with a tokenizer that knows the sample's words."""

from functools import cache

import wikiweave

SPECIAL = {"cls": "<s>", "pad": "<pad>", "sep": "</s>", "unk": "<unk>", "mask": "<mask>"}


@cache
def small_tokenizer():
    from tokenizers import Tokenizer, decoders, models, pre_tokenizers, processors, trainers
    from transformers import PreTrainedTokenizerFast

    pieces = Tokenizer(models.BPE(unk_token="<unk>"))
    pieces.pre_tokenizer, pieces.decoder = pre_tokenizers.Metaspace(), decoders.Metaspace()
    pieces.post_processor = processors.RobertaProcessing(("</s>", 2), ("<s>", 0), False)
    trainer = trainers.BpeTrainer(
        vocab_size=4000,
        special_tokens=list(SPECIAL.values()),
        initial_alphabet=list("東京"),
        show_progress=False,
    )
    pieces.train([str(path) for path in wikiweave.sample_inputs()], trainer)
    names = {f"{name}_token": token for name, token in SPECIAL.items()}
    return PreTrainedTokenizerFast(tokenizer_object=pieces, **names)


def write_model(folder, design="bert", width=32):
    import torch
    from transformers import AutoConfig, AutoModel, AutoModelForMaskedLM

    config = AutoConfig.for_model(
        design,
        vocab_size=len(small_tokenizer()),
        pad_token_id=1,
        num_hidden_layers=3,
        num_attention_heads=2,
        hidden_size=width,
        intermediate_size=2 * width,
    )
    torch.manual_seed(0)
    # As with the real ones, MiniLM's kind comes without an MLM head and XLM-R's with one.
    kind = AutoModelForMaskedLM if design == "xlm-roberta" else AutoModel
    kind.from_config(config).save_pretrained(folder)
    small_tokenizer().save_pretrained(folder)
    return str(folder)
