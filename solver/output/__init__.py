"""Text, numbers, JSON, CSV, PDF and languages. Nothing here knows any result."""
