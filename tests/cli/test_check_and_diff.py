"""`check` and `diff`, against plain Python on lists of many blocks."""

import random
import re
import zipfile

from support.harness import ProgramTest, lines

SPANISH = "A B C CH D E F G H I J L LL M N Ñ O P Q R RR S T U V X Y Z".split()


def random_entries(count, seed):
    pick = random.Random(seed)
    pieces = "a a c h l r e n ñ o A C H Ñ".split() * 9 + ["k", "'", "w"]
    stock = ["".join(pick.choices(pieces, k=pick.choice((1, 2, 3, 4, 5, 8, 16, 19)))) for _ in range(count // 2)]
    return [pick.choice((str, str.upper))(pick.choice(stock)) for _ in range(count)]


def spell(entry):
    """Places in the set, or None."""
    tiles = re.findall("CH|LL|RR|.", entry.upper())
    return tuple(map(SPANISH.index, tiles)) if set(tiles) <= set(SPANISH) else None


def problems(files):
    first, before = {}, None
    for name, entries in files.items():
        for line, entry in enumerate(entries, 1):
            tiles, found = spell(entry), []
            if tiles is None:
                found.append(("bad_char", f"U+{ord(re.search('(?i)[kw' + chr(39) + ']', entry)[0]):04X}"))
            elif not 2 <= len(tiles) <= 15:
                found.append(("too_short" if len(tiles) < 2 else "too_long", len(tiles)))
            place = first.setdefault(tiles or entry.upper(), (name, line))
            if place != (name, line):
                found.append(("duplicate", place[1] if place[0] == name else f"{place[0]}:{place[1]}"))
            if tiles and before and tiles < spell(before):
                found.append(("unsorted", before))
            before = entry if tiles else before
            yield from ([name, str(line), entry, problem, str(detail)] for problem, detail in found)


class Check(ProgramTest):
    def test_against_plain_python(self):
        files = {"a.txt": random_entries(50000, 1), "empty.txt": [], "b,c.txt": ["k"] * 70000 + random_entries(20000, 2)}
        for name, entries in files.items():
            self.save(name, lines(entries))
        wanted = list(problems(files))
        options = ("check", *files, "--tiles", "spanish", "--format", "lines")
        for threads, kernel in zip((1, 3, 2), self.kernels() * 3):
            self.assertTrue(self.rows(*options, "--sorted", "-T", threads, "--kernel", kernel, status=1) == wanted, kernel)
        self.assertTrue(self.rows(*options, "--ignore", "duplicate,too_long", status=1) ==
                        [row for row in wanted if row[3] in ("bad_char", "too_short")])

    def test_a_sound_list_gives_the_header_and_0(self):
        self.assertEqual(self.output("check", "--sorted", stdin="# note\nat\n\nox\npizzazz\n"), "file,line,word,problem,detail\n")

    def test_the_first_character_at_which_spelling_fails(self):
        for entry, tiles, character in (("c\u0430t's", "english", "0430"), ("a😀", "english", "1F600"),
                                        ("cafe\u0301!", "english", "0021"), ("iraq!", "catalan", "0071"),
                                        ("quey", "catalan", "0079"), ("ice cream", "english", "0020")):
            self.assertEqual(self.rows("check", "--tiles", tiles, "--format", "lines", stdin=entry, status=1)[0][3:],
                             ["bad_char", f"U+{character}"])
        self.assertEqual(self.rows("check", "--no-fold", stdin="cafe\u0301", status=1)[0][4], "U+00E9")

    def test_members_are_files_and_text_stays_text(self):
        with zipfile.ZipFile("l.zip", "w") as archive:
            archive.writestr("a.txt", "ox\n=1+1\n")
            archive.writestr("b.csv", 'word,note\nat,"two\nlines"\nOX,\n')
        self.assertEqual(self.rows("check", "l.zip", status=1), [["l.zip:a.txt", "2", "'=1+1", "bad_char", "U+003D"],
                                                                 ["l.zip:b.csv", "4", "OX", "duplicate", "l.zip:a.txt:1"]])

    def test_shards_can_check_all_but_duplicates_and_order(self):
        options = ("check", self.save("a.txt", lines(random_entries(50000, 3))), "--tiles", "spanish", "--ignore", "duplicate")
        self.assertSameBytes("".join(self.output(*options, "--shard", f"{k}/3", status=1) for k in (1, 2, 3)),
                             self.output(*options, status=1))
        self.refused("check", "a.txt", "--shard", "1/2", saying="--ignore duplicate")
        self.refused("check", "a.txt", "--ignore", "duplicates", saying="did you mean 'duplicate'")


class Diff(ProgramTest):
    def test_against_plain_python(self):
        old = random_entries(60000, 4)
        new = random_entries(10000, 5) + [entry.swapcase() for entry in old[10000:]]
        firsts = [{spell(entry) or entry.upper(): entry for entry in reversed(entries)} for entries in (old, new)]
        wanted = sorted(([change, entry] for change, own, other in (("removed", *firsts), ("added", *firsts[::-1]))
                         for key, entry in own.items() if key not in other), key=lambda row: (spell(row[1]) or (99,), row[1]))
        options = ("--tiles", "spanish", "--format", "lines", "--columns", "word")
        self.save("old.txt", lines(old))
        self.assertTrue(self.rows("diff", "old.txt", self.save("new.txt", lines(new)), *options, "-T", 3, status=1) == wanted)
        self.assertTrue(self.rows("diff", "old.txt", "-", *options, "--has", "CH", "-T", 1, stdin=lines(new), status=1) ==
                        [row for row in wanted if SPANISH.index("CH") in (spell(row[1]) or ())])

    def test_lists_with_the_same_spellings_give_0(self):
        self.assertEqual(self.output("diff", self.save("a.txt", "café\nox\nox\n"), self.save("b.txt", "OX\nCAFE\n")),
                         "change,word,score,blanks,status\n")
        self.assertEqual(self.rows("diff", self.save("empty.txt", ""), "b.txt", status=1),
                         [["added", "CAFE", "9", "0", "ok"], ["added", "OX", "9", "0", "ok"]])

    def test_columns_fields_and_the_lexicon(self):
        self.save("old.csv", "word,pos\nox,noun\noxo,name\n")
        self.save("new.csv", "pos,word\nnoun,ox\nadjective,oxy\nnoun,ax\n")
        self.assertEqual(self.output("diff", "old.csv", "new.csv", "--keep", "pos", "--where", "pos~a", "--columns",
                                     "word,change,rank", "--against", "new.csv", status=1),
                         "word,change,rank,pos\noxo,removed,,name\noxy,added,1,adjective\n")

    def test_lowercase_only_narrows_both_lists_first(self):
        self.assertEqual(self.rows("diff", self.save("a.txt", "Zen\nox\n"), self.save("b.txt", "zen\nox\nParis\n"),
                                   "--lowercase-only", "--columns", "word", status=1), [["added", "zen"]])

    def test_a_list_in_capitals_is_not_narrowed_to_nothing_in_silence(self):
        self.refused("diff", self.save("a.txt", "OX\n"), self.save("b.txt", "ox\n"), "--lowercase-only", status=1,
                     saying="a.txt: --lowercase-only leaves nothing")

    def test_each_list_has_its_own_first_anagram_and_the_new_one_names_the_fields(self):
        self.assertEqual(self.output("diff", self.save("a.txt", "stone\ntones\n"), self.save("b.csv", "word,pos\nnotes,noun\n"),
                                     "--unique-by", "alphagram", "--keep", "all", "--columns", "word", status=1),
                         "change,word,pos\nadded,notes,noun\nremoved,stone,\n")

    def test_one_pipe_cannot_be_both(self):
        self.refused("diff", "-", "-", saying="can be read only once")
