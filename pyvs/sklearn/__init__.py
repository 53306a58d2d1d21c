"""scikit-learn estimators that take frames of strings as they are."""

from pyvs.sklearn.classifiers import ID3Classifier, LeastSquaresClassifier, RuleSetClassifier
from pyvs.sklearn.space import CollapseWarning, VersionSpaceClassifier

__all__ = [
    "CollapseWarning",
    "ID3Classifier",
    "LeastSquaresClassifier",
    "RuleSetClassifier",
    "VersionSpaceClassifier",
]
