"""Wiki codes, and comparing titles whatever their letter case."""

import re
import unicodedata
from collections.abc import Iterable

# A wiki's code is its subdomain. Content Translation, cxserver and MediaWiki's messages name these
# wikis by their language's code instead. They keep `simple`, `be-tarask` and `nrm` as they are.
_LANGUAGE_CODES = {
    "als": "gsw",
    "bat-smg": "sgs",
    "bh": "bho",
    "fiu-vro": "vro",
    "no": "nb",
    "roa-rup": "rup",
    "zh-classical": "lzh",
    "zh-min-nan": "nan",
    "zh-yue": "yue",
}
_OTHER_SPELLINGS = {
    **{language: wiki for wiki, language in _LANGUAGE_CODES.items()},
    "be-x-old": "be-tarask",
    "cbk": "cbk-zam",
    "crh-latn": "crh",
    "egl": "eml",
    "en-simple": "simple",
    "zh-cn": "zh",
    "zh-tw": "zh",
}
_WIKI_CODE = re.compile(r"simple|[a-z]{2,3}(?:-[a-z]{1,9}){0,2}")

# From appendix A of the hyperlink paper.
_FIFTEEN = "bg da de en es et eu fa fr hr it ja ko nl zh"
_HUNDRED = (
    "af als am an ang ar arz ast az bar be bg bn br bs ca ceb ckb cs cy da de el en eo es et eu "
    "fa fi fr fy ga gan gl gu he hi hr hu hy ia id is it ja jv ka kk kn ko ku la lb lt lv mk ml "
    "mn mr ms my nds ne nl nn no oc pl pt ro ru scn sco sh si simple sk sl sq sr sv sw ta te th "
    "tl tr tt uk ur uz vi war wuu yi zh zh-classical zh-min-nan zh-yue"
)
LANGUAGE_SETS = {"15": _FIFTEEN.split(), "100": _HUNDRED.split()}


def wiki_code(name: str) -> str:
    """Return the wiki's code: `en` for `EN`, `enwiki` or `en.wikipedia.org`."""
    code = name.strip().lower().removesuffix(".wikipedia.org").removesuffix("wiki")
    code = code.replace("_", "-")
    return _OTHER_SPELLINGS.get(code, code)


def wiki_codes(names: str | Iterable[str]) -> list[str]:
    """Return distinct wiki codes, from codes, names of sets, or comma-separated lists of either."""
    listed = ",".join([names] if isinstance(names, str) else names).replace(",", " ").split()
    codes = (code for name in listed for code in LANGUAGE_SETS.get(name, [wiki_code(name)]))
    return list(dict.fromkeys(codes))


def language_code(code: str) -> str:
    """Return what Content Translation and cxserver call a wiki: `nb` for `no`, `en` for `en`."""
    return _LANGUAGE_CODES.get(code, code)


def link_prefixes(code: str) -> list[str]:
    """Return the prefixes under which a wiki's language links may be stored, likeliest first."""
    in_database_name = database_name(code).removesuffix("wiki").replace("_", "-")
    return list(dict.fromkeys([in_database_name, code, language_code(code)]))


def database_name(code: str) -> str:
    """Return the wiki's name in Wikimedia's dumps, such as `enwiki`."""
    return ("be-x-old" if code == "be-tarask" else code).replace("-", "_") + "wiki"


def is_wiki_code(code: str) -> bool:
    """Whether a code has the form of a Wikipedia's code. `commons` and `meta` do not."""
    return _WIKI_CODE.fullmatch(code) is not None


def title_key(title: str) -> str:
    """Return a section title normalised for comparison: letter case and spacing are ignored."""
    key = " ".join(unicodedata.normalize("NFKC", title).casefold().replace("_", " ").split())
    # People paste titles from wikitext (`== Early life ==`) and from URLs (`Early_life`).
    return key.strip("= ") if key.startswith("==") and key.endswith("==") else key
