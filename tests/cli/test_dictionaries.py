"""Hunspell dictionaries as their forms, against libhunspell."""

import itertools
import json
import random
import zipfile
from pathlib import Path

from support.harness import caps_memory, lines, through
from support.hunspell import LETTERS, RandomDictionary, Speller
from support.layouts import LayoutTest

INSTALLED = Path("/usr/share/hunspell")
AFF = """SET UTF-8
NEEDAFFIX !
PFX R Y 1
PFX R 0 re .
SFX S Y 2
SFX S y ies [^aeiou]y
SFX S 0 s [^y]
"""
DIC = "4\nbuy/R\ntry/SR po:verb\n\ta note\ntong/!S\nOslo\n"
FORMS = ["buy", "rebuy", "try", "tries", "retries", "retry", "tongs", "Oslo"]


class DictionaryTest(LayoutTest):
    def forms(self, aff, dic, *options):
        self.save("d.aff", aff)
        return self.output("score", self.save("d.dic", dic), "--to", "words", *options).splitlines()


class AgainstHunspell(DictionaryTest):
    def test_random_dictionaries(self):
        strings = {"".join(letters) for size in range(1, 7) for letters in itertools.product(LETTERS, repeat=size)}
        specials = ["NEEDAFFIX", "CIRCUMFIX", "ONLYINCOMPOUND", "FORBIDDENWORD"]
        for seed in range(250):
            pick = random.Random(seed)
            made = RandomDictionary(pick, pick.sample(specials, pick.randint(0, 4)))
            forms = self.forms(made.aff, made.dic)
            with Speller("d.dic") as accepts:
                self.assertEqual(set(forms), set(filter(accepts, strings.union(forms))), seed)
            if seed % 5 == 0:
                self.assertEqual(self.forms(made.aff, made.dic, "--length", "1-3"), [form for form in forms if len(form) <= 3],
                                 seed)

    def test_real_dictionaries(self):
        for name in ("en_US", "de_DE", "es_ES"):
            forms = self.output("score", INSTALLED / f"{name}.dic", "--to", "words").splitlines()
            known, pick = set(forms), random.Random(1)
            lower = [form for form in pick.sample(forms, 4000) if form.isalpha() and form.islower()]
            near = {form[:-cut or None] + ending for form in lower for cut in (0, 1) for ending in ("", "s", "es", "en", "a")}
            with Speller(INSTALLED / f"{name}.dic") as accepts:
                self.assertEqual([form for form in pick.sample(forms, 20000) if not accepts(form)], [], name)
                # German also has compounds.
                self.assertEqual([word for word in near - known if name != "de_DE" and word and accepts(word)], [], name)


