"""Seeded workloads, each timed beside a peer in the same run. `make bench` runs them all."""
