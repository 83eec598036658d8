"""What a program can rely on, as data. A release's `surface.json` is this, taken from it."""

import inspect
import json
import re

import click

import solver
from solver.commands.main import solve

MADE_BY_USERS = ("Tricet", "Threes", "TricetPosition", "ThreesPosition", "State")
METHODS = {
    "Turn": ("advise", "distribution_from", "keep", "rows"),
    "StealOdds": ("exactly", "at_least"),
    "GameSolution": ("choices", "at", "against_best_response"),
}
# Fields whose values programs test for. Other text is for people, and may be reworded.
KEYWORDS = {"format", "game", "objective", "verdict", "input", "kind", "fits", "choice", "seats"}
KEYWORDS |= {"hits", "heals"}


def signatures():
    """For each public name, its arguments: name, kind and default."""
    found = {name: getattr(solver, name) for name in solver.__all__}
    for name, methods in METHODS.items():
        found |= {f"{name}.{method}": getattr(found[name], method) for method in methods}
    return {
        name: [
            [p.name, p.kind.name, None if p.default is p.empty else repr(p.default)]
            for p in inspect.signature(thing).parameters.values()
        ]
        if inspect.isfunction(thing) or name in MADE_BY_USERS
        else []
        for name, thing in found.items()
    }


def flags(command=solve, line="solve"):
    """For each command, its options, and each value of those that have a list."""
    found = {line: []}
    for option in command.params:
        if isinstance(option, click.Option) and not option.hidden:
            found[line] += [f"{name}{'' if option.is_flag else ' X'}" for name in option.opts]
            found[line] += [f"{option.opts[0]} {c}" for c in getattr(option.type, "choices", ())]
    if isinstance(command, click.Group):
        context = click.Context(command)
        for name in command.list_commands(context):
            found |= flags(command.get_command(context, name), f"{line} {name}")
    return found


def shape(value, path=""):
    """Every field of a JSON document with its type. Keys that are numbers count as one."""
    if isinstance(value, dict):
        named = {key: "N" if key.strip("-+").isdigit() else key for key in value}
        return {found for key in value for found in shape(value[key], f"{path}.{named[key]}")}
    if isinstance(value, list):
        return {path} | {found for item in value for found in shape(item, f"{path}[]")}
    kind = "number" if type(value) in (int, float) else type(value).__name__
    return {f"{path}: {kind}"}


def keywords(value, path=""):
    """The values that a JSON document has in the `KEYWORDS` fields and in its rules."""
    if isinstance(value, dict):
        return {found for key in value for found in keywords(value[key], f"{path}.{key}")}
    if isinstance(value, list):
        return {found for item in value for found in keywords(item, path)}
    field = path.rpartition(".")[2]
    if field in KEYWORDS or path.startswith(".rules."):
        return {f"{path} = {json.dumps(value)}"}
    return set()


def fields(document):
    return shape(document) | keywords(document)


def proof_fields(document):
    """The keys of `tests` are the titles of simulations, so they are left out."""
    return fields(document | {"tests": list(document["tests"].values())})


def message_fields(path):
    """The fields of all the messages that `samples/spy.py` copied to a file."""
    lines = path.read_text(encoding="utf-8").splitlines()
    return {found for line in lines for found in fields(json.loads(line))}


def written(folder):
    """The files under a folder, and the names of the properties in each `.props` file."""
    found = set()
    for path in folder.rglob("*.*"):
        name = path.relative_to(folder).as_posix()
        if path.suffix != ".png" or path.parent == folder:  # a site's icons are its own affair
            found.add(name)
        if path.suffix == ".props":
            properties = re.findall(r'^"(\w+)":', path.read_text(encoding="utf-8"), re.MULTILINE)
            found |= {f"{name}: {property}" for property in properties}
    return found


def without_additions(today, released):
    """Today's JSON value, less the fields that the released one does not have, at any depth."""
    if isinstance(today, dict) and isinstance(released, dict):
        shared = [key for key in today if key in released]
        return {key: without_additions(today[key], released[key]) for key in shared}
    if isinstance(today, list) and isinstance(released, list) and len(today) == len(released):
        return [without_additions(*pair) for pair in zip(today, released, strict=True)]
    return today
