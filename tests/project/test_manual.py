"""Holds the manual and --help to what the program does.

A `console` block shows its own output. A `sh` block shows none, so its commands stand again, with their input and output, in
transcripts/PAGE.txt. There a command may go on into a pipe that shortens its output.
"""

import hashlib
import os
import re
import unittest
from pathlib import Path

from support.harness import ROOT, ProgramTest, lines, random_words

README = ROOT / "README.md"
DOCS = ROOT / "docs"
PAGES = sorted([*ROOT.glob("*.md"), *DOCS.glob("*.md")])
TRANSCRIPTS = Path(__file__).resolve().parent / "transcripts"
EXITS_1 = r"darts route 169|darts check -|--strict|tilesift (check|diff)"
DICTIONARY = Path("/usr/share/dict/american-english-insane")
DICTIONARY_SHA256 = "19fb16e4f5262e5007e9b203a4d5cc3cd05834987b2f2c1e037bc6329c2a6fd4"  # of wamerican-insane 2020.12.07
OPTION = r"(?<![\w-])--[a-z][a-z-]*"
FENCED = r"(?ms)^```(\w*)\n(.*?)^```"


def text_of(path):
    return path.read_text(encoding="utf-8")


def blocks(page, language):
    return [block for marked, block in re.findall(FENCED, text_of(page)) if marked == language]


def prose(page):
    return re.sub(FENCED, "", text_of(page))


def section(page, heading):
    return re.search(rf"(?ms)^#+ {heading}\n(.*?)(?=^#+ |\Z)", text_of(page))[1]


def anchors(page):
    """As GitHub makes them from headings."""
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in re.findall(r"(?m)^#+ (.*)", prose(page))}


def exchanges(session):
    """Each command after a `$ `, and the lines up to the next."""
    return re.findall(r"(?m)^\$ (.*)\n((?:(?!\$ ).*\n)*)", session)


def options_in(*texts):
    return {option for text in texts for option in re.findall(OPTION, text)}


class ManualTest(ProgramTest):
    maxDiff = None

    def printed_by(self, command):
        done = self.shell("set -o pipefail; " + command)
        self.assertEqual(done.returncode, 1 if re.search(EXITS_1, command) else 0, f"{command}: {done.stderr}")
        return done.stdout + done.stderr

    def replay(self, session):
        self.assertTrue(session.startswith("$ "), session)
        for command, shown in exchanges(session):
            self.assertEqual(self.printed_by(command), shown, command)

    def helps(self, *command):
        """Each command, as its words, with its help."""
        shown = self.output(*command, "--help-all")
        yield command, shown
        for name in re.findall(r"(?m)^  (\S+) ", shown.partition("\nCommands:")[2]):
            yield from self.helps(*command, name)


class Examples(ManualTest):
    def test_console_blocks_print_what_they_show(self):
        sessions = [(page, block) for page in DOCS.glob("*.md") for block in blocks(page, "console")]
        self.assertGreater(len(sessions), 20)
        for page, session in sessions:
            with self.subTest(page.name):
                self.replay(session)

    def test_the_readme_prints_what_it_shows(self):
        if os.environ.get("CI"):
            self.assertTrue(DICTIONARY.exists(), f"the README's examples need {DICTIONARY}, from wamerican-insane")
        if not DICTIONARY.exists() or hashlib.sha256(DICTIONARY.read_bytes()).hexdigest() != DICTIONARY_SHA256:
            self.skipTest(f"the README's examples need {DICTIONARY}, from wamerican-insane 2020.12.07")
        self.printed_by(f"zstd -q <{DICTIONARY} >words.txt.zst")
        self.replay("".join(blocks(README, "console")))

    def test_each_command_of_a_sh_block_is_in_its_transcript(self):
        pages = [page for page in PAGES if blocks(page, "sh")]
        self.assertEqual({page.stem for page in pages}, {path.stem for path in TRANSCRIPTS.iterdir()})
        for page in pages:
            replayed = [command for command, _ in exchanges(text_of(TRANSCRIPTS / f"{page.stem}.txt"))]
            for command in "".join(blocks(page, "sh")).splitlines():
                self.assertTrue(any(f"{other} | ".startswith(f"{command} | ") for other in replayed),
                                f"transcripts/{page.stem}.txt lacks: {command}")

    def test_transcripts(self):
        scratch = Path.cwd()
        for path in sorted(TRANSCRIPTS.iterdir()):
            with self.subTest(path.name):
                (scratch / path.stem).mkdir()
                os.chdir(scratch / path.stem)
                self.replay(text_of(path))

    def test_the_examples_of_help_run(self):
        words = ["retains", "nastier", "jazz", "pizzazz", *(word[:4] for word in random_words(4000) if "'" not in word)]
        self.save("words.txt", lines(words))
        self.save("old.txt", lines(words[2:]))
        self.save("counts.csv", "word,count\njazz,2500\nnastier,40\n")
        self.printed_by("zstd words.txt && tilesift game new game.json --players Ann,Bo --lexicon words.txt")
        self.save("few.csv", "tile,count,points\nA,1,1\nJ,1,8\nZ,6,10\n")
        self.printed_by("tilesift game new ending.json --players Ann,Bo --lexicon words.txt --tiles few.csv --rack-size 4")
        for command, shown in self.helps():
            examples = re.findall(r"(?m)^  (\S.*)", shown.partition("Usage:")[0])
            self.assertTrue(examples, command)
            for example in examples:
                self.printed_by(example)


