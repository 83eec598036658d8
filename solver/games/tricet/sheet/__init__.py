"""What a cheat sheet needs of Třicet."""