class Reading(DictionaryTest):
    def test_order_lines_and_fields(self):
        self.assertEqual(self.forms(AFF, DIC), FORMS)
        self.assertEqual(self.rows("score", "d.dic", "--columns", "word,line", "--keep", "all")[-3:],
                         [["retry", "3", "try", "SR po:verb"], ["tongs", "5", "tong", "!S"], ["Oslo", "6", "Oslo", ""]])
        self.assertEqual(self.forms(AFF, DIC, "--format", "hunspell-stems"), ["buy", "try", "tong", "Oslo"])
        self.assertEqual(self.forms(AFF, DIC, "--skip", 3, "--skip-last", 1), ["tongs"])
        self.assertIn("also makes compounds",
                      self.messages("score", "d.dic", "--affixes", self.save("c.aff", "COMPOUNDFLAG C\n")))

    def test_ignored_and_converted_letters(self):
        aff = "SET UTF-8\nIGNORE ·\nOCONV 3\nOCONV ĳ ij\nOCONV ĳs ice\nOCONV n_ m\nSFX S Y 1\nSFX S 0 ·s .\n"
        self.assertEqual(self.forms(aff, "3\nb·ĳ/S\nnun\na\\/b\n"), ["bij", "bice", "num", "a/b"])

    def test_however_it_was_saved(self):
        aff, dic = "SFX S Y 1\nSFX S é és é\n", "1\ncafé/S\n"
        for head, encodings in (("SET ISO8859-1\n", ("latin-1", "latin-1")), ("SET ISO8859-1\n", ("latin-1", "utf-8-sig")),
                                ("SET UTF-8\n", ("utf-16", "utf-16")), ("SET UTF-8\n", ("utf-8-sig", "utf-8")),
                                ("", ("utf-8", "utf-8")), ("", ("latin-1", "latin-1"))):
            for end in ("\n", "\r\n", "\r"):
                saved = [part.replace("\n", end).encode(encoding) for part, encoding in zip((head + aff, dic), encodings)]
                self.assertEqual(self.forms(*saved), ["café", "cafés"], (encodings, end))
        self.save("z.AFF.zst", through("zstd", AFF))
        self.assertEqual(self.words(through("gzip", DIC), name="z.dic.gz"), FORMS)

    def test_without_its_affixes(self):
        self.assertEqual(self.offers(DIC, name="alone.dic", saying="--affixes"), [["buy", "try", "tong", "Oslo"]])
        self.assertEqual(self.words("2\nox\nelk\n", name="bare.dic"), ["ox", "elk"])
        self.assertEqual(self.first_column("score", "--affixes", self.save("e.aff", AFF), stdin=DIC), FORMS)
        self.refused("score", "alone.dic", "--affixes", "-", stdin=AFF, saying="cannot come from a pipe")
        self.refused("score", "alone.dic", "--affixes", "e.aff", "--format", "csv", saying="another format")

    def test_affixes_are_only_for_dictionaries(self):
        self.forms(AFF, DIC)
        self.assertEqual(self.first_column("score", "d.dic", self.save("more", "and/or\n"), "--affixes", "d.aff"),
                         [*FORMS, "and/or"])
        self.refused("score", "more", "--affixes", "d.aff", saying="--affixes has no effect")
        for content in ("", "<html>Not found</html>\n"):
            self.refused("score", "d.dic", "--affixes", self.save("other", content), saying="other: this says nothing")

    def test_rare_words_and_odd_numbers(self):
        aff = "FLAG num\nWARN 9\nFORBIDWARN\nSFX 0 Y 1\nSFX 0 0 s .\n"
        self.assertEqual(self.forms(aff, "3 # stems\nelk/0\nox/0,9\nyak/65510\n"), ["elk", "elks"])

    def test_archives(self):
        with zipfile.ZipFile("both.oxt", "w") as archive:
            for name, content in (("README", "read me\n"), ("a/x.dic", DIC), ("a/hyph_x.dic", "UTF-8\na1b\n"),
                                  ("b/x.dic", "1\nox/S\n"),
                                  ("b/x.aff", "SFX S N 1\nSFX S 0 en .\n"), ("a/x.aff", AFF)):
                archive.writestr(name, content)
        self.assertEqual(self.first_column("score", "both.oxt"), [*FORMS, "ox", "oxen"])
        self.assertEqual(self.first_column("score", "both.oxt", "--member", "b/*"), ["ox", "oxen"])
        self.forms(AFF, DIC)
        self.assertEqual(self.shell("tar czf d.tgz d.dic d.aff && tilesift score d.tgz --to words").stdout.split(), FORMS)

    def test_faults_name_their_line(self):
        for aff, cause in (("SFX S Y\n", "1: the line is not complete"), ("SFX S Y x\n", "1: SFX needs the number"),
                           ("SFX S Y 2\nSFX S 0 s .\nSFX T 0 s .\n", "3: this is no rule for the flag 'S'"),
                           ("#\nPFX S Y 99999999999\nPFX S 0 s\n",
                            "3: line 2 announces 99999999999 lines of PFX, but there are 1"),
                           ("AF 2\nAF S\nTRY a\n", "3: line 1 announces"),
                           ("NEEDAFFIX a\nNEEDAFFIX b\n", "2: NEEDAFFIX needs one flag")):
            self.save("d.aff", aff)
            self.refused("score", self.save("d.dic", DIC), saying=f"d.aff:{cause}")

    def test_the_affixes_are_never_overwritten(self):
        self.forms(AFF, DIC)
        for command in ("score d.dic", "score /dev/null --exclude d.dic", "pack --to kwg d.dic"):
            self.assertEqual(self.shell(f"tilesift {command} -o d.aff").returncode, 2, command)
        self.assertEqual(Path("d.aff").read_text(), AFF)


