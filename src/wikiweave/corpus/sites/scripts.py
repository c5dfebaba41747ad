"""One spelling for a title, on the wikis whose links find their targets in either script."""

from functools import cache
from typing import Any

_CHINESE_WIKIS = ("zh", "gan", "wuu")
_SERBIAN_WIKIS = ("sr", "sh")
TWO_SCRIPT_WIKIS = (*_CHINESE_WIKIS, *_SERBIAN_WIKIS)

_CYRILLIC = "абвгдђежзијклљмнњопрстћуфхцчџш"
_LATIN = "a b v g d đ e ž z i j k l lj m n nj o p r s t ć u f h c č dž š"
_SMALL = dict(zip(_CYRILLIC, _LATIN.split(), strict=True))
_TO_LATIN = str.maketrans(_SMALL | {letter.upper(): s.title() for letter, s in _SMALL.items()})


def in_one_script(title: str, lang: str) -> str:
    if lang in _CHINESE_WIKIS:
        return str(_to_simplified().convert(title))
    return title.translate(_TO_LATIN).replace("LJ", "Lj").replace("NJ", "Nj").replace("DŽ", "Dž")


@cache
def _to_simplified() -> Any:
    from opencc import OpenCC

    return OpenCC("t2s")
