"""libhunspell, which has the last word on what a dictionary's forms are; and random dictionaries to ask it about."""

import ctypes
import ctypes.util
from pathlib import Path

LETTERS = "aoé"
NOTATIONS = {"": list("ABCDENKMX"), "long": [f"{a}{b}" for a in "Az!" for b in "Az!"],
             "num": [str(n * 701) for n in range(1, 10)],
             "UTF-8": list("ÀÁбвгABC€")}


class Speller:
    def __init__(self, dic):
        self.library = ctypes.CDLL(ctypes.util.find_library("hunspell-1.7"))
        self.library.Hunspell_create.restype = ctypes.c_void_p
        self.library.Hunspell_get_dic_encoding.restype = ctypes.c_char_p
        self.handle = ctypes.c_void_p(self.library.Hunspell_create(bytes(Path(dic).with_suffix(".aff")), bytes(Path(dic))))
        self.encoding = self.library.Hunspell_get_dic_encoding(self.handle).decode()

    def __enter__(self):
        return lambda word: bool(self.library.Hunspell_spell(self.handle, word.encode(self.encoding)))

    def __exit__(self, *_):
        self.library.Hunspell_destroy(self.handle)


class RandomDictionary:
    """A few short stems and affixes over three letters, so that every string up to some length can be tried."""

    def __init__(self, pick, specials):
        self.pick = pick
        self.notation = pick.choice(list(NOTATIONS))
        self.encoding = "UTF-8" if self.notation == "UTF-8" else pick.choice(["UTF-8", "ISO8859-1"])
        flags = NOTATIONS[self.notation]
        self.classes = {flag: pick.choice(["PFX", "SFX"]) for flag in flags[:5]}
        self.specials = dict(zip(specials, flags[5:]))
        self.aliases = [] if pick.random() < 0.3 else None
        stems = [self.stem() for _ in range(pick.randint(2, 6))]
        # Hunspell accepts a forbidden word by accident if an earlier twin of it needs an affix.
        stems = [line for _, line in sorted(stems, key=lambda stem: not stem[0])]
        rules = [line for flag in self.classes for line in self.rules(flag)]
        settings = [f"SET {self.encoding}", *[f"FLAG {self.notation}"] * bool(self.notation),
                    *(f"{name} {flag}" for name, flag in self.specials.items()),
                    *(name for name in ("FULLSTRIP", "COMPLEXPREFIXES") if pick.random() < 0.3)]
        if self.aliases:
            settings += [f"AF {len(self.aliases)}", *(f"AF {flags}" for flags in self.aliases)]
        self.aff, self.dic = ("\n".join([*lines, ""]).encode(self.encoding)
                              for lines in (settings + rules, [str(len(stems)), *stems]))

    def letters(self, least, most):
        return "".join(self.pick.choices(LETTERS, k=self.pick.randint(least, most)))

    def some(self, flags, chance):
        return [flag for flag in flags if self.pick.random() < chance]

    def stem(self):
        """Whether it is forbidden, and its line."""
        flags = self.some([*self.classes, *self.specials.values()], 0.35)
        return self.specials.get("FORBIDDENWORD") in flags, self.letters(1, 3) + self.written(flags)

    def written(self, flags):
        written = ("," if self.notation == "num" else "").join(flags)
        if written and self.aliases is not None:
            self.aliases.append(written)
            written = str(len(self.aliases))
        return written and "/" + written

    def rules(self, flag):
        pick, side = self.pick, self.classes[flag]
        # A prefix and a suffix that allow each other make Hunspell accept them on any stem at all.
        allowed = [other for other in self.classes if self.classes[other] == side or other > flag]
        count = pick.randint(1, 3)
        yield f"{side} {flag} {pick.choice('YYYN')} {count}"
        for _ in range(count):
            # Hunspell lets the last step of a condition match past the end of a word, unless that step names its letters.
            steps = [*LETTERS, "[aé]"]
            condition = [pick.choice([*steps, "[^a]", "[^oé]", ".", ".", "."]), *pick.choices(steps, k=pick.choice([0, 0, 1]))]
            # In UTF-8, it also steps too far past a dot.
            condition = condition[:1] if condition[0] == "." and self.encoding == "UTF-8" else condition
            condition = "".join(condition if side == "PFX" else reversed(condition))
            more = self.written(self.some([*allowed, *(one for name, one in self.specials.items() if name != "FORBIDDENWORD")],
                                          0.2))
            yield f"{side} {flag} {self.letters(0, pick.choice([0, 0, 1, 2])) or 0} {self.letters(0, 2) or 0}{more} {condition}"
