import pickle
import random
from itertools import product

import numpy as np
import pandas as pd
import polars as pl
import pytest
from command_line import EXAMPLES
from sklearn.exceptions import NotFittedError
from sklearn.impute import SimpleImputer
from sklearn.model_selection import GridSearchCV, cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.utils.estimator_checks import (
    check_dataframe_column_names_consistency,
    parametrize_with_checks,
)

from pyvs.errors import CollapsedError, InputError
from pyvs.sklearn import (
    CollapseWarning,
    ID3Classifier,
    LeastSquaresClassifier,
    RuleSetClassifier,
    VersionSpaceClassifier,
)

ESTIMATORS = [VersionSpaceClassifier, RuleSetClassifier, ID3Classifier, LeastSquaresClassifier]
each_estimator = pytest.mark.parametrize("estimator", ESTIMATORS)


def example(name):
    frame = pd.read_csv(EXAMPLES / name)
    return frame.iloc[:, :-1], frame.iloc[:, -1]


def animals():
    cases = list(product(["two", "four", "six"], ["red", "brown"], [0.5, 2.5])) * 3
    X = pd.DataFrame(cases, columns=["legs", "colour", "weight"])
    return X, X["legs"].map({"two": "hen", "four": "cat", "six": "ant"})


@pytest.mark.filterwarnings("ignore::pyvs.sklearn.CollapseWarning")
@parametrize_with_checks([estimator() for estimator in ESTIMATORS])
def test_scikit_learns_checks(estimator, check, monkeypatch):
    monkeypatch.setenv("SCIPY_ARRAY_API", "1")  # or its check of array types is skipped
    check(estimator)


@each_estimator
@pytest.mark.filterwarnings("ignore::pyvs.sklearn.CollapseWarning")
def test_column_names_are_checked(estimator):
    hasty = estimator(seconds=0.05) if hasattr(estimator(), "seconds") else estimator()
    check_dataframe_column_names_consistency(estimator.__name__, hasty)  # on pure noise


@each_estimator
@pytest.mark.parametrize(
    "form",
    [
        lambda X: X,
        lambda X: X.astype({"legs": "category", "colour": object}),
        lambda X: X.set_axis(range(3), axis=1),
        lambda X: pl.DataFrame(X.to_dict("list")),
        lambda X: X.to_numpy(),
        lambda X: X.to_numpy().tolist(),
    ],
)
def test_strings_are_taken_as_they_are(estimator, form):
    X, y = animals()
    fitted = pickle.loads(pickle.dumps(estimator().fit(form(X), y)))
    assert fitted.predict(form(X)).tolist() == y.tolist()
    assert fitted.predict(form(X.assign(colour="unseen", weight=1.0))).tolist() == y.tolist()


@each_estimator
def test_in_a_pipeline_and_in_parallel(estimator):
    X, y = animals()
    X.loc[0, "colour"] = np.nan
    pipeline = make_pipeline(SimpleImputer(strategy="most_frequent"), estimator())
    assert cross_val_score(pipeline, X, y, cv=3, n_jobs=2).tolist() == [1, 1, 1]


def test_grid_search():
    search = GridSearchCV(ID3Classifier(), {"max_depth": [0, 1]}, cv=3, n_jobs=2)
    assert search.fit(*animals()).best_params_ == {"max_depth": 1}


@each_estimator
@pytest.mark.parametrize("labels", [(True, False), (7, 3), ("Aa", "aa"), ("?", ""), ("+", "-")])
def test_labels_and_values_come_back_as_given(estimator, labels):
    X, y = [["Aa"], ["aa"]], list(labels)
    assert estimator().fit(X, y).predict(X).tolist() == y


@each_estimator
def test_bad_input(estimator):
    X, y = animals()
    with pytest.raises(InputError, match="missing labels"):
        estimator().fit(X, [None, *y[1:]])
    with pytest.raises(InputError, match="did you mean 'weight'"):
        estimator(nominal=["wieght"]).fit(X, y)


def test_a_columns_type_decides_its_kind():
    X, y = pd.DataFrame({"day": [1, 2, 3, 4]}), ["no", "no", "yes", "yes"]
    assert ID3Classifier().fit(X, y).model_.leaves == 2
    assert ID3Classifier(nominal=["day"]).fit(X, y).model_.leaves == 4


def test_least_squares_on_the_four_points():
    fitted = LeastSquaresClassifier().fit([[1, 3], [3, 2], [2, 1], [3, 1]], ["+", "+", "-", "-"])
    assert fitted.model_.coefficients["+"] == pytest.approx({"x1": 5 / 18, "x2": 13 / 18})
    assert fitted.predict([[1, 1], [4, 2]]).tolist() == ["-", "+"]
    assert fitted.decision_function([[1, 1]]) == pytest.approx([0.5 + 7 / 18])


