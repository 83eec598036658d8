"""What a turn of Threes Away can be played for."""

from solver.rules.goals import Goal

GOALS = {"score": Goal("points")}
