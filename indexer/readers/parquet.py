"""Parquet files."""

from collections.abc import Iterator
from pathlib import Path

from cqa.errors import AskedBeforeError
from indexer.readers.streams import Raw


def rows(path: Path) -> Iterator[Raw]:
    import pyarrow
    import pyarrow.parquet

    try:
        with pyarrow.parquet.ParquetFile(path) as table:
            yield Raw("header", table.schema_arrow.names)
            cells = (row for batch in table.iter_batches(1000) for row in batch.to_pylist())
            for number, row in enumerate(cells, 1):
                yield Raw(f"row {number}", list(row.values()))
    except (pyarrow.ArrowException, OSError) as error:
        raise AskedBeforeError(
            f"{path} is not readable Parquet ({error}). Export it again."
        ) from error
