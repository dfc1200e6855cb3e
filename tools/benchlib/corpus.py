"""Seeded word lists of any size, from the system's dictionaries or made up."""

from __future__ import annotations

import csv
import random
import subprocess
import sys
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import IO, cast

from .system import ROOT, Failure, say

DICTIONARIES = {"english": ("american-english-insane", "american-english", "words"), "polish": ("polish",),
                "german": ("ngerman",), "catalan": ("catalan",)}
DICTIONARY_FOLDER = Path("/usr/share/dict")
# The share of a real list's words that hold a character with no tile of its own, and those characters.
FOLDED_CHARACTERS = {"german": (0.02, "ß"), "catalan": (0.33, "àèéíòóúïü")}
KINDS = ("shuffled", "sorted", "rejected")
COMPRESSORS = {".zst": ["zstd", "-q"], ".gz": ["gzip", "-n"]}
SYNTHETIC_WORDS = 200_000
HARNESS_ENTRIES = 100_000


def synthetic_words(language: str, pick: random.Random) -> list[bytes]:
    """Letters come as often as their tiles. English gets a real list's share of apostrophes and accents,
    German of ß, and Catalan of accents."""
    with (ROOT / "corpora" / "tilesets" / f"{language}.csv").open(encoding="utf-8") as file:
        letters = [row["tile"].lower() for row in csv.DictReader(file) if row["tile"] != "?"
                   for _ in range(int(row["count"]))]
    mean_length, possessives = (9, 0.22) if language == "english" else (12, 0)
    folded_share, folded = FOLDED_CHARACTERS.get(language, (0, ""))
    words = []
    for _ in range(SYNTHETIC_WORDS):
        length = max(1, round(mean_length + 6 * (pick.random() + pick.random() + pick.random() - 1.5)))
        word = "".join(pick.choices(letters, k=length))
        if folded and pick.random() < folded_share:
            word = word[:length // 2] + pick.choice(folded) + word[length // 2 + 1:]
        chance = pick.random()
        words.append((word + ("é" if chance < 0.002 else "'s" if chance < possessives else "")).encode())
    return words


def source_words(language: str, synthetic: bool, pick: random.Random) -> list[bytes]:
    for name in () if synthetic else DICTIONARIES[language]:
        path = DICTIONARY_FOLDER / name
        if path.exists():
            return path.read_bytes().split()
    if not synthetic:
        say(f"no {language} list is in /usr/share/dict, so the words are made up")
    return synthetic_words(language, pick)


def spoil(word: bytes, pick: random.Random) -> bytes:
    """Nine in ten become entries that the English tiles reject, in each of the four ways."""
    chance = pick.random()
    return (word if chance < 0.1 else word + b"_1" if chance < 0.5 else word * 16 if len(word) < 3 else
            (word * 6)[:18].decode(errors="ignore").encode() if chance < 0.7 else b"zzzz" + word if chance < 0.9 else b"a")


def batches(language: str, kind: str, entries: int, seed: int, synthetic: bool) -> Iterator[list[bytes]]:
    """Goes through the whole source list as often as it takes; a last, partial pass is a random sample."""
    pick = random.Random(seed)
    words = source_words(language, synthetic, pick)
    while entries > 0:
        batch = pick.sample(words, min(entries, len(words)))
        entries -= len(batch)
        yield sorted(batch) if kind == "sorted" else [spoil(word, pick) for word in batch] if kind == "rejected" else batch


def write(path: Path, entries: int, language: str = "english", kind: str = "shuffled", seed: int = 1,
          synthetic: bool = False) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    content = (b"\n".join(batch) + b"\n" for batch in batches(language, kind, entries, seed, synthetic))
    with open(sys.stdout.fileno() if str(path) == "-" else path, "wb") as file:
        if path.suffix not in COMPRESSORS:
            file.writelines(content)
            return
        with subprocess.Popen(COMPRESSORS[path.suffix], stdin=subprocess.PIPE, stdout=file) as compressor:
            cast(IO[bytes], compressor.stdin).writelines(content)
    if compressor.returncode != 0:
        raise Failure(f"could not compress {path}")


def write_for_harness(folder: Path, seed: int = 1, synthetic: bool = False) -> None:
    for language in DICTIONARIES:
        write(folder / f"{language}.txt", HARNESS_ENTRIES, language, seed=seed, synthetic=synthetic)


# What comes before the rows of each file, a row, and what comes after them.
LAYOUTS = {
    "quoted.csv": ('"id","word","pos"\n', '"{number}","{word}","noun"\n', ""),
    "notes.csv": ("id,word,note\n", '{number},{word},"a ""so"" thing, rare\nor not"\n', ""),
    "records.jsonl": ("", '{{"id": {number}, "word": "{word}", "pos": "noun"}}\n', ""),
    "nested.jsonl": ("", '{{"id": {number}, "word": "{word}", "senses": [{{"gloss": "a \\"so\\" thing", "tags": ["a"]}}]}}\n',
                     ""),
    "array.json": ("[\n", '  "{word}",\n', '  "end"\n]\n'),
    "marked.txt": ("", '<w f="9">{word}</w>\n', ""),
}


def laid_out(name: str, words: Iterable[bytes]) -> bytes:
    top, row, end = LAYOUTS[name]
    return "".join([top, *(row.format(number=number, word=word.decode()) for number, word in enumerate(words)), end]).encode()


def made_up_dictionary(words: list[bytes]) -> dict[str, bytes]:
    """A Hunspell dictionary's two files by their extensions, with about a dozen forms for each of these stems."""
    endings = [f"SFX S {letter} {ending}{letter} [^q]{letter}" for letter in "aeinorsty"
               for ending in ("a", "ow", "ami", "ach", "om")]
    rules = ["SET UTF-8", "PFX N Y 1", "PFX N 0 non .", f"SFX S Y {len(endings)}", *endings, "SFX E Y 1", "SFX E 0 er/S .", ""]
    return {".aff": "\n".join(rules).encode(), ".dic": b"%d\n" % len(words) + b"".join(word + b"/ENS\n" for word in words)}
