"""Answer a new question from an archive of resolved ones."""

from typing import TYPE_CHECKING

from askedbefore import _shadowing  # noqa: F401 - must run before our packages are imported
from askedbefore.lazy import on_first_use
from cqa.errors import AskedBeforeError

if TYPE_CHECKING:
    from askedbefore.archive import Archive, fetch_models, rank
    from askedbefore.replies import Reply, Result
    from indexer.report import IncompleteIndexError, IndexReport
    from ranker.wup import relatedness

__version__ = "0.3.1"
__all__ = [
    "Archive",
    "AskedBeforeError",
    "IncompleteIndexError",
    "IndexReport",
    "Reply",
    "Result",
    "fetch_models",
    "rank",
    "relatedness",
]

_HOMES = {
    "Archive": "askedbefore.archive",
    "fetch_models": "askedbefore.archive",
    "rank": "askedbefore.archive",
    "Reply": "askedbefore.replies",
    "Result": "askedbefore.replies",
    "IncompleteIndexError": "indexer.report",
    "IndexReport": "indexer.report",
    "relatedness": "ranker.wup",
}
__getattr__ = on_first_use(__name__, _HOMES)
