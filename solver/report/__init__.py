"""Reports, advice and exported tables: `solve GAME`, `solve advise` and `solve table`."""
