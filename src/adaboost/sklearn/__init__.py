"""A scikit-learn adapter for AdaBoost. Requires the `sklearn` extra."""

try:
    import sklearn  # noqa: F401
except ImportError as error:
    raise ImportError(
        "adaboost.sklearn needs scikit-learn: pip install scikit-learn"
    ) from error

from .classifier import AdaBoostClassifier

__all__ = ["AdaBoostClassifier"]