class Statements(ManualTest):
    def test_the_table_of_columns_shows_the_row_of_pizza(self):
        stated = dict(re.findall(r"(?m)^\| `(\w+)` \|[^|]*\| (\S+) \|", section(DOCS / "scoring.md", "Columns")))
        self.assertGreater(len(stated), 10)
        self.assertEqual(self.rows("score", "--columns", ",".join(stated), stdin="pizza\n"), [list(stated.values())])

    def test_the_columns_are_those_of_help(self):
        tables = section(DOCS / "scoring.md", "Columns") + section(DOCS / "questions.md", "The lexicon's columns")
        stated = re.findall(r"\w+", " ".join(re.findall(r"(?m)^\| (`[^|]*)", tables)))
        offered = re.search(r"(?s)--columns NAMES +from (.*?),\s+and\s+any", self.output("score", "--help"))[1]
        self.assertCountEqual(stated, re.findall(r"\w+", offered))

    def test_the_built_in_tile_sets_are_named(self):
        stated = re.search(r"(?s)built-in sets: (.*?)\.", text_of(DOCS / "tile-sets.md"))[1]
        self.assertCountEqual(re.split(r",\s|\sand\s", stated), [line.split()[0] for line in self.output("tiles").splitlines()])

    def test_the_sample_tile_file_is_read_as_written(self):
        sample, = blocks(DOCS / "tile-sets.md", "csv")
        self.assertEqual(self.output("tiles", "-", stdin=sample), sample)

    def test_the_readme_repeats_figures_of_the_performance_page(self):
        headlines = set(re.findall(r"(?m)^\|.*", section(README, "Speed")))
        self.assertGreater(len(headlines), 5)
        self.assertEqual(headlines - set(text_of(DOCS / "performance.md").splitlines()), set())


class Options(ManualTest):
    def test_every_option_is_on_a_page_about_its_command(self):
        shared = [section(DOCS / "scoring.md", "What every command shares"), text_of(DOCS / "input.md")]
        pages = {"darts": "darts", "game": "game records design"}
        commands = dict(self.helps())
        self.assertIn(("game", "selfplay"), commands)
        for command, shown in commands.items():
            names = pages.get(command[0] if command else "", "scoring questions stats scaling tile-sets design").split()
            documented = options_in(*shared, *(text_of(DOCS / f"{name}.md") for name in names))
            with self.subTest(" ".join(command)):
                self.assertEqual(options_in(shown) - documented, set())

    def test_every_option_that_the_manual_names_exists(self):
        known = options_in(*(shown for _, shown in self.helps()))
        of_other_programs = {"scaling.md": {"--array", "--cpus-per-task"},
                             "python.md": {"--system-site-packages", "--no-build-isolation"}}
        about_other_things = {"CHANGELOG.md", "architecture.md", "library.md", "performance.md", "regressions.md"}
        for page in PAGES:
            if page.name not in about_other_things:
                named = options_in(re.sub(r"\]\(.*?\)", "", prose(page)))
                self.assertEqual(named - known, of_other_programs.get(page.name, set()), page.name)


class References(unittest.TestCase):
    def test_every_link_leads_to_a_file_and_a_heading(self):
        links = [(page, link) for page in PAGES for link in re.findall(r"\]\(([^):]+)\)", prose(page))]
        self.assertGreater(len(links), 50)
        for page, link in links:
            path, _, anchor = link.partition("#")
            target = page.parent / path if path else page
            with self.subTest(f"{page.name}: {link}"):
                self.assertTrue(target.is_file())
                if anchor:
                    self.assertIn(anchor, anchors(target))

    def test_the_readme_lists_every_page(self):
        listed = re.findall(r"\]\(docs/(.*?)\)", section(README, "Manual"))
        self.assertCountEqual(listed, [page.name for page in DOCS.glob("*.md")])

    def test_the_architecture_names_the_folders_and_files_of_the_source(self):
        source = ROOT / "src"
        groups = {path.name for path in source.iterdir() if path.is_dir()}
        named = {path for path in re.findall(r"`(\w+/[\w/.]+)`", prose(DOCS / "architecture.md")) if path.split("/")[0] in groups}
        self.assertEqual({path for path in named if not (source / path).exists()}, set())
        folders = {str(path.parent.relative_to(source)) for path in source.glob("*/*/*.c") if path.parts[-3] != "cli"}
        self.assertEqual(folders - named, set())
