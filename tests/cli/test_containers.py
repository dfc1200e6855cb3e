"""xz, bzip2, lz4, zip, tar and workbooks; and packed lists that have lost something."""

import gzip
import io
import json
import random
import struct
import tarfile
import zipfile
from pathlib import Path
from xml.sax.saxutils import escape

from support.harness import ProgramTest, caps_memory, lines, random_words, through

WORDS = random_words(40000)


def zipped(members, method=zipfile.ZIP_DEFLATED):
    archive = io.BytesIO()
    with zipfile.ZipFile(archive, "w", method) as writer:
        for name, content in members.items():
            writer.writestr(name, content)
    return archive.getvalue()


def tarred(members):
    archive = io.BytesIO()
    with tarfile.open(fileobj=archive, mode="w") as writer:
        for name, content in members.items():
            content = content.encode() if isinstance(content, str) else content
            entry = tarfile.TarInfo(name)
            entry.size = len(content)
            writer.addfile(entry, io.BytesIO(content))
    return archive.getvalue()


def workbook(sheets, strings=()):
    """`sheets` has each one's rows as XML. The shared strings come last, as Excel writes them."""
    numbered = list(enumerate(sheets, 1))
    return zipped({
        "[Content_Types].xml": "<Types/>",
        "xl/workbook.xml": '<workbook xmlns:r="r"><sheets>'
        + "".join(f'<sheet name="{name}" r:id="s{n}"/>' for n, name in numbered) + "</sheets></workbook>",
        "xl/_rels/workbook.xml.rels": "<Relationships>"
        + "".join(f'<Relationship Id="s{n}" Target="/xl/{9 - n}.xml"/>' for n, _ in numbered)
        + '<Relationship Id="t" Type="x/sharedStrings" Target="text.xml"/></Relationships>',
        **{f"xl/{9 - n}.xml": f"<worksheet><sheetData>{sheets[name]}</sheetData></worksheet>" for n, name in numbered},
        "xl/text.xml": "<sst>" + "".join(f"<si>{item}</si>" for item in strings) + "</sst>",
    })


def inline_rows(rows):
    return "".join("<row>" + "".join(f'<c t="inlineStr"><is><t>{escape(cell)}</t></is></c>' for cell in row) + "</row>"
                   for row in rows)


class ContainerTest(ProgramTest):
    def assertReads(self, content, wanted, *options):
        self.assertEqual(self.first_column("score", "--no-guard", *options, self.save("input", content)), wanted)
        self.assertEqual(self.first_column("score", "--no-guard", *options, stdin=content), wanted)

    def assertDamaged(self, content, saying):
        self.refused("score", self.save("input", content), saying=saying)
        self.refused("score", stdin=content, saying=saying)


