"""What the judges need of Threes Away."""
