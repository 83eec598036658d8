"""The cheat sheet: the search for short rules, what they cost, and their words on paper."""
