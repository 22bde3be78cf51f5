"""The section of a worked solution that lists every split, for checking the stump search."""

from collections import defaultdict
from collections.abc import Sequence
from functools import partial
from itertools import compress

from .._rendering.blocks import Block, Grid, Heading
from .._rendering.formulas import format_number
from .._rendering.predictors import format_split
from .._splits import list_splits
from .._table import Table
from ..boosting import Stump, mistakes, predict_rows, weighted_error
from ..learners.search import list_stumps
from ..learners.training import TrainingSet
from .steps import WorkedRound

MAX_THRESHOLD_TABLE_SPLITS = 30  # With more splits, the section is omitted.
MAX_THRESHOLD_TABLE_ROUNDS = 8  # Later rounds have no column.


def build_threshold_section(
    table: Table, codes: Sequence[int | None], worked_rounds: Sequence[WorkedRound]
) -> list[Block]:
    """Tabulate the minimum error of each split in each round, unless there are too many."""
    weighted_rows = [i for i, code in enumerate(codes) if code is not None]
    training_set = TrainingSet(table.take(weighted_rows), [codes[i] for i in weighted_rows])
    features = training_set.features
    if len(list_splits(training_set.table, features)) > MAX_THRESHOLD_TABLE_SPLITS:
        return []
    worked_rounds = worked_rounds[:MAX_THRESHOLD_TABLE_ROUNDS]
    rows = []
    for stumps in group_by_split(list_stumps(training_set, features, constant=True)):
        first = stumps[0]
        name = "constant" if first.left == first.right else format_split(first, table.schema)
        masks = [mistakes(predict_rows(stump, table.rows), codes) for stump in stumps]
        errors = [compute_min_error(masks, worked_round) for worked_round in worked_rounds]
        rows.append([name, *map(format_number, errors)])
    header = ["split", *(f"round {worked_round.m}" for worked_round in worked_rounds)]
    caption = "This is the error of the best stump at each."
    return [Heading("Every threshold"), caption, Grid(header, rows)]


def group_by_split(stumps: list[Stump]) -> list[list[Stump]]:
    """Group `stumps` by feature and threshold. The constant stumps form one group."""
    groups = defaultdict(list)
    for stump in stumps:
        groups[stump.feature, stump.threshold].append(stump)
    return list(groups.values())


def compute_min_error(masks: list[list[bool]], worked_round: WorkedRound) -> float:
    """Return the minimum weighted error over `masks`, each a stump's misclassified rows."""
    float_weights = list(map(float, worked_round.weights))  # A search in fractions is slow.
    best_mask = min(masks, key=partial(weighted_error, float_weights))
    return float(sum(compress(worked_round.weights, best_mask)) / worked_round.total_weight)
