"""The input and output directories. No function here overwrites a file."""

from os import PathLike
from pathlib import Path

DirectoryPath = str | PathLike[str]

# Hidden files and LibreOffice's lock files, Excel's lock files, and Windows's hidden files.
SKIPPED_FILE_PREFIXES = (".", "~$", "Thumbs.db", "desktop.ini")


class SubmissionError(Exception):
    """A returned file that cannot be graded. The message is its review reason."""


def list_submissions(input_directory: DirectoryPath) -> list[Path]:
    """Return the paths in `input_directory` in name order, without hidden and lock files."""
    directory = Path(input_directory)
    hint = "give the directory that has the returned workbooks"
    if not directory.is_dir():
        raise FileNotFoundError(f"input_directory '{directory}' is not a directory; {hint}")
    names = sorted(path.name for path in directory.iterdir())
    paths = [directory / name for name in names if not name.startswith(SKIPPED_FILE_PREFIXES)]
    if not paths:
        raise ValueError(f"input_directory '{directory}' is empty; {hint}")
    return paths


def validate_output_directory(output_directory: DirectoryPath) -> Path:
    """Return `output_directory` as a path. Raise FileExistsError unless it is new or empty."""
    directory = Path(output_directory)
    if directory.is_file() or (directory.is_dir() and any(directory.iterdir())):
        raise FileExistsError(
            f"output_directory '{directory}' exists and is not an empty directory; "
            "give a new name, since no file is overwritten"
        )
    return directory


def write_new_file(path: Path, content: bytes) -> None:
    """Create `path` with `content`, and its directories. Raise FileExistsError if it exists."""
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("xb") as file:
        file.write(content)
