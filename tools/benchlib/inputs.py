"""The files that the commands of tools/bench read. Each is made when a command first names it, and then kept."""

from __future__ import annotations

import json
import random
import re
from collections.abc import Callable, Iterator
from itertools import islice
from pathlib import Path
from string import ascii_lowercase

from . import corpus
from .system import run, say, shell

DICTIONARY_PACKAGES = ("wamerican-insane", "wbritish-insane", "wpolish", "wngerman", "wcatalan", "hunspell-pl", "hunspell-tools")
ENTRIES = 19_900_000
# Shares of ENTRIES. The Polish one makes 181 MB, and German and Catalan take as many entries.
OTHER_LANGUAGE_SHARE = 0.65
PART_SHARE = 6_000_000 / ENTRIES
SHORT_ENTRIES = 300_000
ENDGAMES = 16
ENDINGS = [bytes((first, second)) + b"\n" for first in ascii_lowercase.encode() for second in ascii_lowercase.encode()]


def is_plain_word(line: bytes) -> bool:
    """On words of a to z alone, tilesift's folding changes nothing, so other tools can give the same answer."""
    return line.islower() and line[:-1].isalpha()


class Inputs:
    def __init__(self, folder: Path, entries: int, synthetic: bool) -> None:
        self.folder, self.entries, self.synthetic = folder, entries, synthetic
        part, other = round(entries * PART_SHARE), round(entries * OTHER_LANGUAGE_SHARE)
        short = min(entries, SHORT_ENTRIES)
        self._recipes: dict[str, Callable[[Path], object]] = {
            "english.txt": self._corpus(entries, "english", "shuffled"),
            "polish.txt": self._corpus(other, "polish", "shuffled"),
            "polish-words.txt": self._output_of("awk '!seen[$0]++' polish.txt"),
            "german.txt.zst": self._corpus(other, "german", "sorted"),
            "catalan.txt.zst": self._corpus(other, "catalan", "sorted"),
            "lexicon.txt": self._corpus(short, "english", "sorted"),
            "leaves.klv2": lambda path: run(["tilesift", "game", "learn", "-q", "--lexicon", self.path("lexicon.txt"),
                                             "--games", "400", "-o", path]),
            "english.txt.zst": self._output_of("zstd -qc english.txt"),
            "english.txt.gz": self._output_of("gzip -nc english.txt"),
            "packed.zst": lambda path: run(["tilesift", "pack", self.path("english.txt"), "-o", path]),
            "crlf.txt": self._with_line_ends("english.txt", b"\r\n"),
            "table.txt": self._with_line_ends("english.txt", b"\t12345\n"),
            "short.txt": self._output_of(f"head -n {short} english.txt"),
            "part.txt": self._output_of(f"head -n {part} english.txt"),
            "part-table.txt": self._with_line_ends("part.txt", b"\t12345\n"),
            "excluded.txt": lambda path: path.write_bytes(self._words_to_exclude()),
            "words.txt": self._plain_words("english.txt", part),
            "excluded-words.txt": self._plain_words("excluded.txt", None),
            "counts.csv": self._output_of("""awk 'BEGIN { print "word,count" } { print $0 "," NR }' excluded-words.txt"""),
            "different.txt": lambda path: self._write_different_words(path, part),
            "different-10.txt": lambda path: self._write_different_words(path, 10 * part),
            "edition.txt": self._output_of("awk 'NR % 100' different.txt | tac"),
            "endgames.txt": self._write_endgames,
            "polish.dic": self._dictionary(".dic"),
            "polish.aff": self._dictionary(".aff"),
            **{name: self._laid_out(name) for name in corpus.LAYOUTS},
        }
        folder.mkdir(parents=True, exist_ok=True)
        # How a list is packed is part of what is measured, so an older build's file will not do.
        (folder / "packed.zst").unlink(missing_ok=True)

    def path(self, name: str) -> Path:
        path = self.folder / name
        if not path.exists():
            if not self.synthetic:
                say(f"making {path}")
            unfinished = self.folder / f"unfinished-{name}"
            self._recipes[name](unfinished)
            unfinished.replace(path)
        return path

    def provide_for(self, command: str) -> None:
        for word in re.findall(r"[\w.-]+", command):
            if word in self._recipes:
                self.path(word)

    def _corpus(self, entries: int, language: str, kind: str) -> Callable[[Path], object]:
        return lambda path: corpus.write(path, entries, language, kind, synthetic=self.synthetic)

    def _output_of(self, command: str) -> Callable[[Path], object]:
        def make(path: Path) -> None:
            self.provide_for(command)
            shell(f"{command} > {path.name}", self.folder)
        return make

    def _with_line_ends(self, source: str, end: bytes) -> Callable[[Path], object]:
        return lambda path: path.write_bytes(self.path(source).read_bytes().replace(b"\n", end))

    def _laid_out(self, name: str) -> Callable[[Path], object]:
        return lambda path: path.write_bytes(corpus.laid_out(name, self.path("part.txt").read_bytes().splitlines()))

    def _dictionary(self, extension: str) -> Callable[[Path], object]:
        installed = Path("/usr/share/hunspell/pl_PL").with_suffix(extension)
        if installed.exists() and not self.synthetic:
            return lambda path: path.write_bytes(installed.read_bytes())
        return lambda path: path.write_bytes(
            corpus.made_up_dictionary(self.path("short.txt").read_bytes().splitlines())[extension])

    def _plain_words(self, source: str, most: int | None) -> Callable[[Path], object]:
        return lambda path: path.write_bytes(b"".join(islice(filter(is_plain_word, self._lines(source)), most)))

    def _write_endgames(self, path: Path) -> None:
        """A position a line, from games in which both play for the highest score, once the bag is empty. Made-up words
        can make a hard endgame, so with those it waits until a rack is down to five tiles."""
        saved = self.folder / "endgame.json"
        positions: list[str] = []
        for seed in range(1 if self.synthetic else ENDGAMES):
            saved.unlink(missing_ok=True)
            run(["tilesift", "game", "new", "-q", saved, "--players", "A,B", "--seed", str(seed), "--lexicon",
                 self.path("lexicon.txt"), "--lowercase-only"])
            while not (game := json.loads(run(["tilesift", "game", "show", "--json", saved])))["over"]:
                if game["bag"] == 0 and (not self.synthetic or min(len(player["rack"]) for player in game["players"]) <= 5):
                    positions.append(game["position"])
                    break
                run(["tilesift", "game", "play", "-q", saved, "best", "--strategy", "score"])
        path.write_text("".join(f"{position}\n" for position in positions))

    def _write_different_words(self, path: Path, count: int) -> None:
        """Each word comes with as many endings of two letters as it takes, and a round is shuffled."""
        stems = list(dict.fromkeys(line[:-1] for line in self._lines("words.txt") if len(line) <= 13))
        pick = random.Random(1)
        with path.open("wb") as file:
            for round_number, first in enumerate(range(0, count, len(stems))):
                order = pick.sample(range(len(stems)), min(len(stems), count - first))
                file.write(b"".join(stems[place] + ENDINGS[(place + round_number) % len(ENDINGS)] for place in order))

    def _lines(self, name: str) -> Iterator[bytes]:
        with self.path(name).open("rb") as file:
            yield from file

    def _words_to_exclude(self) -> bytes:
        british = corpus.DICTIONARY_FOLDER / "british-english-insane"
        if british.exists() and not self.synthetic:
            return british.read_bytes()
        return b"".join(islice(self._lines("short.txt"), 0, None, 2))
