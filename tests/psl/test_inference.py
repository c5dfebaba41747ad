import shutil
from itertools import product

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import optimize

from benchmarks.psl import RULES, made_up_titles, pslpython_values
from wikiweave import InputError
from wikiweave.psl.grounding import Atoms, ground
from wikiweave.psl.inference import infer
from wikiweave.psl.learning import error_gradient, learn_weights
from wikiweave.psl.rules import parse_rules

CONSTANTS = 4
SHAPES = [
    "Seen(X, Y) -> Link(X, Y)",
    "Link(X, Y) & Link(Y, Z) & (X != Z) -> Link(X, Z)",
    "Link(X, Y) & Link(Y, Z) -> Link(X, Z)",
    "Link(X, Y) -> Link(Y, X) | Seen(Y, X)",
    "Link(X, Y) & !Seen(X, Y) -> !Link(Y, X)",
    "Seen(X, X) -> !Link(X, Y)",
    "!Link(X, Y)",
    "Link(X, X)",
]
seeds = st.integers(0, 10**6)


def random_model(seed, squared_share):
    random = np.random.default_rng(seed)
    pairs = np.array(list(product(range(CONSTANTS), repeat=2)))
    seen, links = (random.permutation(pairs)[:11] for _ in range(2))
    given = np.where(random.random(len(links)) < 0.2, random.random(len(links)), np.nan)
    atoms = {
        "Seen": Atoms.observed(seen, random.random(len(seen))),
        "Link": Atoms(links, given, is_open=True),
    }
    lines = (
        f"{random.uniform(0.1, 3)}: {shape}{' ^2' * (random.random() < squared_share)}"
        for shape in SHAPES
    )
    return parse_rules("\n".join(lines)), atoms


def energy_by_definition(rules, grounding, solution):
    """With every substitution tried. Groundings of given values alone are left out."""
    truth, free = {}, set()
    for name, atoms in grounding.atoms.items():
        keys = [(name, *row) for row in atoms.arguments.tolist()]
        truth |= zip(keys, grounding.values_of(name, solution), strict=True)
        free |= {key for key, value in zip(keys, atoms.values, strict=True) if np.isnan(value)}
    total = 0
    for rule in rules:
        literals = [*rule.body, *rule.head]
        names = sorted({variable for literal in literals for variable in literal.variables})
        for constants in product(range(CONSTANTS), repeat=len(names)):
            bound = dict(zip(names, constants, strict=True))
            keys = {x: (x.predicate, *map(bound.get, x.variables)) for x in literals}
            is_blocked = any(key[0] == "Link" and key not in truth for key in keys.values())
            is_excluded = any(bound[a] == bound[b] for a, b in rule.distinct)
            if not is_blocked and not is_excluded and free & set(keys.values()):
                value = {x: abs(x.negated - truth.get(keys[x], 0)) for x in literals}
                body = max(0, 1 - sum(1 - value[x] for x in rule.body))
                head = min(1, sum(value[x] for x in rule.head))
                total += rule.weight * max(0, body - head) ** (1 + rule.squared)
    return total


@settings(max_examples=20)
@given(seeds)
def test_the_energy_is_lukasiewicz_logic_over_the_listed_atoms(seed):
    rules, atoms = random_model(seed, squared_share=0.5)
    grounding = ground(rules, atoms)
    values = np.random.default_rng(seed).random(grounding.energy.variables)
    assert grounding.energy(values) == pytest.approx(energy_by_definition(rules, grounding, values))


