"""Judging other implementations."""
