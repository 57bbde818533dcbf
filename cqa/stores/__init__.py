"""Where archives live: a folder, or an Elasticsearch or OpenSearch server."""

from pathlib import Path

from cqa.stores.protocol import Store


def store_at(where: str | Path) -> Store:
    if "://" in str(where):
        from cqa.stores.server import ServerStore

        return ServerStore(str(where))
    from cqa.stores.folder import FolderStore

    return FolderStore(Path(where).expanduser())