@settings(max_examples=20)
@given(seeds, st.sampled_from([0, 0.5, 1]))
def test_inference_reaches_the_minimum_that_a_general_solver_finds(seed, squared_share):
    energy = ground(*random_model(seed, squared_share)).energy
    size, rows = energy.variables, len(energy.offsets)
    weights, powers = energy.rule_weights[energy.rule], 1 + energy.rule_is_squared[energy.rule]
    # Each hinge becomes a slack variable that may not be below its row.
    slack = optimize.LinearConstraint(np.c_[-energy.matrix.toarray(), np.eye(rows)], energy.offsets)
    general = optimize.minimize(
        lambda z: weights @ z[size:] ** powers,
        np.ones(size + rows),
        jac=lambda z: np.r_[np.zeros(size), weights * powers * z[size:] ** (powers - 1)],
        bounds=[(0, 1)] * (size + rows),
        constraints=slack,
        method="SLSQP",
        options={"maxiter": 500, "ftol": 1e-9},
    )
    solution = infer(energy)
    assert solution.energy == pytest.approx(general.fun, rel=2e-4, abs=1e-6)
    assert solution.energy - solution.gap <= general.fun + 1e-6
    assert ((solution.values >= 0) & (solution.values <= 1)).all()


@pytest.mark.slow
@pytest.mark.skipif(not shutil.which("java"), reason="pslpython needs Java")
@pytest.mark.parametrize("hinge", ["^2", ""], ids=["squared", "linear"])
def test_the_objective_is_pslpythons(hinge):
    rules, atoms = parse_rules(RULES.replace("^2", hinge)), made_up_titles(1000)
    energy = ground(rules, atoms).energy
    theirs, _ = pslpython_values(rules, atoms)
    assert infer(energy).energy == pytest.approx(energy(theirs), rel=2e-3)


@pytest.mark.parametrize("seed", range(5))
def test_the_learning_gradient_agrees_with_finite_differences(seed):
    random, items = np.random.default_rng(seed), np.arange(20)[:, None]
    atoms = {name: Atoms.observed(items, random.random(20)) for name in ("Good", "Noise")}
    atoms |= {name: Atoms.unknown(items) for name in ("Is", "Latent")}
    rules = ["Good(X) -> Is(X)", "Is(X) -> Latent(X)", "Latent(X) -> Noise(X)", "!Is(X)"]
    text = "\n".join(f"{random.uniform(0.5, 3)}: {rule} ^2" for rule in rules)
    energy, known, truth = ground(parse_rules(text), atoms).energy, np.arange(10), random.random(10)

    def solved(change):
        return infer(energy.with_weights(energy.rule_weights + change), tolerance=0).values

    errors = [
        [np.sum((solved(s * d)[known] - truth) ** 2) for s in (1, -1)] for d in np.eye(4) / 50
    ]
    expected = [25 * (above - below) for above, below in errors]
    assert error_gradient(energy, solved(0), known, truth) == pytest.approx(expected, abs=0.01)


@pytest.mark.parametrize("power", ["^2", ""], ids=["squared", "linear"])
def test_learning_trusts_the_witness_that_is_right(power):
    random, items = np.random.default_rng(0), np.arange(300)[:, None]
    truth = random.integers(2, size=300).astype(float)
    atoms = {
        "Is": Atoms.unknown(items),
        "Good": Atoms.observed(items, np.abs(truth - 0.3 * random.random(300))),
        "Noise": Atoms.observed(items, random.random(300)),
    }
    rules = f"1: Good(X) -> Is(X) {power}\n1: Is(X) -> Good(X) {power}\n"
    energy = ground(parse_rules(rules + rules.replace("Good", "Noise")), atoms).energy
    weights = learn_weights(energy, np.arange(150), truth[:150])
    before, after = (infer(e).values[150:] for e in (energy, energy.with_weights(weights)))
    assert weights[:2].min() > (5 if power else 1) * weights[2:].max()
    assert np.square(after - truth[150:]).mean() < np.square(before - truth[150:]).mean() / 2


@pytest.mark.parametrize(
    ("rule", "cause"),
    [("1: Lnik(X, Y)", "no atoms"), ("1: Link(X)", "no atoms"), ("1: Seen(X, Y)", "any constant")],
)
def test_a_rule_that_does_not_fit_the_atoms_is_refused(rule, cause):
    with pytest.raises(InputError, match=cause):
        ground(parse_rules(rule), random_model(0, 1)[1])