class Size(DictionaryTest):
    @staticmethod
    def endings(count):
        return f"SFX A Y {count}\n" + lines(f"SFX A 0 {'e' * (n % 9)}x{n}/A ." for n in range(count))

    def test_too_many_forms(self):
        self.save("d.aff", self.endings(1500))
        self.save("d.dic", "3000\n" + "ox/A\n" * 3000)
        self.refused("stats", "d.dic", saying="has some 7 billion forms")
        self.assertEqual(self.forms(self.endings(1500), "3000\n" + "ox/A\n" * 3000, "--length", "2-5", "--unique", "--keep",
                                    "stem"), ["ox"])

    def test_one_stem_that_never_ends(self):
        self.save("d.aff", "SFX A Y 9000\n" + "SFX A 0 0/A .\n" * 9000)
        self.refused("stats", self.save("d.dic", "2\nelk\nox/A\n"),
                     saying="d.dic:3: this stem takes affixes in over 60 million ways")

    def test_affixes_that_only_repeat_each_other(self):
        self.save("d.aff", "FORBIDDENWORD !\nSFX A Y 2500\n" + "SFX A 0 0/A .\n" * 2500)
        self.refused("stats", self.save("d.dic", "900\n" + "ox/A!\n" * 900), saying="ways that give no new form")

    def test_repeats_far_apart_are_dropped(self):
        endings = ["e" * (n * n % 701 % 40) + "abcdefghijk"[n * n % 701 % 11] for n in range(1500)]
        aff = "SFX A Y 1500\n" + lines(f"SFX A 0 {ending} ." for ending in endings)
        self.assertEqual(self.forms(aff, "2\nox/A\nelk/A\n"),
                         [stem + ending for stem in ("ox", "elk") for ending in dict.fromkeys(["", *endings])])

    def test_one_giant_says_nothing_of_the_others(self):
        for above in (0, 618):
            self.save("d.dic", "1000\n" + "elk\n" * above + "ox/A\n" + "elk\n" * (999 - above))
            counted = self.output("stats", "--json", "d.dic", "--affixes", self.save("d.aff", self.endings(1100)))
            self.assertEqual(json.loads(counted)["entries"], 1000 + 1100 + 1100 ** 2)

    @caps_memory
    def test_memory_does_not_follow_the_forms(self):
        self.save("d.aff", self.endings(100))
        self.save("d.dic", "1000\n" + "ox/A\n" * 1000)
        self.assertEqual(json.loads(self.shell("env time -f %M -o peak tilesift stats --json -T 2 d.dic").stdout)["entries"],
                         10_101_000)
        self.assertLess(int(Path("peak").read_text()), 30 * 1024)

    def test_length_counts_tiles_and_spares_the_lexicon(self):
        aff = "SET UTF-8\nSFX S Y 2\nSFX S 0 s .\nSFX S rro l .\n"
        self.assertEqual(self.forms(aff, "1\nchurro/S\n", "--tiles", "spanish", "--length", "2-4"), ["churro", "chul"])
        for more in ((), ("--keep", "stem")):
            self.assertEqual(self.first_column("score", "d.dic", "--length", 6, "--columns", "back_hooks", *more), ["S"])


class AsALexicon(DictionaryTest):
    def setUp(self):
        super().setUp()
        self.forms(AFF, DIC)

    def test_lists_and_graphs(self):
        for option, wanted in (("--lexicon", ["tries"]), ("--exclude", ["oslo", "tong"])):
            self.assertEqual(self.first_column("score", option, "d.dic", "--lowercase-only", stdin="tries\noslo\ntong\n"), wanted)
        self.assertIn("leaves nothing",
                      self.messages("score", "d.dic", "--exclude", self.save("caps", "TRY\n"), "--lowercase-only"))
        self.output("pack", "d.dic", "--lowercase-only", "--to", "kwg", "-o", "d.kwg")
        self.assertEqual(self.first_column("score", "d.kwg"), sorted(form.upper() for form in FORMS[:-1]))

    def test_a_game_keeps_its_affixes_and_its_case(self):
        self.save("stems", DIC)
        self.output("game", "new", "g.json", "--lexicon", "stems", "--list-affixes", "d.aff", "--lowercase-only", "--players",
                    "A,B")
        self.assertTrue(json.loads(Path("g.json").read_text())["lowercase_only"])
        self.assertEqual(self.shell("mkdir other && cd other && tilesift game moves ../g.json").returncode, 0)
        self.save("d.aff", AFF.replace("ies", "ys"))
        self.refused("game", "moves", "g.json", saying="the lexicon has changed")

    def test_a_game_with_a_linked_dictionary(self):
        done = self.shell("mv d.dic blob && ln -s blob d.dic && tilesift game new g.json --players A,B --lexicon d.dic"
                          " && tilesift game moves g.json")
        self.assertEqual(done.returncode, 0, done.stderr)

    def test_shards(self):
        english = INSTALLED / "en_US.dic"
        options = ("score", english, "--columns", "word,line", "--keep", "stem", "--length", "2-9")
        self.assertSameBytes("".join(self.output(*options, "--shard", f"{k}/3") for k in (1, 2, 3)),
                             self.output(*options, "-T", 5))
        self.output("score", "d.dic", "--shard", "1/2", "--summary", "1.json")
        self.save("d.aff", AFF.replace("ies", "ees"))
        self.output("score", "d.dic", "--shard", "2/2", "--summary", "2.json")
        self.refused("merge", "1.json", "2.json", saying="inputs")


class Words(LayoutTest):
    def test_the_entries_alone(self):
        content = 'word,n\n"a,b",1\n=ox,3\n"say ""hi""",2\n'
        self.assertEqual(self.output("score", "--to", "words", "--keep", "n", "--sort", "n", stdin=content),
                         '=ox\nsay "hi"\na,b\n')
        self.refused("score", "--to", "words", "--columns", "score", saying="entries alone")
        self.refused("score", "--to", "words", "--excel", saying="--excel is for CSV")
