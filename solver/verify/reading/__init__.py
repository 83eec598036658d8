"""Tables as people really save them. What is ambiguous is refused, by line and cause."""
