"""tiles --draft."""

import math
import random
import signal
import subprocess
import unicodedata
from collections import Counter
from pathlib import Path

from support.harness import FIXTURES, PROGRAM, ProgramTest, lines, random_words


def naive_draft(weighted_words, size, blanks):
    """For words of a to z, é, ñ and ø, with apostrophes."""
    occurrences, use = Counter(), Counter()
    for word, weight in weighted_words:
        letters = word.upper().replace("'", "")
        length = 15 if "'" in word else min(max(len(letters), 7), 15)
        for letter in letters:
            occurrences[letter] += weight
            use[letter] += weight * 2 ** (15 - length)
    tiles = sorted((letter for letter, count in occurrences.items() if count * 5000 >= occurrences.total()),
                   key=lambda letter: unicodedata.normalize("NFD", letter))
    for letter in set(use) - set(tiles):
        base, rare = unicodedata.normalize("NFD", letter)[0], use.pop(letter)
        if base in tiles:
            use[base] += rare
    counts = dict.fromkeys(tiles, 1)
    while sum(counts.values()) < size - blanks:
        counts[max(tiles, key=lambda tile: use[tile] / (2 * counts[tile] + 1))] += 1
    points = {tile: min(max(round(2.5 * math.log2(max(use.values()) / use[tile])) - 2, 1), 10) for tile in tiles}
    return [*([tile, str(counts[tile]), str(points[tile])] for tile in tiles), ["?", str(blanks), "0"]]


class Figures(ProgramTest):
    def test_random_lists_match_a_naive_count(self):
        for seed in range(24):
            pick = random.Random(seed)
            letters = pick.sample("abcdefghijklmnopqrstuvwxyzéñø'", pick.randint(2, 30))
            shares = [pick.random() ** 5 for _ in letters]
            words = ["e" + "".join(pick.choices(letters, shares, k=pick.randint(1, 18)))
                     for _ in range(pick.choice([5, 300, 20000]))]
            weights = [pick.choice([1, 1, 7, 5000]) if seed % 2 else 1 for _ in words]
            form, size, blanks = pick.choice(["NFC", "NFD"]), pick.randint(40, 300), pick.randint(0, 5)
            rows = (f"{unicodedata.normalize(form, word)},{weight}" for word, weight in zip(words, weights))
            self.save("list.csv", "word,n\n" + lines(rows))
            with self.subTest(seed=seed):
                self.assertEqual(self.rows("tiles", "--draft", "list.csv", "--size", size, "--blanks", blanks, "-T", 1 + seed % 3,
                                           *["--weight", "n"] * (seed % 2)), naive_draft(zip(words, weights), size, blanks))

    def test_long_tiles_keep_their_order_and_an_unused_one_is_dearest(self):
        done = self.run_program("tiles", "--draft", "-", "--alphabet", "h ch A LL", "--size", 9, "--blanks", 0,
                                stdin="chacha\nah\naáh\ncab\n")
        self.assertEqual(done.stdout, b"tile,count,points\nH,2,1\nCH,2,1\nA,4,1\nLL,1,10\n?,0,0\n")
        self.assertIn(b"left out 1 entry that --alphabet cannot spell", done.stderr)

    def test_lowercase_only_and_a_weight_of_0_leave_entries_out(self):
        self.assertEqual(self.first_column("tiles", "--draft", "-", "--lowercase-only", stdin="ab\nÉz\n"), list("AB?"))
        self.assertEqual(self.first_column("tiles", "--draft", "-", "--weight", "n", stdin="word,n\nab,2\nzz,0\n"), list("AB?"))


