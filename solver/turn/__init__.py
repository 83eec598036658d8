"""One turn, solved exactly."""
