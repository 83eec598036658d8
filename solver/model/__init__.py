"""Models for an outside checker, such as Storm or PRISM."""
