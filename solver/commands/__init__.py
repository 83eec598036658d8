"""The command line: parse, call the library, print."""

import gc

# We make many objects and hardly any garbage cycles. That starts with the imports that follow.
gc.set_threshold(100_000)
