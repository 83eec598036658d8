"""Which games an engine is given, and what the verdict says of them."""

from dataclasses import asdict

import pytest

from solver import Threes, ThreesPosition, Tricet, TricetPosition
from solver.verify.checks import vectors
from solver.verify.engine import judge
from solver.verify.setting import Setting
from solver.verify.vectors import Step, state_of, take


class Engine:
    """Keeps these rules, whatever it is told, and remembers the starts."""

    def __init__(self, rules):
        self.rules, self.starts = rules, []

    def __call__(self, message):
        if "start" in message:
            self.starts.append(message["start"])
            self.referee = self.rules.referee(self.rules.position(**message["start"]))
        elif take(self.referee, Step(**message)):
            return {"legal": False}
        return state_of(self.referee)


@pytest.fixture(autouse=True)
def few_steps(monkeypatch):
    monkeypatch.setattr(judge, "STEPS", 600)


def verdict_on(engine, rules, **setting):
    trial = judge.EngineCheck(engine, Setting(rules, **setting), seed=0)
    trial.run()
    return trial.verdict()


def test_just_the_vectors_of_the_given_rules_are_played():
    rules = Threes()
    own = [case for case in vectors(rules.checks()) if asdict(case.rules) == asdict(rules)]
    (note,) = verdict_on(Engine(rules), rules).notes
    assert own and note.startswith(f"Vectors played: {len(own)}.")


def test_a_given_position_starts_every_game():
    engine, start = Engine(Tricet()), TricetPosition([2, 7, 3])
    assert verdict_on(engine, Tricet(), position=start).ok
    assert len(engine.starts) > 1 and all(one == start.as_fields() for one in engine.starts)


def test_play_stops_after_40_games_that_differ_and_says_so():
    verdict = verdict_on(lambda message: {"legal": False}, Threes(), position=ThreesPosition())
    assert "Games that differed: 40, at which play stopped." in verdict.notes[1]


def test_a_difference_in_one_game_alone_is_counted_and_fits_no_rules():
    engine = Engine(Threes())

    def wrong_once(message):
        reply = engine(message)
        return reply | {"dice": 9} if len(engine.starts) == 1 else reply

    verdict = verdict_on(wrong_once, Threes())
    assert "Games that differed: 1. " in verdict.notes[1]
    assert not verdict.ok and verdict.fits == []


def test_other_rules_fit_only_if_they_explain_every_difference_seen():
    engine = Engine(Threes(mode="high"))

    def also_wrong_once(message):
        reply = engine(message)
        return reply | {"dice": 9} if len(engine.starts) == 1 else reply

    assert verdict_on(Engine(Threes(mode="high")), Threes()).fits == ["--high"]
    assert verdict_on(also_wrong_once, Threes()).fits == []


def test_progress_rises_once_to_the_whole():
    shares = []
    verdict_on(Engine(Threes()), Threes(), progress=shares.append)
    assert shares == sorted(shares) and 0 < shares[0] < 1 and shares[-1] == 1
