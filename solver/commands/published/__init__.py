"""The project's ready-made results, which `solve results` writes."""
