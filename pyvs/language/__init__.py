"""Attributes, taxonomies, hypotheses, encoded tables and their summaries."""
