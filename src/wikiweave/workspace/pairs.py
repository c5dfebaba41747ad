"""Pairs of a workspace's languages, and the names of their shards."""

from collections.abc import Iterable, Sequence
from itertools import permutations
from pathlib import Path

from wikiweave.errors import InputError, first_few
from wikiweave.languages import wiki_code
from wikiweave.workspace.folder import Workspace

Pair = tuple[str, str]


def pair_name(first: str, second: str) -> str:
    return f"{first}.{second}"


def pair_of(shard: str) -> Pair:
    first, _, second = shard.partition(".")
    return first, second


def languages_of(pairs: Iterable[Pair]) -> list[str]:
    return sorted({lang for pair in pairs for lang in pair})


def unordered(pairs: Iterable[Pair]) -> list[Pair]:
    """Each pair once, with its codes in alphabetical order."""
    return sorted({(min(pair), max(pair)) for pair in pairs})


def chosen_pairs(ws: Workspace, named: str | Sequence[str] | None) -> list[Pair]:
    """Both directions of the pairs named as in `en-es`, of those of a hub `en`, or of all."""
    if len(ws.languages) < 2:
        raise InputError(
            f"{ws.root}: holds only {ws.languages[0]}, and aligning needs two languages. "
            "Add another wiki's dump with `wikiweave build`."
        )
    if not named:
        return list(permutations(ws.languages, 2))
    return named_pairs(named, ws.languages, ws.root)


def named_pairs(named: str | Sequence[str], languages: Sequence[str], root: Path) -> list[Pair]:
    pairs: set[Pair] = set()
    for name in named.split(",") if isinstance(named, str) else named:
        if not isinstance(name, str):
            raise InputError(f"{name!r} is no name of a pair. Write it as in 'en-es'.")
        if (hub := wiki_code(name.strip("*-: "))) in languages:
            pairs |= {pair for pair in permutations(languages, 2) if hub in pair}
            continue
        # Codes hold hyphens too, as in zh-yue-en.
        cuts = [at for at, character in enumerate(name) if character in "-:"]
        readings = [(wiki_code(name[:at]), wiki_code(name[at + 1 :])) for at in cuts]
        known = [(a, b) for a, b in readings if a != b and {a, b} <= set(languages)]
        if not known:
            raise InputError(
                f"{root}: has no pair {name!r}. Join two of {first_few(languages, 20)}, "
                f"as in {'-'.join(languages[:2])}."
            )
        pairs |= {known[0], known[0][::-1]}
    return sorted(pairs)
