"""The scale of alpha and of the weights, used by both worked solutions and marking."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import exp

from ..boosting import normalizer, updated_weights


@dataclass(frozen=True)
class Convention:
    """A scale for alpha and the weights. Every convention gives the same predictions.

    The `alpha` parameter of each method is that of boosting.py, with the factor 1/2.

    Attributes:
        has_half: If false, alpha is doubled, and only misclassified rows are reweighted.
        normalizes: If false, each error is divided by the sum of the weights.
    """

    has_half: bool
    normalizes: bool

    @property
    def alpha_factor(self) -> int:
        """The ratio of this convention's alpha to that of boosting.py."""
        return 1 if self.has_half else 2

    def compute_divisor(self, alpha: float) -> float:
        """Return the divisor that converts (8.4) and (8.5) to this convention.

        Without the 1/2, it is exp(-alpha), so that correct rows keep their weights.
        """
        return 1.0 if self.has_half else exp(-alpha)

    def compute_products(
        self, weights: Sequence[float], is_misclassified: Sequence[bool], alpha: float
    ) -> list[float]:
        """Return the updated `weights`, before they are divided by Z."""
        return updated_weights(weights, is_misclassified, alpha, self.compute_divisor(alpha))

    def compute_normalizer(self, error: float, alpha: float) -> float:
        """Return Z, the sum of the products, for weights that sum to 1."""
        return normalizer(error, alpha) / self.compute_divisor(alpha)
