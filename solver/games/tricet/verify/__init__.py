"""What the judges need of Třicet."""
