from math import isnan

from benchmarks.disguise import Disguise
from wikiweave.sections.evidence.trust import encoder_trust
from wikiweave.vectors.encoders import Encoder

WORDS = "history climate economy geography culture religion education politics music sport".split()


def test_trust_is_high_only_where_the_encoder_finds_the_translations():
    spelling = Encoder("none")
    assert encoder_trust([(word, f"{word}ja") for word in WORDS], spelling) == 1
    assert encoder_trust([(word, Disguise("x")(word)) for word in WORDS], spelling) < 0.25
    assert isnan(encoder_trust([(word, word) for word in WORDS[:3]], spelling))
