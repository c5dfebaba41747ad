"""Wiki codes, and comparing titles whatever their letter case."""

import re
import unicodedata

# A wiki goes by its subdomain. These spellings mean the same wikis.
_OTHER_SPELLINGS = {
    "be-x-old": "be-tarask",
    "bho": "bh",
    "cbk": "cbk-zam",
    "egl": "eml",
    "gsw": "als",
    "lzh": "zh-classical",
    "nan": "zh-min-nan",
    "nb": "no",
    "rup": "roa-rup",
    "sgs": "bat-smg",
    "vro": "fiu-vro",
    "yue": "zh-yue",
    "zh-cn": "zh",
    "zh-tw": "zh",
}
_WIKI_CODE = re.compile(r"simple|[a-z]{2,3}(?:-[a-z]{1,9}){0,2}")


def wiki_code(name: str) -> str:
    """`en` from `EN`, `enwiki` or `en.wikipedia.org`."""
    code = name.strip().lower().removesuffix(".wikipedia.org").removesuffix("wiki")
    code = code.replace("_", "-")
    return _OTHER_SPELLINGS.get(code, code)


def is_wiki_code(code: str) -> bool:
    """Whether a code has the shape of a Wikipedia's, as `commons` and `meta` do not."""
    return _WIKI_CODE.fullmatch(code) is not None


def title_key(title: str) -> str:
    """What two spellings of one section title have in common."""
    return " ".join(unicodedata.normalize("NFKC", title).casefold().split())
