"""What solving or estimating a whole game needs of Třicet."""
