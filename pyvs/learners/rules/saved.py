"""Reading a rule set from a model file. Anything that saving could not write is a ValueError."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from math import inf
from typing import Any

from pyvs.io.models import Json
from pyvs.language.hypothesis import Constraint, Hypothesis, ValueSet
from pyvs.language.kinds import Attribute, Nominal, Numeric, attribute_from_json
from pyvs.language.selection import Selection
from pyvs.learners.rules.records import Found, Risk, Rule

#: What format version 1 did not have.
_ADDED: Json = {"risks": [], "risk_attributes": [], "classes": [], "weights": {}, "all_sets": True}


def fields(body: Json) -> dict[str, Any]:
    """The fields of the `RuleSet`."""
    body, target = _ADDED | body, Nominal.from_json(body["target"])
    match body:
        case {
            "rules": list(rules),
            "risks": list(risks),
            "classes": list(classes),
            "weights": dict(weights),
            "default": str(default),
            "positive": positive,
            "rows": int(rows),
            "errors": int(errors),
            "exact": bool(),
            "all_sets": bool(),
            "bound": int() | None,
            "stopped": "time" | "interrupt" | None,
        } if (
            target.is_value(default if positive is None else positive)
            and 0 <= errors <= rows
            and all(0 < weight < inf for weight in weights.values())
        ):
            attributes = Selection.from_json(body)
            used = {name for rule in rules for name in rule["if"]}
            needed = {i: range(len(a.values)) for i, a in enumerate(attributes) if a.name in used}
            others = tuple(map(attribute_from_json, body["risk_attributes"]))
            in_rules, in_risks = _by_name(attributes), _by_name(others)
            plain = "default positive rows errors exact bound stopped weights all_sets"
            return {key: body[key] for key in plain.split()} | {
                "attributes": attributes.needing(needed),
                "risk_attributes": others,
                "target": target,
                "rules": tuple(_rule(rule, in_rules, target) for rule in rules),
                "risks": tuple(_risk(risk, in_risks, target) for risk in risks),
                "classes": tuple(map(_found, classes)),
            }
    raise ValueError("the rule set is malformed")


def _by_name(attributes: Sequence[Attribute]) -> dict[str, Attribute]:
    return {attribute.name: attribute for attribute in attributes}


def _rule(saved: Any, attributes: Mapping[str, Attribute], target: Nominal) -> Rule:
    match saved:
        case {"then": label, "covers": int(covers), "errors": int(errors)}:
            if target.is_value(label) and 0 <= errors <= covers:
                return Rule(_hypothesis(saved["if"], attributes), label, covers, errors)
    raise ValueError("a rule is malformed")


def _risk(saved: Any, attributes: Mapping[str, Attribute], target: Nominal) -> Risk:
    covers, *rates = (saved[key] for key in Risk._fields[2:])
    if not (target.is_value(saved["class"]) and type(covers) is int) or not all(
        0 <= rate <= 1 for rate in rates
    ):
        raise ValueError("a risk is malformed")
    return Risk(_hypothesis(saved["if"], attributes), saved["class"], covers, *rates)


def _found(saved: Any) -> Found:
    match saved:
        case {"class": str(label), "rows": int(rows), "found": int(found)} if 0 <= found <= rows:
            return Found(label, rows, found)
    raise ValueError("the record of a class is malformed")


def _hypothesis(tests: Mapping[str, Any], attributes: Mapping[str, Attribute]) -> Hypothesis:
    return Hypothesis({name: _constraint(attributes[name], test) for name, test in tests.items()})


def _constraint(attribute: Attribute, saved: Any) -> Constraint:
    """One of the attribute's own constraints, or of those that only a rule may put on names."""
    if not (attribute.ordered or attribute.taxonomy):
        match saved:
            case str() if attribute.is_value(saved):
                return saved
            case [_, *_] | {"not": [_, *_]}:
                values = saved["not"] if (excluded := isinstance(saved, dict)) else saved
                if all(map(attribute.is_value, values)):
                    return ValueSet(tuple(values), excluded)
            case dict() if attribute.codes:
                return Numeric(attribute.name).constraint_from_json(saved)
    return attribute.constraint_from_json(saved)
