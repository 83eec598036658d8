"""The phone page: its script and styles in `web/`, and what joins them into one file."""
