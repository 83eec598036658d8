"""The steal chain as a graph, to see its cycles and that it ends."""

from fractions import Fraction
from math import comb
from typing import NamedTuple

import networkx as nx

from solver.evidence.derivation import DICE
from solver.games.tricet.rules import Miss

Node = tuple[int, int, int] | str  # dice in hand, hits in this round and rolls left; or a name


class GraphFacts(NamedTuple):
    states: int
    edges: int
    cycles_restart: bool  # there are cycles, and each passes through the restart
    can_always_end: bool
    restart: Fraction  # the chance of reaching the restart from the start of a round
    end: Fraction  # or the end


def chain_graph(miss: Miss) -> "nx.DiGraph[Node]":
    graph: nx.DiGraph[Node] = nx.DiGraph()
    waiting = [(DICE, 0, DICE)]
    graph.add_edge("restart", waiting[0], chance=Fraction(1))
    while waiting:
        hand, hits, rolls = here = waiting.pop()
        for new in range(hand + 1):
            left = hand - new if new else {"discard": hand - 1, "stop": 0, "reroll": hand}[miss]
            there: Node = "restart" if hits + new == DICE else "end"
            if there == "end" and left and rolls > 1:
                there = (left, hits + new, rolls - 1)
                if there not in graph:
                    waiting.append(there)
            chance = Fraction(comb(hand, new) * 5 ** (hand - new), 6**hand)
            before = graph[here][there]["chance"] if graph.has_edge(here, there) else 0
            graph.add_edge(here, there, chance=before + chance)
    return graph


def graph_facts(graph: "nx.DiGraph[Node]") -> GraphFacts:
    (start,) = graph["restart"]
    one_round = graph.copy()
    one_round.remove_edge("restart", start)
    acyclic = nx.is_directed_acyclic_graph(one_round)
    reach = dict.fromkeys(graph, Fraction(0)) | {start: Fraction(1)}
    for here in nx.topological_sort(one_round) if acyclic else ():
        for there, edge in one_round[here].items():
            reach[there] += reach[here] * edge["chance"]
    return GraphFacts(
        states=len(graph),
        edges=graph.number_of_edges(),
        cycles_restart=acyclic and not nx.is_directed_acyclic_graph(graph),
        can_always_end=nx.ancestors(graph, "end") == set(graph) - {"end"},
        restart=reach["restart"],
        end=reach["end"],
    )
