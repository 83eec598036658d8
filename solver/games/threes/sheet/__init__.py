"""What a cheat sheet needs of Threes Away."""
