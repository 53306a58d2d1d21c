"""Decision trees: ID3, with C4.5's improvements as options."""

from pyvs.learners.tree.model import Candidate, Node, Tree, learn_tree

__all__ = ["Candidate", "Node", "Tree", "learn_tree"]
