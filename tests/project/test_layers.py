"""The shape of the source tree: which folder may include what."""

import re
import unittest

from support.harness import ROOT

SOURCE = ROOT / "src"
# A folder includes only itself and those before it.
GROUPS = {
    "core": "base simd parallel",
    "io": "tables files codecs text json xml xlsx arrow",
    "tiles": "sets graphs batch score",
    "reader": "model lines hunspell table json xml code workbook graph archives split frame choice walk",
    "engine": "lexicon columns fields writers select check sort spill summary draft shards run",
    "game": "model migration moves endgame learning design views records play",
    "darts": "board checkouts skill",
}
FOLDERS = [*(f"{group}/{folder}" for group, folders in GROUPS.items() for folder in folders.split()), "cli", "python"]
STRANGERS = {"game": {"engine"}, "darts": {"engine", "game", "tiles"}}
HOMES = {"zstd": "io/codecs", "archive": "io/codecs", "zlib": "io/codecs", "isa": "io/codecs", "expat": "io/xml",
         "pcre2": "reader/lines", "iconv": "io/text", "utf8proc": "io/text", "jansson": "io/json", "omp": "core/parallel",
         "gmp": "core/base", "xlsxwriter": "io/xlsx",
         "xxhash": "core/base", "immintrin": "core/simd", "arm_neon": "core/simd", "getopt": "cli", "Python": "python"}
# The program and the Python extension use the public headers, the plumbing of core and io, and only these.
CHOICES = "the names that an option takes, for its help and completions"
PRIVATE_HEADERS_OF_FRONT_ENDS = {
    "darts/board/rules.h": CHOICES,
    "engine/check/problems.h": CHOICES,
    "engine/columns/table.h": CHOICES,
    "engine/select/filters.h": CHOICES,
    "engine/writers/dialect.h": CHOICES,
    "game/model/rules.h": CHOICES,
    "reader/model/reading.h": CHOICES,
    "engine/run/table_run.h": "in Python, the tables of the game are reports, which the game cannot make",
    "engine/run/word_run.h": "a Python report runs many times on one copy of its words, which the public call would consume",
    "tiles/graphs/kwg.h": "the extension of a word graph, for the same warning",
}


def folder_of(path):
    group, folder, *_ = path.split("/")
    return f"{group}/{folder}" if group in GROUPS else group


def includes(bracket):
    for path in sorted(SOURCE.rglob("*.[ch]")):
        for name in re.findall(rf"#include {bracket}([\w/.-]+)", path.read_text()):
            yield str(path.relative_to(SOURCE)), name


class Layers(unittest.TestCase):
    def test_every_folder_has_a_place(self):
        self.assertEqual({folder_of(str(path.relative_to(SOURCE))) for path in SOURCE.rglob("*.[ch]")}, {"include", *FOLDERS})

    def test_includes_point_to_earlier_folders(self):
        private = [(path, name) for path, name in includes('"') if not name.startswith("tilesift/")]
        self.assertGreater(len(private), 100)
        for path, name in private:
            self.assertNotEqual(folder_of(path), "include", f"{path} is public")
            self.assertLessEqual(FOLDERS.index(folder_of(name)), FOLDERS.index(folder_of(path)), f"{path} includes {name}")
            self.assertNotIn(name.split("/")[0], STRANGERS.get(path.split("/")[0], ()), f"{path} includes {name}")

    def test_the_front_ends_use_the_public_headers(self):
        used = {name for path, name in includes('"') if folder_of(path) in ("cli", "python")
                and name.split("/")[0] not in ("tilesift", "core", "io", "cli", "python")}
        self.assertEqual(used, set(PRIVATE_HEADERS_OF_FRONT_ENDS))

    def test_each_library_has_one_home(self):
        for path, name in includes("<"):
            for library, home in HOMES.items():
                if name.startswith(library):
                    self.assertEqual(folder_of(path), home, f"{path} includes {name}")