def test_votes_are_probabilities(engine):
    X, y = example("enjoysport.csv")
    lines = [
        "Sunny Warm Normal Strong Cool Change",
        "Rainy Cold Normal Light Warm Same",
        "Sunny Warm Normal Light Warm Same",
        "Sunny Cold Normal Strong Warm Same",
    ]
    X, y = X.map(str.capitalize), y.str.lower()
    asked = pd.DataFrame([line.split() for line in lines], columns=X.columns)
    fitted = VersionSpaceClassifier(engine=engine).fit(X, y)
    assert fitted.predict_proba(asked)[:, 1] * 6 == pytest.approx([6, 0, 3, 2])
    assert fitted.predict(asked).tolist() == ["yes", "no", "no", "no"]
    assert fitted.set_params(unknown="unknown").predict(asked)[1:3].tolist() == ["no", "unknown"]


def test_without_votes_an_unknown_gets_the_classes_shares():
    fitted = VersionSpaceClassifier(unknown=-1).fit([[1], [2], [3], [9]], [1, 1, 1, 0])
    assert fitted.predict_proba([[2], [5], [10]])[:, 1].tolist() == [1, 0.75, 0]
    assert fitted.predict([[2], [5], [10]]).tolist() == [1, -1, 0]


def test_of_two_classes_the_one_that_fits_is_learned():
    X, y = example("allergy.csv")
    fitted = VersionSpaceClassifier(on_collapse="raise").fit(X, y.map({"yes": "ill", "no": "well"}))
    assert list(fitted.model_) == ["ill"]
    assert fitted.predict(X).tolist() == ["ill", "well", "ill", "well", "well"]


def test_a_collapse_is_never_silent():
    X, y = example("playtennis.csv")
    with pytest.warns(CollapseWarning, match="4 of 14 rows were set aside;"):
        fitted = VersionSpaceClassifier().fit(X, y)
    assert fitted.score(X, y) == 10 / 14
    assert (fitted.predict(X) != y).to_numpy().nonzero()[0].tolist() == [*fitted.dropped_["yes"]]
    with pytest.raises(CollapsedError, match="conflict"):
        fitted.set_params(on_collapse="raise").fit(X, y)
    with pytest.raises(NotFittedError):
        fitted.predict(X)


def test_a_batch_that_is_refused_teaches_nothing():
    fitted = VersionSpaceClassifier(on_collapse="raise").fit([["red"], ["blue"]], [1, 0])
    with pytest.raises(CollapsedError):
        fitted.partial_fit([["green"], ["red"]], [0, 0])
    assert fitted.partial_fit([["pink"]], [0]).predict([["red"], ["green"]]).tolist() == [1, 0]


@pytest.mark.filterwarnings("ignore::pyvs.sklearn.CollapseWarning")
@pytest.mark.parametrize("seed", range(20))
def test_batches_teach_what_all_the_rows_do(seed):
    rng = random.Random(seed)
    classes = ["ant", "cat", "hen"][: rng.choice([2, 3])]
    X = [[*rng.choices("pqr", k=3), *[rng.random()] * (seed % 2)] for _ in range(30)]
    y = [classes["pqr".index(row[0]) % len(classes)] for row in X]
    if seed % 4 < 2:
        y[:9] = classes[:1] * 9  # noise, and a first batch with one class
    whole = VersionSpaceClassifier(engine="python").fit(X[:20], y[:20])
    batches = VersionSpaceClassifier(engine="python")
    for start in range(0, 20, 5):
        batches.partial_fit(X[start : start + 5], y[start : start + 5], classes=whole.classes_)
    assert batches.predict_proba(X) == pytest.approx(whole.predict_proba(X))
    assert whole.classes_[whole.predict_proba(X).argmax(axis=1)].tolist() == [*whole.predict(X)]


@pytest.mark.parametrize("estimator", [VersionSpaceClassifier, RuleSetClassifier])
def test_taxonomies_and_domains(estimator):
    pairs = [("red", "mono"), ("blue", "mono"), ("green", "mono"), ("violet", "poly")]
    X, y = [["red"], ["violet"], ["blue"]], [1, 0, 1]
    assert estimator(taxonomies={"x1": pairs}).fit(X, y).predict([["green"]]).tolist() == [1]
    with pytest.raises(InputError, match="declared"):
        estimator(domains={"x1": ["red", "blue"]}).fit(X, y)
