"""The built-in weak learners, and the factory that creates a learner for each round."""
