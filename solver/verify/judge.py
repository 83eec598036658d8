"""The ways in: a file, a bot, a function or an engine."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from fractions import Fraction
from os import PathLike
from pathlib import Path

from solver.errors import InputError
from solver.rules import Position, Rules, arguments
from solver.rules.base import checked_position
from solver.rules.dice import Dice, spell
from solver.turn.objectives import Payoff, objective_for
from solver.turn.policies import Policy, checked_policy
from solver.verify import files
from solver.verify.bots import ask_bot
from solver.verify.engine.judge import SEED, judge_engine
from solver.verify.live import Bot, judge_against, judge_live
from solver.verify.parts import VerifyRules
from solver.verify.program import Command, Failure, running
from solver.verify.reading.records import opened
from solver.verify.setting import Setting
from solver.verify.strategy import Situation
from solver.verify.verdict import Fault, Verdict

TIMEOUT = 10.0

ObjectiveArgument = str | Payoff | None


def verify_file(
    rules: VerifyRules,
    path: str | PathLike[str],
    *,
    objective: ObjectiveArgument = None,
    position: Position | None = None,
    tolerance: Fraction | float = 0,
    columns: Mapping[str, str] | None = None,
    encoding: str | None = None,
    bot: str | Sequence[str] | None = None,
    timeout: float = TIMEOUT,
) -> Verdict:
    """Judge a keep table, a value table, claims, turns or a game log; its header says which.

    With `bot`, claims or turns are held to that program's play in place of best play.
    """
    if columns is not None and not (
        isinstance(columns, Mapping) and all(isinstance(name, str) for name in columns.values())
    ):
        raise InputError(f"columns must map our names to theirs, not {columns!r}")
    setting = _setting(rules, objective, position)
    file, command = arguments.path("path", path), None if bot is None else _command(bot, "bot")
    return judge_file(setting, file, tolerance, columns, encoding, command, _seconds(timeout))


def verify_bot(
    rules: VerifyRules,
    command: str | Sequence[str],
    *,
    objective: ObjectiveArgument = None,
    position: Position | None = None,
    tolerance: Fraction | float = 0,
    timeout: float = TIMEOUT,
) -> Verdict:
    """Judge a program that answers a line of JSON with a line of JSON. No shell is used."""
    setting = _setting(rules, objective, position)
    return judge_bot(setting, _command(command), tolerance, _seconds(timeout))


def verify_engine(
    rules: VerifyRules,
    command: str | Sequence[str],
    *,
    position: Position | None = None,
    seed: int = SEED,
    timeout: float = TIMEOUT,
    allow: str | Iterable[str] = (),
) -> Verdict:
    """Play against a program that keeps the rules, and shrink any game in which it differs.

    `allow` names the rules, as a fault's `rule` does, in which it may differ.
    """
    setting = _setting(rules, None, position)
    named = [allow] if isinstance(allow, str) else allow
    allowed = arguments.listing("allow", named, "the name of a rule, or a list of them")
    return judge_engine(setting, _command(command), seed, _seconds(timeout), allowed)


def verify_policy(
    rules: VerifyRules,
    policy: Policy,
    *,
    objective: ObjectiveArgument = None,
    position: Position | None = None,
    tolerance: Fraction | float = 0,
) -> Verdict:
    """Judge a function from a roll and the points banked to a keep."""
    setting = _setting(rules, objective, position).for_one_turn()
    ask = checked_policy(policy)
    return judge_live(lambda asked: ask(asked.roll, asked.banked), setting, _checked(tolerance))


def judge_file(
    setting: Setting,
    path: Path,
    tolerance: Fraction | float,
    columns: Mapping[str, str] | None,
    encoding: str | None,
    bot: Command | None,
    timeout: float,
) -> Verdict:
    allowed = _checked(tolerance)

    def judge(against: Setting) -> Verdict:
        with opened(path, columns, encoding) as records:
            return files.judge_records(records, against, allowed)

    if bot is None:
        return judge(setting)
    if allowed:
        raise InputError("a file is held to the bot as it plays, so there is no tolerance to give")
    turn = setting.for_one_turn()
    return _with_bot(turn, bot, timeout, lambda ask: judge_against(ask, turn, judge))


def judge_bot(
    setting: Setting, command: Command, tolerance: Fraction | float, timeout: float
) -> Verdict:
    turn, allowed = setting.for_one_turn(), _checked(tolerance)
    return _with_bot(
        turn, command, timeout, lambda ask: judge_live(ask, turn, allowed, throws=True)
    )


def _with_bot(
    setting: Setting, command: Command, timeout: float, judge: Callable[[Bot], Verdict]
) -> Verdict:
    objective = setting.turn.objective  # solved first, so that the bot's clock is its own
    extra = {"position": setting.game.position.as_fields()} if objective == "win" else {}
    last = None
    with running("bot", command, timeout) as bot:

        def ask(question: Situation) -> Dice:
            nonlocal last
            last = question
            return ask_bot(bot, question, extra)

        try:
            verdict = judge(ask)
            bot.finish()
            return verdict
        except Failure as failure:
            where = f"{spell(last.roll)} with {last.banked} banked" if last else "the start"
            faults = [Fault("bot", where, str(failure))]
            return Verdict("strategy", objective, faults=faults, optimal=setting.turn.value)


def _command(command: Command, name: str = "command") -> Command:
    if isinstance(command, str):
        return command
    words = arguments.listing(name, command, "text or a list of arguments")
    if not all(isinstance(word, str | bytes | PathLike) for word in words):
        raise InputError(f"every argument of {name} must be text, not {command!r}")
    return words


def _seconds(timeout: float) -> float:
    vast = Fraction(10**9)  # and refused, but not too large for a float
    return float(max(min(arguments.fraction("timeout", timeout), vast), -vast))


def _setting(
    rules: VerifyRules, objective: ObjectiveArgument, position: Position | None
) -> Setting:
    if position is not None or not isinstance(rules, Rules):
        checked_position(rules, position)
    if not (isinstance(objective, str) and objective == "win"):
        objective_for(rules, objective)  # refused here, where the message will not blame a file
    return Setting(rules, objective, position)


def _checked(tolerance: Fraction | float) -> Fraction:
    allowed = arguments.fraction("tolerance", tolerance)
    if allowed < 0:
        raise InputError(f"the tolerance must be 0 or more, not {tolerance}")
    return allowed
