"""Commands that build and keep an archive."""

import json
import re
import sys
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

import askedbefore
from askedbefore import AskedBeforeError
from askedbefore.cli import options, output
from askedbefore.progress import progress_bar

Names = list[str] | None


def index(
    files: Annotated[
        list[Path] | None,
        Argument(help="Webscope XML, Posts.xml, JSON Lines, JSON, CSV, TSV, xlsx or Parquet."),
    ] = None,
    aliases: options.Aliases = None,
    source: Annotated[str | None, Option(help="Names the threads that have no source.")] = None,
    url_template: Annotated[str | None, Option(help="As in https://example.org/q/{id}.")] = None,
    replace: Annotated[bool, Option("--replace", help="Build aside, then swap.")] = False,
    no_embeddings: Annotated[
        bool, Option("--no-embeddings", help="A lexical archive: quicker, and less often right.")
    ] = False,
    column: options.Columns = None,
    category: Annotated[Names, Option(help="Keep only this category, at any level.")] = None,
    language: Annotated[Names, Option(help="Keep this language, or any. By default en.")] = None,
    limit: Annotated[int | None, Option(help="Stop after this many threads.")] = None,
    part: Annotated[str, Option("--slice", metavar="K/N", help="Take every Nth record.")] = "1/1",
    shards: Annotated[int | None, Option(min=1, help="On a server.")] = None,
    replicas: Annotated[int | None, Option(min=0, help="On a server.")] = None,
    where: options.Where = None,
    as_json: options.AsJson = False,
) -> None:
    """Add resolved questions to an archive. After an interruption, run it again."""
    import msgspec

    if not (numbers := re.fullmatch(r"(\d+)/(\d+)", part)):
        raise AskedBeforeError("Write --slice as K/N, such as 1/4.")
    failure = None
    with progress_bar("indexing") as bar:
        try:
            report = options.archive_at(where).index(
                files or [],
                aliases=aliases or (),
                source=source,
                url_template=url_template,
                replace=replace,
                embeddings=False if no_embeddings else None,
                columns=options.column_names(column),
                categories=category or (),
                languages=language or "en",
                limit=limit,
                slice=(int(numbers[1]), int(numbers[2])),
                shards=shards,
                replicas=replicas,
                on_progress=lambda read: bar.update(read - bar.n),
                on_problem=output.say,
            )
        except askedbefore.IncompleteIndexError as error:
            report, failure = error.report, error
    if as_json:
        output.show_json(msgspec.to_builtins(report))
    else:
        output.show(report)
    if failure:
        raise failure


def train(
    files: Annotated[list[Path] | None, Argument(help="Labelled pools or pairs.")] = None,
    topics: Annotated[
        bool, Option("--topics", help="Learn --method paper's topics from the archive.")
    ] = False,
    reset: Annotated[bool, Option("--reset", help="Go back to the shipped models.")] = False,
    seed: options.Seed = 0,
    where: options.Where = None,
    as_json: options.AsJson = False,
) -> None:
    """Fit the ranker to your own labels, and store it with the archive."""
    if not (files or topics or reset):
        raise AskedBeforeError(
            "Name a file of labelled pools or pairs, or give --topics or --reset."
        )
    archive = options.archive_at(where)
    if reset:
        archive.reset_training()
        output.say("The archive uses the shipped models.")
    if topics:
        output.say(f"Learned topics for: {', '.join(archive.learn_topics())}")
    if files:
        output.show_report(archive.train(files, seed=seed), as_json)


def remove(
    ids: list[str],
    source: Annotated[str | None, Option(help="Needed for an id that two sources use.")] = None,
    where: options.Where = None,
    as_json: options.AsJson = False,
) -> None:
    """Delete threads by id."""
    removed = options.archive_at(where).remove(ids, source=source)
    output.show(json.dumps({"removed": removed}) if as_json else f"{removed:,} removed")


def export(where: options.Where = None, as_json: options.AsJson = True) -> None:
    """Print every thread as JSON Lines, which index reads back whole."""
    sys.stdout.writelines(
        f"{json.dumps(record)}\n" for record in options.archive_at(where).export()
    )
    sys.stdout.flush()


def info(where: options.Where = None, as_json: options.AsJson = False) -> None:
    """Describe an archive."""
    facts = options.archive_at(where).info()
    if as_json:
        return output.show_json(facts)
    for name, value in facts.items():
        if isinstance(value, dict):
            value = ", ".join(f"{key} ({count:,})" for key, count in value.items()) or "none"
        output.show(f"{name}: {value}")
    return None


def fetch() -> None:
    """Download the models now, for use offline."""
    output.show(f"The models are in {askedbefore.fetch_models()}")
