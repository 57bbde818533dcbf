"""Model files: fetched once, checked by SHA-256, and kept in the user's cache."""

import hashlib
import os
import shutil
import tempfile
from collections.abc import Callable
from pathlib import Path

import platformdirs

from cqa.errors import AskedBeforeError

ENCODER_REPOSITORY = "Xenova/all-MiniLM-L6-v2"
ENCODER_REVISION = "751bff37182d3f1213fa05d7196b954e230abad9"
_ENCODER_FILES = {
    "onnx/model_quantized.onnx": "afdb6f1a0e45b715d0bb9b11772f032c399babd23bfc31fed1c170afc848bdb1",
    "tokenizer.json": "da0e79933b9ed51798a3ae27893d3c5fa4a201126cef75586296df9b4d2c62a0",
}
_TAGGER_PACKAGE = "noarch/spacy-model-en_core_web_sm-3.8.0-pyhd8ed1ab_0.conda"
_TAGGER_SHA256 = "27649bd0e680285e186c71d8e3e7ac393a6ead2b857b5fb45e391579280e4121"


def cache_folder() -> Path:
    return Path(os.environ.get("ASKEDBEFORE_CACHE") or platformdirs.user_cache_dir("askedbefore"))


def _fetched(name: str, fetch: Callable[[Path], None]) -> Path:
    """The model's folder, which appears whole or not at all."""
    folder = cache_folder() / name
    if folder.exists():
        return folder
    from filelock import FileLock

    try:
        folder.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(f"{folder}.lock"), tempfile.TemporaryDirectory(dir=folder.parent) as scratch:
            if not folder.exists():
                fetch(Path(scratch, name))
                Path(scratch, name).rename(folder)
    except Exception as error:  # the download clients share no base class
        cause = str(error).partition("\n")[0][:160]
        raise AskedBeforeError(
            f"Could not download {name} ({cause}). Check the network and run `askedbefore fetch`, "
            "or point ASKEDBEFORE_CACHE at a copy of a filled cache."
        ) from error
    return folder


def _fetch_encoder(folder: Path) -> None:
    from huggingface_hub import hf_hub_download
    from huggingface_hub.utils import logging

    logging.set_verbosity_error()
    folder.mkdir()
    for name, sha256 in _ENCODER_FILES.items():
        file = Path(hf_hub_download(ENCODER_REPOSITORY, name, revision=ENCODER_REVISION))
        if hashlib.sha256(file.read_bytes()).hexdigest() != sha256:
            raise ValueError(f"{name} has the wrong checksum")
        shutil.copyfile(file, folder / Path(name).name)


def _fetch_tagger(folder: Path) -> None:
    import asyncio
    from concurrent.futures import ThreadPoolExecutor

    from rattler import Channel, Client
    from rattler.package_streaming import download_and_extract

    url = f"{Channel('conda-forge').base_url.rstrip('/')}/{_TAGGER_PACKAGE}"
    download = download_and_extract(Client(), url, folder, bytes.fromhex(_TAGGER_SHA256))
    with ThreadPoolExecutor(1) as thread:  # a notebook's own event loop is already running
        sha256, _ = thread.submit(asyncio.run, download).result()
    if sha256.hex() != _TAGGER_SHA256:
        raise ValueError("the package has the wrong checksum")


def encoder_folder() -> Path:
    return _fetched(f"all-MiniLM-L6-v2-{ENCODER_REVISION[:8]}", _fetch_encoder)


def tagger_folder() -> Path:
    package = _fetched("en_core_web_sm-3.8.0", _fetch_tagger)
    return package / "site-packages" / "en_core_web_sm" / "en_core_web_sm-3.8.0"