class Streams(ContainerTest):
    def test_whole_joined_and_empty(self):
        for tool in ("xz", "bzip2", "lz4"):
            self.assertReads(through(tool, lines(WORDS)) + through(tool, "ox\n"), [*WORDS, "ox"])
            self.assertReads(through(tool, ""), [])

    def test_cut_or_damaged(self):
        for tool in ("xz", "bzip2", "lz4"):
            whole = through(tool, lines(WORDS))
            for broken in (whole[:12], whole[: len(whole) // 2], whole[:-4], whole + b"\1" + whole[1:], whole[:5000] + bytes(20)
                           + whole[5020:]):
                self.assertDamaged(broken, f"the {tool} stream is cut short or damaged")

    def test_skippable_frames_of_lz4(self):
        def skippable(size):
            return b"\x5a\x2a\x4d\x18" + size.to_bytes(4, "little") + bytes(size)

        for tool in ("lz4", "lz4 -l"):
            self.assertReads(skippable(3) + through(tool, "ox\n"), ["ox"])
        frame = through("lz4", lines(WORDS))
        for size in (0, 5, 300_000):
            self.assertReads(skippable(size) * 2 + frame + skippable(size) + frame + skippable(size), WORDS * 2)
        self.assertDamaged(skippable(5) + frame[:-4], "the lz4 stream is cut short")
        self.assertDamaged(frame + skippable(5)[:-1], "the lz4 stream is cut short")
        self.assertDamaged(through("zstd", "ox\n") + frame, "the zstd stream")

    def test_text_that_starts_like_bzip2(self):
        self.assertReads(b"BZh9\nox\n", ["BZh9", "ox"])

    def test_the_name_before_the_compression_counts(self):
        self.assertEqual(self.first_column("score", self.save("a.csv.xz", through("xz", "word\nox\n"))), ["ox"])


class Archives(ContainerTest):
    MEMBERS = {"a.txt": "jazz", "__MACOSX/a.txt": "\0\5", "b/.hidden": "no\n", "b/é.csv": "n,word\n1,quiz\n", "empty": "",
               "c.txt.gz": gzip.compress(b"ox\n"), "d.txt.xz": through("xz", "za\n")}

    def test_members_are_separate_lists(self):
        for content in (zipped(self.MEMBERS), tarred(self.MEMBERS), through("zstd", tarred(self.MEMBERS)),
                        through("xz", tarred(self.MEMBERS))):
            self.assertReads(content, ["jazz", "quiz", "ox", "za"])
            self.assertEqual(self.rows("score", "input", "--columns", "file,line")[:2],
                             [["input:a.txt", "1"], ["input:b/é.csv", "2"]])
            self.assertReads(content, ["quiz"], "--member", "?.csv")
            self.refused("score", "input", "--member", "*.tsv", saying="input: no member matches '*.tsv'")

    def test_files_after_a_large_zip(self):
        self.save("a.zip", zipped({"a": lines(WORDS * 3)}, zipfile.ZIP_STORED))
        for threads in (1, 4):
            self.assertEqual(self.first_column("score", "--no-guard", "-T", threads, "a.zip", self.save("b", "ox\n"), "a.zip"),
                             [*WORDS * 3, "ox", *WORDS * 3])

    def test_a_link_is_no_list(self):
        link = zipfile.ZipInfo("link")
        link.external_attr = 0o120777 << 16
        content = zipped({"words": "ox\n", link: "words"})
        self.assertReads(content, ["ox"])
        self.assertReads(gzip.compress(content), ["ox"])

    def test_backslashes_part_folders_in_a_zip(self):
        content = zipped({"en\\": "", "en\\a.txt": "ox\n", "en\\.hidden": "no\n", "fr/é\\b.txt": "za\n",
                          "__MACOSX\\fr/b.txt": "no\n"})
        self.assertReads(content, ["ox", "za"])
        self.assertReads(content, ["za"], "--member", "b.txt")
        self.assertEqual(self.first_column("score", "input", "--columns", "file"), ["input:en/a.txt", "input:fr/é/b.txt"])

    def test_nested_archives_are_refused(self):
        for inner in (zipped({"a": "ox\n"}), gzip.compress(tarred({"a": "ox\n"}))):
            self.assertDamaged(zipped({"inner": inner}), ":inner: this is a")

    def test_cut_between_members(self):
        members = {"a": "jazz\n", "b": "quiz\n"}
        self.assertDamaged(tarred(members)[:1024], "the tar archive is cut short")
        whole = zipped(members)
        self.assertDamaged(whole[: whole.index(b"PK\3\4", 4)], "the zip archive is cut short")

    def test_checksums(self):
        self.assertDamaged(zipped({"a": "jazz\n"}, zipfile.ZIP_STORED).replace(b"jazz", b"jizz"), "damaged")
        self.assertDamaged(gzip.compress(tarred({"a": lines(WORDS)}))[:-8] + bytes(8), "damaged")

    def test_a_method_that_libarchive_lacks_is_named(self):
        content = bytearray(zipped({"a": "jazz\n"}))
        content[8] = content[content.index(b"PK\1\2") + 10] = 6
        self.assertDamaged(bytes(content), "lacks this zip's compression method (6: implod")

    def test_a_zip_is_checked_against_its_directory(self):
        whole = zipped({"a": "jazz\n", "b": "quiz\n"})
        self.assertDamaged(whole + zipped({"c": "ox\n"}), "as when two are joined")
        second = whole.index(b"PK\3\4", 4)
        self.assertDamaged(whole[:second] + b"Q" + whole[second + 1:], "damaged")
        self.assertReads(whole + bytes(5000), ["jazz", "quiz"])

    def test_joined_tar_archives(self):
        self.assertReads(tarred({"a": "jazz\n"}) + tarred({"b": "ox\n"}), ["jazz", "ox"])

    def test_shards_join_and_merge(self):
        pick = random.Random(1)
        kinds = [lambda words: lines(words), lambda words: lines(["word,n", *(f"{word},1" for word in words)]), json.dumps]
        members = {f"{n}.txt": pick.choice(kinds)(WORDS[: pick.choice((0, 1, 30, 300))]) for n in range(12)}
        for content in (zipped(members), tarred(members), workbook({"A": inline_rows([word] for word in WORDS[:99])})):
            options = ("score", self.save("input", content), "--columns", "file,line,word")
            parts = [self.output(*options, "--shard", f"{k}/7", "--summary", f"{k}.json") for k in range(1, 8)]
            self.assertEqual("".join(parts), self.output(*options))
            self.assertEqual(self.output("merge", "--json", *(f"{k}.json" for k in range(1, 8))),
                             self.output("stats", "--json", "input"))

    @caps_memory
    def test_a_vast_member_takes_flat_memory(self):
        self.save("a.zip", zipped({"a": "jazz\n" * 20_000_000}))
        self.save("a.xlsx", workbook({"A": inline_rows([["jazz"]]) * 1_000_000}))
        for name in ("a.zip", "a.xlsx"):
            self.assertEqual(self.shell(f"env time -f %M -o peak tilesift stats -T 2 {name}").returncode, 0)
            self.assertLess(int(Path("peak").read_text()), 32 * 1024, name)


class Workbooks(ContainerTest):
    STRINGS = ["<t>Word</t>", "<t>note</t>", "<r><t>ja</t></r><r><t>zz</t></r><rPh><t>no</t></rPh>",
               '<t>a, "b"_x000D_\nc &amp; d</t>']
    ROWS = ('<row r="1"><c r="B1" t="s"><v>0</v></c><c r="D1" t="s"><v>1</v></c></row>'
            '<row r="4"><c r="B4" t="b"><v>1</v></c><c r="C4" s="1"/><c r="D4"><f>1+1</f><v>2</v></c></row>'
            '<row r="5"><c r="B5" t="s"><v>2</v></c><c r="D5" t="s"><v>3</v></c></row>')

    def test_cells(self):
        book = workbook({"First": self.ROWS}, self.STRINGS)
        self.assertReads(book, ["TRUE", "jazz"])
        self.assertEqual(self.rows("score", "input", "--columns", "line,word", "--keep", "note"),
                         [["4", "TRUE", "2"], ["5", "jazz", 'a, "b"\r\nc & d']])

    def test_only_a_lone_cell_can_be_a_comment(self):
        book = workbook({"A": inline_rows([["# a remark"], ["id", "word", "note"], ["#1", "ox", "a,b,c\nd,e,f\ng,h,i"],
                                           ["#2", "za"]])})
        self.assertReads(book, ["ox", "za"])
        self.assertNotIn("warning", self.messages("score", "input"))

    def test_sheets(self):
        book = workbook({"First": inline_rows([["word"], ["ox"]]), "Élan": inline_rows([["za"]]), "2024": inline_rows([["qi"]])})
        self.assertReads(book, ["ox"])
        self.assertIn("sheet 1 of 3 ('First')", self.messages("score", "input"))
        for sheet, word in (("2", "za"), ("élan", "za"), ("2024", "qi")):
            self.assertReads(book, [word], "--sheet", sheet)
        self.refused("score", "input", "--sheet", "4", saying="one of: First, Élan, 2024")

    def test_faults(self):
        self.assertDamaged(workbook({"A": self.ROWS}), "refers to a row, cell or string")
        self.assertDamaged(workbook({"A": "<row>"}), "XML is damaged")
        self.assertDamaged(workbook({"A": "<a>" * 100}), "unlike any")
        self.assertDamaged(workbook({"A": inline_rows([["a" * 70000]])}), "more than 64 KiB")
        self.assertDamaged(zipped({"[Content_Types].xml": "", "word/document.xml": ""}), "docx")


def skippable(magic, content):
    return struct.pack("<II", magic, len(content)) + content


def seek_table(entries, flags=0):
    rows = b"".join(struct.pack(f"<{len(entry)}I", *entry) for entry in entries)
    return skippable(0x184D2A5E, rows + struct.pack("<IBI", len(entries), flags, 0x8F92EAB1))


class Packs(ContainerTest):
    PIECES = [lines(WORDS[start:start + 100]) for start in (0, 100, 200)]

    def test_a_new_pack_that_lost_its_end_or_a_frame(self):
        self.run_program("pack", self.save("list", lines(WORDS * 8)), "-o", "p.zst")
        whole = Path("p.zst").read_bytes()
        count = struct.unpack("<I", whole[-9:-5])[0]
        sizes = [struct.unpack_from("<I", whole, len(whole) - 9 - 8 * (count - i))[0] for i in range(count)]
        self.assertEqual(through("zstd -d", whole).decode(), lines(WORDS * 8))
        for kept in range(1, count + 1):
            self.assertDamaged(whole[: sum(sizes[:kept])], "seek table is missing")
            self.assertDamaged(whole[: sum(sizes[: kept - 1])] + whole[sum(sizes[:kept]):], "a frame is missing")
        self.assertDamaged(whole[: sum(sizes[:2])] + whole, "seek table is missing")
        self.assertReads(whole + through("zstd", "ox\n") + whole, [*WORDS * 8, "ox", *WORDS * 8])
        self.assertDamaged(whole.replace(b"tilesift pack 2", b"tilesift pack 3"), "from a later release")

    def test_an_unmarked_pack(self):
        frames = [through("zstd", piece) for piece in self.PIECES]
        table = seek_table([(len(frame), len(piece)) for frame, piece in zip(frames, self.PIECES)])
        whole = b"".join(frames) + table
        self.assertReads(through("zstd", "ox\n") + whole + whole, ["ox", *WORDS[:300] * 2])
        self.assertDamaged(b"".join(frames[1:]) + table, "a frame is missing")

    def test_checksums_in_the_table(self):
        sums = [struct.unpack("<I", through("zstd", piece)[-4:])[0] for piece in self.PIECES]
        for command in ("zstd", "zstd --no-check"):
            frames = [through(command, piece) for piece in self.PIECES]
            entries = [(len(frame), len(piece), checksum) for frame, piece, checksum in zip(frames, self.PIECES, sums)]
            self.assertReads(b"".join(frames) + seek_table(entries, 0x80), WORDS[:300])
            entries[1] = (*entries[1][:2], sums[1] ^ 1)
            self.assertDamaged(b"".join(frames) + seek_table(entries, 0x80), "checksum differs")
