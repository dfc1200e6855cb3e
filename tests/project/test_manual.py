"""Runs the examples of the manual and of --help."""

import re
from pathlib import Path

from support.harness import ROOT, ProgramTest, lines, random_words

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
NEGATIVE = r"darts route 169|darts check -|--strict|tilesift (check|diff)"


class Examples(ProgramTest):
    def setUp(self):
        super().setUp()
        words = ["retains", "nastier", "jazz", "pizzazz", *(word[:4] for word in random_words(4000) if "'" not in word)]
        self.save("words.txt", lines(words))
        self.save("old.txt", lines(words[2:]))
        self.shell("zstd words.txt; tilesift game new game.json --players Ann,Bo --lexicon words.txt")

    def check(self, command, shown=None):
        done = self.shell("set -o pipefail; " + command)
        self.assertIn(done.returncode, (1,) if re.search(NEGATIVE, command) else (0, 141), f"{command}: {done.stderr}")
        if shown is not None:
            self.assertEqual(done.stdout + done.stderr, shown, command)

    def test_blocks_marked_sh_run_and_those_marked_console_print_what_they_show(self):
        count = 0
        for page in PAGES:
            for kind, block in re.findall(r"^```(sh|console)\n(.*?)^```", page.read_text(), re.MULTILINE | re.DOTALL):
                examples = re.findall(r"^\$ (.*)\n((?:(?!\$ ).*\n)*)", block, re.MULTILINE) if kind == "console" else [
                    (line, None) for line in block.splitlines()]
                for command, shown in examples:
                    self.check(command, shown)
                    count += 1
        self.assertGreater(count, 30)

    def test_each_study_list_has_rows(self):
        self.save("words.txt", lines(["retains", "qat", *(word[:8] for word in random_words(9000))]))
        section = (ROOT / "docs" / "recipes.md").read_text().partition("## Study lists")[2].partition("\n## ")[0]
        commands = re.findall(r"^.*tilesift score .*", section, re.MULTILINE)
        self.assertGreater(len(commands), 5)
        for command in commands:
            self.assertGreater(self.shell(re.sub(r" -o \S+", "", command)).stdout.count("\n"), 1, command)

    def test_help(self):
        def visit(*path):
            shown = self.output(*path, "--help")
            for command in re.findall(r"^  (\S.*)", shown.partition("Usage:")[0], re.MULTILINE):
                self.check(command)
            for name in re.findall(r"^  (\w+) ", shown.partition("Commands:")[2], re.MULTILINE):
                visit(*path, name)

        visit()
        self.assertTrue(Path("game.gcg").exists())

    def test_every_option_is_in_the_manual_and_every_link_leads_somewhere(self):
        manual = "".join(page.read_text() for page in PAGES)
        for path in ("word", "score", "stats", "check", "diff", "pack", "merge", "darts chart", "darts list", "darts count",
                     "darts leg", "game selfplay", "game play", "game show", "game moves"):
            for option in re.findall(r"^ .{5}(--[a-z-]+)", self.output(*path.split(), "--help"), re.MULTILINE):
                self.assertIn(option, manual)
        for page in PAGES:
            for target in re.findall(r"\]\(([^):#]+)[)#]", page.read_text()):
                self.assertTrue((page.parent / target).exists(), f"{page.name}: {target}")
