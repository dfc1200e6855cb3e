"""Each way to install the Python package gives one that works without its source."""

import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

from support.harness import ROOT, ProgramTest

PYTHON = "/usr/bin/python3"  # the one that has the system's setuptools and wheel
# With paths made relative, the copies of the tree share their objects in ccache.
PIP = f"CCACHE_BASEDIR={tempfile.gettempdir()} CMAKE_BUILD_TYPE=Debug env/bin/pip --no-cache-dir --disable-pip-version-check"
OFFLINE = "--no-index --no-build-isolation"
USE = """
import importlib.metadata as metadata, pathlib, tilesift
print(tilesift.score("año", tiles="spanish"), tilesift.darts.count(board="quadro", score=2), metadata.requires("tilesift"),
      metadata.version("tilesift") == tilesift.__version__, pathlib.Path(tilesift.__file__).with_name("py.typed").exists())
"""


@unittest.skipUnless(Path(PYTHON).exists(), f"there is no {PYTHON}")
class Pip(ProgramTest):
    def succeed(self, script):
        done = self.shell("set -e; unset PYTHONPATH; " + script)
        self.assertEqual(done.returncode, 0, done.stdout + done.stderr)
        return done.stdout

    def setUp(self):
        super().setUp()
        shutil.copytree(ROOT, "checkout", ignore=lambda folder, names: [
            name for name in names
            if name.endswith(".egg-info") or (folder == str(ROOT) and name.startswith(("build", "dist", ".")))])
        self.succeed(f"{PYTHON} -m venv --system-site-packages env")

    def assertWorks(self):
        shutil.rmtree("checkout", ignore_errors=True)
        used = subprocess.run(["env/bin/python", "-I", "-c", USE], capture_output=True, text=True)
        self.assertEqual(used.stdout, "10 1 None True True\n", used.stderr)

    def test_the_checkout(self):
        self.succeed(f"{PIP} install {OFFLINE} ./checkout")
        self.assertWorks()

    def test_a_git_url(self):
        shutil.copy(ROOT / ".gitignore", "checkout")
        self.succeed("cd checkout; git init; git add .; git -c user.name=test -c user.email=test@localhost commit -m all")
        self.succeed(f"{PIP} install {OFFLINE} git+file://$PWD/checkout")
        self.assertWorks()

    def test_an_sdist_and_its_wheel(self):
        self.succeed("cd checkout; ../env/bin/python -c 'from setuptools import build_meta; build_meta.build_sdist(\"..\")'")
        shutil.rmtree("checkout")
        self.succeed(f"{PIP} wheel {OFFLINE} tilesift-*.tar.gz; {PIP} install --no-index tilesift-*-cp310-abi3-*.whl")
        self.assertWorks()
