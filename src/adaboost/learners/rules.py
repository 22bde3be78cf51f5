"""A weak learner that selects from a user-defined pool of rules."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import partial
from itertools import compress
from math import fsum

from .._table import Table
from .._validation.learners import check_binary_labels, check_rules, validate_rule_prediction
from ..boosting import Row, find_minima, mistakes
from ..fast.split_search.columns import GatherFunction, make_gather_function
from .base import Learner
from .training import TrainingSet

Rules = Mapping[str, Callable[[Row], int | bool]]
RULE_ESTIMATE_TOLERANCE = 1e-6  # far above the tie tolerance and the relative error of `sum`


def apply_rule(name: str, rule: Callable[[Row], object], table: Table) -> list[int]:
    """Return the prediction of `rule` for each row of `table`. `name` is for error messages."""
    results = list(map(rule, table.to_lists()))
    if set(map(type, results)) == {bool}:  # The common case needs no call for each row.
        return [+1 if result else -1 for result in results]
    return [validate_rule_prediction(result, name, i) for i, result in enumerate(results)]


@dataclass(repr=False, eq=False)
class BestRule(Learner):
    """The rule of minimum weighted error in a pool of named rules, the first on a tie.

    >>> pool = {"x < 2": lambda x: x[0] < 2, "x > 4": lambda x: x[0] > 4}
    >>> print(BestRule(pool).fit([[1], [3], [5]], [1, 1, 2], [+1, -1, +1]))
    x > 4

    Attributes:
        rules: Each rule's name, and a function of one sample that returns -1/+1 or a bool
            (True is +1). A rule must be deterministic.
        name_ (str): The chosen rule's name.
        ties_ (list[str]): The names of the other rules with the same error.
    """

    rules: Rules

    def __post_init__(self) -> None:
        check_rules(self.rules)

    def _fit_training_set(self, data: TrainingSet, weights: list[float]) -> None:
        # The constructor has validated a new pool, so one more check per fit is enough.
        data.get_or_compute(check_rules, partial(check_rules, self.rules))
        check_binary_labels(self, data.classes, data.label_names)
        pool_key = (BestRule, *map(id, self.rules.values()))
        gathers = data.get_or_compute(pool_key, partial(self._list_mistake_gathers, data))
        # `sum` is faster than `fsum`, but less precise. So it only selects the candidates.
        estimates = [sum(gather(weights), 0.0) for gather in gathers]
        max_estimate = min(estimates) * (1 + RULE_ESTIMATE_TOLERANCE)
        errors = {
            name: fsum(gather(weights))  # (8.1)
            for name, gather, estimate in zip(self.rules, gathers, estimates)
            if estimate <= max_estimate
        }
        self.name_, *self.ties_ = find_minima(list(errors), errors.__getitem__)
        self._best_rule = self.rules[self.name_]

    def _list_mistake_gathers(self, data: TrainingSet) -> list[GatherFunction]:
        """Return, for each rule, a function that selects the weights of its mistakes on `data`.

        A rule misclassifies the same rows in every round, so it is applied only once per fit,
        even if the rounds have different pools.
        """
        rows = list(range(len(data)))  # The functions share these integers, to save memory.
        gathers = []
        for name, rule in self.rules.items():
            if id(rule) not in data.cache:
                is_misclassified = mistakes(apply_rule(name, rule, data.table), data.labels)
                gather = make_gather_function(list(compress(rows, is_misclassified)))
                data.cache[id(rule)] = rule, gather  # This reference keeps the id in use.
            _rule, gather = data.cache[id(rule)]
            gathers.append(gather)
        return gathers

    def _predict_table(self, table: Table) -> list[int]:
        return apply_rule(self.name_, self._best_rule, table)

    def _format_predictor(self) -> str:
        return str(self.name_)
