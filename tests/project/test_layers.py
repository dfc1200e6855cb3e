"""The shape of the source tree: which folder may include what."""

import re
import unittest

from support.harness import ROOT

SOURCE = ROOT / "src"
LAYERS = """base simd parallel tables files codecs encodings json tiles graphs archives sniff converters
            arrow batch lists score lexicon columns writers select check sort summary shards run darts skill
            game moves views records play cli python""".split()
APART = {"run": "lists", "darts": "darts", "skill": "darts",
         **dict.fromkeys(("game", "moves", "views", "records", "play"), "game")}
HOMES = {"zstd": "codecs", "archive": "codecs", "expat": "archives", "zlib": "codecs", "iconv": "encodings", "jansson": "json",
         "utf8proc": "tiles",
         "omp": "parallel", "gmp": "base", "immintrin": "simd", "arm_neon": "simd", "getopt": "cli",
         "isa": "codecs", "xxhash": "base", "Python": "python"}


def includes():
    for path in sorted(SOURCE.rglob("*.[ch]")):
        for bracket, name in re.findall(r'#include ([<"])([\w/.]+)', path.read_text()):
            yield path.relative_to(SOURCE), bracket == "<", name


class Layers(unittest.TestCase):
    def test_includes_point_to_earlier_layers(self):
        own = [(path, name.split("/")[0]) for path, system, name in includes() if not system]
        self.assertGreater(len(own), 100)
        for path, used in own:
            folder = path.parts[0]
            if used not in ("tilesift", folder):
                self.assertNotEqual(folder, "include", f"{path} is public")
                self.assertLess(LAYERS.index(used), LAYERS.index(folder), f"{path} includes {used}")
                self.assertFalse({used, folder} <= set(APART) and APART[used] != APART[folder], f"{path} includes {used}")

    def test_each_library_has_one_home(self):
        for path, system, name in includes():
            for library, home in HOMES.items():
                if system and name.startswith(library):
                    self.assertEqual(path.parts[0], home, f"{path} includes {name}")
