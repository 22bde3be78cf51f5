"""Stub learners whose predictions a test specifies in advance."""

from itertools import chain, repeat


def make_scripted_learner(*predictions_by_draw):
    """Return a learner class for the dataset [[0], [1], ...].

    Each call of `fit` takes the next list of `predictions_by_draw`. The last list repeats.
    """
    script = chain(predictions_by_draw, repeat(predictions_by_draw[-1]))

    class ScriptedLearner:
        def fit(self, dataset, weights, labels):
            self.predictions = next(script)

        def predict(self, x):
            return self.predictions[x[0]]

    return ScriptedLearner
