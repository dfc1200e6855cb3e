"""--to jsonl."""

import json

from support.harness import ProgramTest, lines, random_words


class JsonLines(ProgramTest):
    def test_numbers_are_numbers_and_text_has_no_guard(self):
        self.assertEqual(self.output("score", "--to", "jsonl", "--keep", "n", stdin='word,n\njazz,12\n"=a""\\\tb",\n'),
                         '{"word":"jazz","score":19,"blanks":1,"status":"ok","n":12}\n'
                         '{"word":"=a\\"\\\\\\tb","score":null,"blanks":null,"status":"bad_char","n":null}\n')
        self.assertEqual(self.output("score", "--to", "jsonl", stdin=""), "")

    def test_it_holds_what_the_csv_does(self):
        numbers = ["line", "score", "blanks", "length", "face_value", "combinations"]
        names = ["word", *numbers, "status", "tiles", "missing", "alphagram", "file"]
        self.save('a "list"', lines([*random_words(5000), "a\x01b", "日本", "x" * 300]))
        command = ("score", 'a "list"', "--no-guard", "--columns", ",".join(names))
        wanted = [[(name, json.loads(cell or "null") if name in numbers else cell) for name, cell in zip(names, row)]
                  for row in self.rows(*command)]
        self.assertTrue([list(json.loads(line).items())
                         for line in self.output(*command, "--to", "jsonl").splitlines()] == wanted)

    def test_the_options_of_csv_are_refused(self):
        self.refused("score", "--to", "jsonl", "--excel", saying="--excel")
        self.refused("score", "--to", "jsonl", "--delimiter", ";", saying="--delimiter")
