"""Exact concept learning with version spaces."""

__version__ = "0.1.0"
