import json
import subprocess
import sys
from math import exp
from pathlib import Path

import pytest
from reference import REFERENCE, exact

from solver import StealOdds, Threes, Tricet, solve_turn
from solver.evidence import certificate, proofs, published, simulated
from solver.evidence.chain_graph import chain_graph, graph_facts
from solver.evidence.derivation import Chain
from solver.evidence.duel import duel_certificate
from solver.output.pdf import fingerprint


@pytest.fixture
def small_samples(monkeypatch):
    sizes = {"CHAINS": 2_000_000, "TURNS": 10_000, "DUELS": 200, "COPIES": 20_000}
    for name, trials in sizes.items():
        monkeypatch.setattr(simulated, name, trials)
    for name, lives in {"CERTIFIED_LIVES": 3, "CHECKED_LIVES": 2}.items():
        monkeypatch.setattr(proofs, name, lives)


@pytest.mark.slow
def test_everything_holds_and_is_written(solve, small_samples):
    document = solve.json("prove --seed 7 -o out")
    assert len(document["proofs"]) == 49 and all(proof["holds"] for proof in document["proofs"])
    assert json.loads(Path("out/proofs.json").read_text(encoding="utf-8")) == document
    assert fingerprint(Path("out/proofs.pdf").read_bytes())
    for miss, chain in document["chains"].items():
        assert chain["round"] == REFERENCE["steal"][miss]["round"]
        assert exact(chain["thirty_lives_with_ones"]) == exact(chain["round"][6]) ** 5
    command = [sys.executable, "-I", "-S", "out/check_duel.py", "out/duel-certificate.json"]
    assert "All 9 positions hold" in subprocess.check_output(command, text=True)

    # The verdicts and the false-alarm rate can be worked out again from the JSON alone.
    alarms = 0
    for proof in (proof for proof in document["proofs"] if "trials" in proof):
        test, passes = document["tests"][proof["name"]], []
        for level in test["levels"].values() if "levels" in test else [test]:
            cells = level["cells"] + level["sums"]
            assert sum(cell["count"] for cell in level["cells"]) == level["trials"]
            assert sum(c["expected_count"] for c in level["cells"]) == pytest.approx(
                level["trials"]
            )
            passes += [c["accepted"][0] <= c["count"] <= c["accepted"][1] for c in cells]
            alarms += 2 * len(cells) * exp(-level["threshold"]) * (proof["kind"] == "simulation")
        assert all(passes) == (proof["kind"] == "simulation")
    assert alarms == pytest.approx(document["false_alarms"])


@pytest.mark.slow
def test_a_wrong_solver_fails_its_entries_and_the_command(solve, small_samples, monkeypatch):
    monkeypatch.setattr(StealOdds, "mean", property(lambda odds: sum(odds.round[1:])))
    monkeypatch.setattr(published, "BEST_TOTALS", ("7/2", "594/72"))
    monkeypatch.setattr(
        proofs, "duel_certificate", lambda _, lives: duel_certificate(Tricet(miss="stop"), lives)
    )
    document = solve.json("prove --seed 7 -o out", status=1)
    failed = {proof["name"] for proof in document["proofs"] if not proof["holds"]}
    assert {"Třicet: duel", "published: best mean total"} <= failed
    assert {"discard: mean", "stop: mean", "reroll: variance", "Třicet: table"} <= failed
    assert "discard: one round" not in failed


@pytest.mark.slow
def test_a_solver_that_cuts_the_chain_off_fails_the_deep_tail(solve, small_samples, monkeypatch):
    at_least = StealOdds.at_least
    monkeypatch.setattr(StealOdds, "at_least", lambda odds, n: at_least(odds, n) * (n <= 24))
    monkeypatch.setattr(StealOdds, "exactly", lambda o, n: o.at_least(n) - o.at_least(n + 1))
    failed = {p["name"] for p in solve.json("prove --seed 7", status=1)["proofs"] if not p["holds"]}
    assert "discard: deep tail" in failed and "discard: simulated chains" not in failed


def test_the_published_scores_do_not_depend_on_forcing_the_threes():
    for dice, found in enumerate(published.comparisons()["lowest mean score"], 1):
        assert solve_turn(Threes(dice=dice, free_threes=True)).value == found.ours
        assert found.agrees and not found._replace(ours=found.ours * 1001 / 1000).agrees


def test_a_wrong_round_fails_the_symbolic_checks():
    chain = Chain("stop")
    chain.round[2] += 1
    chain.numerator += 1
    assert not chain.sums_to_one() and not chain.solves_its_equation()
    assert not chain.tail_telescopes() and not any(chain.moments_match())


def test_a_cycle_that_avoids_the_restart_is_seen():
    graph = chain_graph("reroll")
    graph.add_edge((6, 0, 5), (6, 0, 6), chance=0)
    assert not graph_facts(graph).cycles_restart


@pytest.mark.parametrize(
    "options",
    [
        "tricet --dice 4 --miss reroll --charge-excess --all-hit end",
        "tricet --dice 4 --target 15 --variant faster --keep one-face --miss stop",
        "tricet --dice 3 --objective safe",
        "threes --dice 3 --high --free-threes",
        "threes --dice 3 --players 3",
    ],
)
def test_tables_under_other_rules_are_certificates(solve, options):
    table = solve.json(f"table {options}")
    assert certificate.check(table) == (exact(table["value"]), len(table["rows"]))


@pytest.mark.parametrize(
    ("spoil", "reason"),
    [
        (lambda table: table["rows"][5].update(keep=[6]), "not a best legal keep"),
        (lambda table: table["rows"][2].update(keep=[1, 1]), "not a best legal keep"),
        (lambda table: table["rows"][9].update(value={"exact": "1/7"}), "is worth"),
        (lambda table: table["rows"].pop(), "no row"),
        (lambda table: table["rows"].append(table["rows"][0]), "repeated"),
        (lambda table: table.update(value={"exact": "4"}), "the turn is worth"),
        (lambda table: table["rules"].update(mode="high"), "not a best|is worth"),
    ],
)
def test_a_spoilt_table_is_refuted(solve, spoil, reason):
    table = solve.json("table threes --dice 3")
    spoil(table)
    with pytest.raises(certificate.Refuted, match=reason):
        certificate.check(table)


def test_the_checker_runs_without_any_package(solve):
    solve("table threes --dice 2 -o keeps.json")
    command = [sys.executable, "-I", "-S", certificate.__file__, "keeps.json"]
    assert "rows are optimal" in subprocess.check_output(command, text=True)
