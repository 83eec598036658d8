"""Results as text, JSON and CSV. Nothing here holds a strategy of its own."""
