"""`python -m adaboost` prints the worked solution of Li Hang's Example 8.1."""

from . import AdaBoost, OneDimensionClassifier
from .datasets import li_hang_example

if __name__ == "__main__":
    dataset, labels = li_hang_example()
    print("Li Hang, Statistical Learning Methods, Example 8.1. Row i has x = i.\n")
    print(AdaBoost(OneDimensionClassifier, n_weak_learner=3).fit(dataset, labels).explain())
