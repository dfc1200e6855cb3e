"""Has CMake build the Python package's extension, which holds the library. pyproject.toml says the rest."""

import os
import re
import shutil
import sys
import tempfile
from pathlib import Path

from setuptools import Extension, setup
from setuptools.command.build_ext import build_ext

ROOT = Path(__file__).resolve().parent


class BuildWithCMake(build_ext):  # type: ignore[misc]
    def build_extension(self, extension: Extension) -> None:
        if shutil.which("cmake") is None:
            sys.exit("tilesift is built with CMake, which is not installed; docs/python.md lists what it needs")
        target = Path(self.get_ext_fullpath(extension.name))
        target.parent.mkdir(parents=True, exist_ok=True)
        # A folder inside the tree has the same relative paths each time, which lets ccache find its objects.
        Path(self.build_temp).mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=self.build_temp) as folder:
            self.spawn(["cmake", "-S", str(ROOT), "-B", folder, "-DTILESIFT_PYTHON=ON", "-DTILESIFT_INSTALL=OFF",
                        f"-DPython3_EXECUTABLE={sys.executable}"])
            jobs = os.environ.get("CMAKE_BUILD_PARALLEL_LEVEL") or str(len(os.sched_getaffinity(0)))
            self.spawn(["cmake", "--build", folder, "--target", "tilesift_python", "--parallel", jobs])
            shutil.copy(Path(folder, "python", "tilesift", target.name), target)


setup(
    version=re.findall(r"project\(tilesift VERSION (\S+)", (ROOT / "CMakeLists.txt").read_text())[0],
    ext_modules=[Extension("tilesift._native", [], py_limited_api=True)],
    cmdclass={"build_ext": BuildWithCMake},
    options={"bdist_wheel": {"py_limited_api": "cp310"}},
)
