"""Two different threads with one key in a run: the later must not overwrite the earlier."""

import sqlite3

from cqa.records import digest
from cqa.stores.protocol import Document
from indexer.readers.fields import encoded, text_id


class Repeats:
    """The keys seen so far are on disk, which keeps memory flat."""

    def __init__(self) -> None:
        self._seen = sqlite3.connect("")
        self._seen.execute("create table seen (key primary key, mark) without rowid")

    def set_apart(self, document: Document) -> str | None:
        """Give the document an id of its own if need be, and return the user's id that clashed.

        A repeated id with the same subject is an update. A repeated question with no id is not.
        """
        thread = document.thread
        given = thread.id != text_id(thread.subject, thread.content)
        mark = digest(thread.subject.encode()) if given else document.digest
        row = [document.key, mark]
        if self._seen.execute("insert or ignore into seen values (?, ?)", row).rowcount:
            return None
        if self._seen.execute("select 1 from seen where key = ? and mark = ?", row).fetchone():
            return None
        clashed, thread.id = thread.id, f"{thread.id}-{mark[:8]}"
        document.key, document.digest = thread.key, digest(encoded(thread))
        return clashed if given else None

    def close(self) -> None:
        self._seen.close()
