"""`solve model`."""

from solver.commands.game_command import GameCommand
from solver.commands.options import choice
from solver.commands.output import Output
from solver.commands.question import Question
from solver.errors import InputError
from solver.model.prism import turn_model
from solver.turn.objectives import objective_for


def _run(question: Question, output: Output, of: str | None, checker: str | None) -> None:
    rules = question.rules
    if of != "chain":
        goal = objective_for(rules, question.goal)
        model = turn_model(rules.turn, goal, negative=checker != "prism")
        about = f"One turn, played for {goal.name},"
    elif question.objective or question.payoff_file:
        raise InputError("the steal chain has no decisions, so it takes no objective")
    else:
        model, about = rules.chain_model(), "The steal chain"
    heading = [f"{about} of: {' '.join([rules.game, *rules.spelt()])}", "Its properties:"]
    comments = "".join(f"// {line}\n" for line in heading + model.property_file.splitlines())
    properties = output.beside(".props")
    output.write(f"{comments}\n{model.source}")
    if properties:
        properties.write(model.property_file)


model = GameCommand(
    _run,
    help="""Write a model for an outside checker.

    A turn of {game} as a Markov decision process, or the steal chain as a Markov chain, in the
    PRISM language. With -o, its properties go in a .props file beside it.""",
    examples={
        "tricet": [
            "solve model tricet -o turn.prism",
            "solve model tricet --checker prism -o turn.prism",
            "solve model tricet --of chain -o chain.prism",
        ],
        "threes": ["solve model threes --high -o turn.prism"],
    },
    options=lambda game: [
        choice("--of", ("turn", "chain"), "Default: turn."),
        choice(
            "--checker", ("storm", "prism"), "prism leaves out negative rewards. Default: storm."
        ),
    ],
    formats=dict.fromkeys((".prism", ".nm", ".pm"), "prism"),
    default_format="prism",
    positions=False,
).group("model")
