"""Our PSL engine against pslpython, on the section paper's rules over made-up titles.

Each time covers grounding and inference, from arrays in memory to values in memory. pslpython's
JVM is started beforehand. Both answers are scored by the same objective.
"""

import argparse
import resource
import time
from collections.abc import Mapping, Sequence
from itertools import combinations_with_replacement

import numpy as np

from wikiweave.cli.printing import print_table
from wikiweave.psl.energy import Values
from wikiweave.psl.grounding import Atoms, ground
from wikiweave.psl.inference import infer
from wikiweave.psl.rules import Rule, parse_rules

# pslpython refuses a head that is not listed, so its blocking has to be spelled out.
RULES = """
4: Tr0(S, T) -> Tr(S, T) ^2
4: Syn0(S, T) -> Syn(S, T) ^2
2: Tr(S, T) -> Tr(T, S) ^2
2: Syn(S, T) -> Syn(T, S) ^2
1: Tr(S, T) & Tr(T, U) & MayTr(S, U) -> Tr(S, U) ^2
1: Syn(S, T) & Syn(T, U) & MaySyn(S, U) -> Syn(S, U) ^2
1: Syn(S, T) & Tr(S, U) & MayTr(T, U) -> Tr(T, U) ^2
0.5: !Tr(S, T) ^2
0.5: !Syn(S, T) ^2
"""
LANGUAGES = 4
WRONG_CANDIDATES = 2
TITLES_PER_TOPIC = 16


def made_up_titles(variables: int) -> dict[str, Atoms]:
    """The nth titles of all languages mean the same, and are confused with those of their topic."""
    random = np.random.default_rng(0)
    per_title = LANGUAGES * (LANGUAGES - 1) * (1 + WRONG_CANDIDATES) + 2 * LANGUAGES
    count = TITLES_PER_TOPIC * -(-variables * 11 // (10 * per_title * TITLES_PER_TOPIC))
    titles = np.arange(count)
    found: dict[str, list[np.ndarray]] = {"Tr": [], "Syn": []}
    for a, b in combinations_with_replacement(range(LANGUAGES), 2):
        shape = 1 if a == b else WRONG_CANDIDATES, count
        others = titles - titles % TITLES_PER_TOPIC + random.integers(TITLES_PER_TOPIC, size=shape)
        for partners in others if a == b else (titles, *others):
            found["Syn" if a == b else "Tr"].append(np.c_[a * count + titles, b * count + partners])
    atoms = {}
    for name, blocks in found.items():
        pairs = np.concatenate(blocks)
        pairs = np.unique(np.r_[pairs, pairs[:, ::-1]], axis=0)
        pairs = pairs[pairs[:, 0] != pairs[:, 1]]
        is_right = pairs[:, 0] % count == pairs[:, 1] % count
        scores = random.beta(np.where(is_right, 5, 1), np.where(is_right, 2, 3)).round(4)
        atoms[name] = Atoms.unknown(pairs)
        atoms[f"{name}0"] = Atoms.observed(pairs, scores)
        atoms[f"May{name}"] = Atoms.observed(pairs, np.ones(len(pairs)))
    return atoms


def pslpython_values(rules: Sequence[Rule], atoms: Mapping[str, Atoms]) -> tuple[Values, float]:
    """Return pslpython's values in our order of variables, and the seconds that it took."""
    import pandas as pd
    from pslpython.model import Model
    from pslpython.partition import Partition
    from pslpython.predicate import Predicate
    from pslpython.rule import Rule as TheirRule

    started, model = time.perf_counter(), Model()
    for name, listed in atoms.items():
        predicate, rows = Predicate(name, size=2), pd.DataFrame(listed.arguments)
        if listed.is_open:
            predicate.add_data(Partition.TARGETS, rows)
        else:
            rows[2] = listed.values
            predicate.add_data(Partition.OBSERVATIONS, rows)
        model.add_predicate(predicate)
    for rule in rules:
        model.add_rule(TheirRule(str(rule)))
    results = model.infer(psl_options={"runtime.log.level": "ERROR"})
    seconds = time.perf_counter() - started
    values = []
    for name, listed in atoms.items():
        if listed.is_open:
            rows = results[model.get_predicate(name)].itertuples(index=False)
            truth = {(int(a), int(b)): value for a, b, value in rows}
            values += [truth[a, b] for a, b in listed.arguments.tolist()]
    return np.array(values), seconds


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--variables", type=int, default=100_000, help="for the comparison")
    parser.add_argument("--alone", type=int, default=1_000_000, help="for ours alone")
    parser.add_argument("--linear", action="store_true", help="linear hinges instead of squared")
    arguments = parser.parse_args()
    rules = parse_rules(RULES.replace("^2", "") if arguments.linear else RULES)
    rows = []
    # Ours goes first, so that the JVM is not in its peak memory.
    for variables in (arguments.alone, arguments.variables):
        atoms, started = made_up_titles(variables), time.perf_counter()
        energy = ground(rules, atoms).energy
        objective, seconds = infer(energy).energy, time.perf_counter() - started
        rows.append(("wikiweave", energy.variables, len(energy.offsets), objective, seconds))
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 2**20
    pslpython_values(rules, made_up_titles(100))
    values, their_seconds = pslpython_values(rules, atoms)
    rows.append(("pslpython", len(values), "", energy(values), their_seconds))
    print_table(("engine", "variables", "ground rules", "objective", "seconds"), rows)
    print(f"\nwikiweave is {their_seconds / seconds:.0f}× as fast, and peaked at {peak:.1f} GB.")


if __name__ == "__main__":
    main()