class Letters(ProgramTest):
    def check(self, words, tiles, *options):
        self.run_program("tiles", "--draft", self.save("list", lines(words.split())), "-o", "set.csv", *options)
        self.assertEqual(self.first_column("tiles", "set.csv"), [*tiles, "?"])
        self.assertEqual(self.first_column("score", "list", "--tiles", "set.csv", "--only", "rejected"), [])

    def test_scripts_with_no_case(self):
        for words in ("שלום ילד", "كتاب قلم", "น้ำ ที่นี่ กิน", "हिन्दी किताब", "한국 사람"):
            with self.subTest(words):
                self.check(words, sorted(set(words) - {" "}))
        self.check("დედა მამა", "ადემ".upper())
        self.check(unicodedata.normalize("NFD", "한국"), "국한")

    def test_optional_vowels_and_stress_marks_are_no_tiles(self):
        self.check("שָׁלוֹם", "ולםש")
        self.check("كَتَبَ", "بتك")
        self.check("вода\u0301", "АВДО")

    def test_a_hebrew_final_form_with_no_tile_is_its_letter(self):
        self.check("מלך מן ארץ כף צום נפל", "אוכלמנפצר", "--alphabet", " ".join("אוכלמנפצר"))
        self.assertEqual(self.first_column("score", "list", "--tiles", "set.csv", "--columns", "tiles")[:3], ["מלכ", "מנ", "ארצ"])
        self.check("צר אם " * 2000 + "ארץ", "אםצר")

    def test_case_and_accents(self):
        self.check("straße ﬁt ær", "AEFIRSTÆ")
        self.check("σας άσος ΐα", "ΑΆΙΟΣ")
        self.check("fe\u0301e ÈZ", "EÈÉFZ")

    def test_dotted_and_dotless_i(self):
        for words, options, spelled in (("kır kir", [], "KIR KİR"), ("KIR KİR", [], "KIR KİR"), ("kir İr kik", [], "KIR İR KIK"),
                                        ("kır kir", ["--alphabet", "ı i k r"], "KIR KİR")):
            with self.subTest(words):
                self.check(words, "IİKR", *options)
                self.assertEqual(self.first_column("score", "list", "--tiles", "set.csv", "--columns", "tiles"), spelled.split())

    def test_only_letters_have_tiles(self):
        self.assertEqual(self.first_column("tiles", "--draft", "-", "--format", "lines", stdin="a'b\nb-c\na2\nc d\naʼb’\n"),
                         list("ABCD?"))

    def test_a_letter_needs_one_in_5000(self):
        common = "abab\n" * 1249
        self.assertEqual(self.first_column("tiles", "--draft", "-", stdin=common + "abéж\n"), list("ABÉЖ?"))
        done = self.run_program("tiles", "--draft", "-", stdin=common + "abaáж\n")
        self.assertEqual(done.stdout, b"tile,count,points\nA,49,1\nB,49,1\n?,2,0\n")
        self.assertIn("left to folding with no tile: Á Ж\n", done.stderr.decode())

    def test_a_word_graph_needs_its_alphabet(self):
        graph, tiles = FIXTURES / "word-graphs/catalan.kwg", " ".join(self.first_column("tiles", "catalan")[:-1])
        self.refused("tiles", "--draft", graph, saying="--alphabet")
        self.assertEqual(self.output("tiles", "--draft", graph, "--alphabet", tiles),
                         self.output("tiles", "--draft", "-", "--alphabet", tiles,
                                     stdin=self.output("score", graph, "--tiles", "catalan", "--to", "words")))


class Refusals(ProgramTest):
    def test_options_need_draft(self):
        for option in ("--size 100", "--blanks 2", "--alphabet A", "--weight n", "--lowercase-only", "--field 1", "--skip 0"):
            self.refused("tiles", "english", *option.split(), saying=f"{option.split()[0]} needs --draft")
        self.refused("tiles", "--draft", saying="needs a word list")

    def test_bad_rules(self):
        for option, value, saying in (("--size", 4, "give --size 5 or more"), ("--size", 2, "--size 2 leaves no room"),
                                      ("--size", 2 ** 31 - 1, "give --size 3002 or less"), ("--blanks", 1001, "0 to 1000"),
                                      ("--alphabet", "A a", "--alphabet: 'A' already"), ("--alphabet", " ", "is empty"),
                                      ("--alphabet", "A ?", "--blanks"), ("--alphabet", "A,B", "only spaces"),
                                      ("--alphabet", "A" * 48, "47 bytes"), ("--alphabet", "Z", "check --alphabet"),
                                      ("--decimal-mark", ",", "needs --weight")):
            self.refused("tiles", "--draft", "-", option, value, "-o", "set.csv", stdin="abc\n", saying=saying)
        self.assertEqual(list(Path().iterdir()), [])

    def test_bad_lists(self):
        self.refused("tiles", "--draft", "-", stdin="", saying="no letters")
        self.refused("tiles", "--draft", "-", "--size", 900, stdin=lines(chr(0xAC00 + i) * 2 for i in range(251)),
                     saying="at most 250 tiles")
        for weight, saying in (("x", ":3: the weight 'x'"), ("", ":3: the weight is empty"), (2 ** 62, "too high")):
            message = self.messages("tiles", "--draft", "-", "--weight", "n", stdin=f"word,n\nab,1\nba,{weight}\n", status=2)
            self.assertIn(saying, message)
            self.assertNotIn("--where", message)

    def test_the_output_is_never_the_input(self):
        self.run_program("tiles", "--draft", self.save("list", "abc\n"), "-o", "./list", status=2)
        self.assertEqual(Path("list").read_text(), "abc\n")

    def test_an_interrupt_leaves_no_file(self):
        with subprocess.Popen([PROGRAM, "tiles", "--draft", "-", "-o", "set.csv"], stdin=subprocess.PIPE) as run:
            run.stdin.write(lines(random_words(1000) * 300).encode())
            run.stdin.flush()
            run.send_signal(signal.SIGTERM)
            self.assertEqual(run.wait(30), -signal.SIGTERM)
        self.assertEqual(list(Path().iterdir()), [])
