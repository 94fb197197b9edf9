"""Sentence embeddings from all-MiniLM-L6-v2 on onnxruntime, with those of a book's passages kept on disk."""

import os
import sqlite3
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from functools import lru_cache
from hashlib import blake2b
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from rulewright.queries.loading.cache import cache_folder
from rulewright.queries.retrieval.model_files import TOKENIZER, WEIGHTS, model_folder

Vectors = NDArray[np.float32]
Progress = Callable[[str, int, int], None]
_MOST_TOKENS = 256
_KEPT_VECTORS = 200_000
_SAVED_EVERY = 50
_HOW_TO_GET = 'Clauses were found by their words alone. Run "rulewright setup" once, to find them by meaning too.'


class Encoder:
    def __init__(self, folder: Path, stamp: str) -> None:
        # Unless told otherwise before it is imported, onnxruntime reports its use to its maker.
        os.environ["ORT_DISABLE_TELEMETRY"] = "1"
        import onnxruntime
        from tokenizers import Tokenizer, Truncation

        onnxruntime.disable_telemetry_events()
        tokenizer = Tokenizer.from_file(str(folder / TOKENIZER))
        tokenizer.padding, tokenizer.truncation = None, Truncation(max_length=_MOST_TOKENS)
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads, options.enable_cpu_mem_arena, options.log_severity_level = 1, False, 4
        self._tokenizer, self._stamp = tokenizer.compile(), stamp.encode()
        self._session = onnxruntime.InferenceSession(folder / WEIGHTS, options, providers=["CPUExecutionProvider"])

    def embed(self, text: str) -> Vectors:
        """A unit vector. Texts go one at a time, since a quantized model's result depends on the rest of its batch."""
        ids = np.array([self._tokenizer.encode(text.encode(errors="replace").decode()).ids], dtype=np.int64)
        inputs = {"input_ids": ids, "attention_mask": np.ones_like(ids), "token_type_ids": np.zeros_like(ids)}
        mean = self._session.run(None, inputs)[0][0].mean(axis=0)
        vector: Vectors = mean / np.linalg.norm(mean)
        return vector

    def embed_kept(self, texts: Sequence[str], progress: Progress | None = None) -> Vectors:
        """A row for each text. Only texts not seen before are embedded, and a run that is stopped keeps its work."""
        keys = [blake2b(self._stamp + text.encode(errors="replace"), digest_size=16).digest() for text in texts]
        found = _recall(keys)
        new = list({key: text for key, text in zip(keys, texts, strict=True) if key not in found}.items())
        for start in range(0, len(new), _SAVED_EVERY):
            part = {key: self.embed(text).astype("<f2").tobytes() for key, text in new[start : start + _SAVED_EVERY]}
            _store(part)
            if progress:
                progress("Indexing the book, this once", start + len(part), len(new))
            found |= part
        return np.frombuffer(b"".join(map(found.__getitem__, keys)), "<f2").reshape(len(keys), -1).astype(np.float32)


def encoder() -> Encoder | None:
    """None if the model's files are missing or damaged."""
    folder = model_folder()
    try:
        sizes = [(folder / name).stat().st_size for name in (TOKENIZER, WEIGHTS)]
    except OSError:
        return None
    return _loaded(folder, str(sizes))


def model_note() -> str:
    """What to tell the user after a search: nothing, if the model was used."""
    return "" if encoder() else _HOW_TO_GET


@lru_cache(maxsize=1)
def _loaded(folder: Path, stamp: str) -> Encoder | None:
    with suppress(Exception):  # Neither library's errors share a narrower class.
        return Encoder(folder, stamp)
    return None


@contextmanager
def _database() -> Iterator[sqlite3.Connection]:
    folder = cache_folder()
    with closing(sqlite3.connect(folder / "vectors.sqlite" if folder else ":memory:")) as database, database:
        database.execute("CREATE TABLE IF NOT EXISTS vectors (key BLOB UNIQUE, vector BLOB)")
        yield database


def _recall(keys: list[bytes]) -> dict[bytes, bytes]:
    found: dict[bytes, bytes] = {}
    with suppress(sqlite3.Error), _database() as database:
        for start in range(0, len(keys), 500):
            some = keys[start : start + 500]
            found.update(database.execute(f"SELECT * FROM vectors WHERE key IN ({','.join('?' * len(some))})", some))
    return found


def _store(vectors: dict[bytes, bytes]) -> None:
    with suppress(sqlite3.Error), _database() as database:
        database.executemany("INSERT OR IGNORE INTO vectors VALUES (?, ?)", vectors.items())
        database.execute("DELETE FROM vectors WHERE rowid <= (SELECT max(rowid) FROM vectors) - ?", [_KEPT_VECTORS])
