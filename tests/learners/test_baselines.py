import pickle
import random
from collections import Counter
from math import dist

import numpy as np
import polars as pl
import pytest
from command_line import EXAMPLES
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis

from pyvs.errors import InputError, LimitError
from pyvs.io.tables import read_table
from pyvs.learners.linear import learn_lda, learn_least_squares
from pyvs.learners.neighbours import learn_neighbours

POINTS = read_table(EXAMPLES / "points.csv", numeric=["x1", "x2"])
ASKED = [{"x1": 1, "x2": 1}, {"x1": 4, "x2": 2}]


def test_least_squares_on_the_four_points():
    model = learn_least_squares(POINTS)
    assert model.intercepts == {"positive": pytest.approx(-25 / 18)}
    assert model.coefficients == {"positive": pytest.approx({"x1": 5 / 18, "x2": 13 / 18})}
    assert model.predict(ASKED) == ["negative", "positive"]
    assert pickle.loads(pickle.dumps(model)).predict(ASKED) == ["negative", "positive"]


@pytest.mark.parametrize("labels", [("no", "yes"), ("yes", "no")])
def test_exactly_a_half_is_positive(labels):
    model = learn_least_squares([{"x": 0.1, "y": labels[0]}, {"x": 0.7, "y": labels[1]}])
    assert model.predict([{"x": 0.4}]) == ["yes"]


def random_rows(rng, count, labels="abc"):
    return [
        {
            "n": rng.choice([None, 0.5, 1.5, 2.0, 7.25]),
            "big": rng.random() * 1e9,
            "word": rng.choice([None, "red", "green", "blue"]),
            "label": f"class {rng.choice(labels)}",
        }
        for _ in range(count)
    ]


def encoded(rows, training):
    mean = np.mean([row["n"] for row in training if row["n"] is not None])
    words = sorted({row["word"] for row in training} - {None})
    return np.array(
        [
            [mean if row["n"] is None else row["n"], row.get("big", 0) / 1e9]
            + [row["word"] == word for word in words]
            for row in rows
        ]
    )


@pytest.mark.parametrize("seed", range(10))
def test_least_squares_on_a_singular_matrix_with_unlike_units(seed):
    rows = random_rows(random.Random(seed), 40)
    model = learn_least_squares([{"copy": row["n"]} | row for row in rows])
    matrix = np.column_stack([np.ones(len(rows)), encoded(rows, rows)])
    targets = np.array([[row["label"] == label for label in model.labels] for row in rows])
    fitted = matrix @ np.linalg.pinv(matrix) @ targets
    assert model.scores([{"copy": row["n"]} | row for row in rows]) == pytest.approx(
        fitted, abs=1e-8
    )
    for terms in model.coefficients.values():
        assert terms["copy"] == pytest.approx(terms["n"])


def test_coefficients_are_named_and_an_unseen_value_adds_nothing():
    model = learn_least_squares(EXAMPLES / "playtennis.csv")
    terms = model.coefficients["yes"]
    row = {"outlook": "fog", "temperature": "hot", "humidity": "high", "wind": None}
    total = model.intercepts["yes"] + terms["temperature = hot"] + terms["humidity = high"]
    assert model.scores([row]) == pytest.approx(total)
    assert "outlook = overcast" in str(model)


@pytest.mark.parametrize("classes", [2, 4])
def test_lda_is_scikit_learns_on_ordinary_numbers(classes):
    rng = np.random.default_rng(0)
    y = rng.integers(classes, size=200)
    X = rng.normal(size=(200, 3)) * [1, 100, 0.01] + y[:, None] * [1, 50, 0]
    frame = pl.DataFrame(X).with_columns(label=pl.Series([f"c{label}" for label in y]))
    expected = LinearDiscriminantAnalysis().fit(X, frame["label"]).predict(X)
    assert learn_lda(frame).predict(frame) == expected.tolist()


@pytest.mark.parametrize("learn", [learn_lda, learn_least_squares, learn_neighbours])
def test_an_attribute_that_decides_the_class_is_used(learn):
    rows = [{"a": f"v{i % 3}", "b": f"w{i % 2}", "label": f"c{i % 3}"} for i in range(18)]
    model = learn(rows)
    assert model.predict(rows) == [row["label"] for row in rows]
    assert model.predict([]) == []
    assert learn([row | {"label": "no"} for row in rows]).predict(rows[:2]) == ["no", "no"]


@pytest.mark.parametrize("learn", [learn_lda, learn_least_squares])
def test_a_column_of_distinct_values_is_refused_by_name(learn):
    rows = [{"name": f"{i * 7919:x}z", "label": f"c{i % 2}"} for i in range(3000)]
    with pytest.raises(LimitError, match="name has 3,000 values"):
        learn(rows)


def test_neighbours_of_the_four_points():
    assert learn_neighbours(POINTS, k=1).predict(ASKED) == ["negative", "positive"]
    assert learn_neighbours(POINTS, k=3).predict(ASKED) == ["negative", "negative"]
    _, found = learn_neighbours(POINTS).neighbours(ASKED)
    assert [(n.row, round(n.distance**2), n.label) for n in found.neighbours] == [
        (2, 1, "positive"),
        (4, 2, "negative"),
        (3, 5, "negative"),
    ]


@pytest.mark.parametrize("seed", range(20))
def test_neighbours_agree_with_brute_force(seed):
    rng = random.Random(seed)
    rows, asked = random_rows(rng, 40), random_rows(rng, 10)
    for row in rows + asked:
        del row["big"]
        row["word"] = f"w{rng.randrange([4, 30][seed % 2])}"
    k = rng.randint(1, 6)
    found = learn_neighbours(rows, k=k, seed=seed).neighbours(asked)
    for point, neighbourhood in zip(encoded(asked, rows), found, strict=True):
        distances = [dist(point, other) for other in encoded(rows, rows)]
        near = neighbourhood.neighbours
        assert [n.distance for n in near] == pytest.approx(sorted(distances)[:k])
        assert [n.distance for n in near] == pytest.approx([distances[n.row - 1] for n in near])
        assert neighbourhood.label == Counter(n.label for n in near).most_common(1)[0][0]


@pytest.mark.parametrize("values", [30, 2000])
def test_ties_depend_on_the_seed_and_on_nothing_else(values):
    rows = [{"a": f"{i % values * 7919:x}z", "label": f"c{i % 2}"} for i in range(2000)]

    def chosen(seed, others):
        found = learn_neighbours(rows, seed=seed).neighbours([{"a": "new"}, *rows[:others]])
        return [n.row for n in found[0].neighbours]

    assert chosen(0, 0) == chosen(0, 1500) != chosen(1, 0)


def test_scaling_evens_out_units():
    rows = [{"m": 0.5, "mm": 0.5, "y": "no"}, {"m": 1.5, "mm": 1000.5, "y": "yes"}]
    asked = [{"m": 1.5, "mm": 400}]
    assert learn_neighbours(rows, k=1).predict(asked) == ["no"]
    assert learn_neighbours(rows, k=1, scale=True).predict(asked) == ["yes"]
    with pytest.raises(InputError, match="k must be"):
        learn_neighbours(rows, k=0)
