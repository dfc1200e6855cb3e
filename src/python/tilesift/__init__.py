"""Score word lists against a bag of tiles, and ask questions of them.

    tilesift.score("JAZZ")
    tilesift.Scorer(tiles="spanish").score_many(["año", "llave"])
    tilesift.report("words.txt.zst", length=7, sort="combinations", top=100).to_pandas()

Keywords are the long options of the program `tilesift`, with _ for -.
"""

from . import _native, darts, game
from ._draft import draft_tiles
from ._lists import check, diff, report, stats
from ._merge import merge
from ._messages import Error
from ._report import Report
from ._scorer import Scorer, score

__all__ = ["Error", "Report", "Scorer", "check", "darts", "diff", "draft_tiles", "game", "merge", "report", "score", "stats"]
__version__ = _native.version()

# Tracebacks, help and pickles then use the public names.
for _public in (Error, Report, Scorer, check, diff, draft_tiles, merge, report, score, stats):
    _public.__module__ = __name__
del _public
