"""Several conjunctions for a class, where one does not fit."""

from pyvs.learners.rules.learn import learn_rules
from pyvs.learners.rules.ruleset import Rule, RuleSet

__all__ = ["Rule", "RuleSet", "learn_rules"]
