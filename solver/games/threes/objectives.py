"""What a turn of Threes Away can be played for."""

from solver.rules.goals import Goal, Wording

GOALS = {
    "score": Goal(
        Wording("the mean score", "Best play scores {} points a turn on average.", "points")
    )
}
