"""Two branch-and-bound searches for the best split of a large table.

`learners/search.py` calls the search for a stump. Read its modules in this order:

1. `columns.py` sorts each feature once per fit, and divides it into blocks. It defines the
   terms *split position*, *block*, *boundary* and *gather function*.
2. `prefix_sums.py` sums each class's weights on both sides of every boundary, in each round.
3. `search.py` sweeps the blocks in order of lower bound, and skips those that cannot win.
4. `costs.py` has the lower bound and the sweep for each cost: weighted error and impurity.

`learners/tree.py` calls the search for a tree node, which only selects candidates for the exact
sweep. Read `learners/sweep.py` and `columns.py` first, and then:

1. `histograms.py` sums a node's class weights by bin. It defines the terms *bin* and *edge*.
2. `candidates.py` keeps the splits whose estimated *purity* is near the maximum.
3. `estimates.py` has the estimates, and the upper bound in a bin, for Gini and for entropy.
"""
