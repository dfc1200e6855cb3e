"""Running other programs, installing packages and building the project."""

from __future__ import annotations

import os
import platform
import re
import shlex
import signal
import subprocess
import sys
import traceback
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import NoReturn

ROOT = Path(__file__).resolve().parents[2]
MACHINE_FAULT = re.compile("No space left|Disk quota|Cannot allocate memory|Killed signal|Terminated signal")


class Failure(Exception):
    """A build, a benchmark or an argument went wrong, so there is no answer."""


def failure_of(what: str, done: subprocess.CompletedProcess[str]) -> Exception:
    """A full disk or too little memory is an OSError, so that no commit is blamed for it."""
    said = (done.stdout[-1500:] + done.stderr[-3000:]).strip()
    ending = f"status {done.returncode}" if done.returncode >= 0 else signal.strsignal(-done.returncode)
    return (OSError if MACHINE_FAULT.search(said) else Failure)(f"{what} ({ending}){':' * bool(said)}\n{said}".strip())


def run(command: Sequence[str | Path], env: dict[str, str] | None = None) -> str:
    """Returns the standard output of a command that must succeed."""
    words = [str(word) for word in command]
    done = subprocess.run(words, capture_output=True, text=True, errors="replace", env={**os.environ, **(env or {})})
    if done.returncode != 0:
        raise failure_of(f"`{' '.join(words)}` failed", done)
    return done.stdout


def shell(command: str, folder: Path) -> None:
    """Runs a command line that must succeed, and discards its output."""
    if subprocess.run(command, shell=True, cwd=folder, stdout=subprocess.DEVNULL).returncode != 0:
        raise Failure(f"`{command}` failed")


def need(*purposes: str) -> None:
    """Installs the packages that tools/packages.sh lists for these purposes."""
    script = 'source "$0" && need "$@"'
    if subprocess.run(["bash", "-c", script, str(ROOT / "tools" / "packages.sh"), *purposes]).returncode != 0:
        raise Failure("could not install the packages")


def build(source: Path, folder: Path, targets: Sequence[str], options: Sequence[str] = ()) -> None:
    run(["cmake", "-S", source, "-B", folder, "-DCMAKE_BUILD_TYPE=Release", *options])
    run(["cmake", "--build", folder, "--parallel", str(os.cpu_count() or 1), "--target", *targets])


def build_work_tree(folder: Path, targets: Sequence[str], options: Sequence[str] = ()) -> None:
    """As the shell tools do, so that it shares their objects."""
    run(["bash", "-c", 'source "$0" && build "$@"', ROOT / "tools" / "build.sh", folder, "-DCMAKE_BUILD_TYPE=Release", *options],
        {"targets": " ".join(targets)})


def compiler_version(variable: str = "CC", default: str = "cc") -> str:
    """The same whichever name the compiler goes by."""
    banner = run([*shlex.split(os.environ.get(variable) or default), "--version"]).splitlines()[0]
    return banner if "clang" in banner else "gcc " + banner.partition(" ")[2]


def as_file_name(*words: str) -> str:
    return re.sub(r"\W+", "-", " ".join(words))


def cpu_name() -> str:
    model = re.search(r"model name\s*: (.*)", Path("/proc/cpuinfo").read_text())
    return model[1] if model else platform.machine()


@contextmanager
def on_same_cores(count: int, turn: int) -> Iterator[None]:
    """Runs programs on `count` cores, which change with `turn`. A virtual machine's cores differ in speed from moment to
    moment, by whatever shares each, so two programs that are compared must get the same ones."""
    cores = sorted(os.sched_getaffinity(0))
    os.sched_setaffinity(0, {cores[(turn + place) % len(cores)] for place in range(count)})
    try:
        yield
    finally:
        os.sched_setaffinity(0, cores)


def say(message: str) -> None:
    print(message, file=sys.stderr, flush=True)


def run_tool(main: Callable[[], int]) -> NoReturn:
    """Exits with what `main` returns, or with 2 if it fails."""
    try:
        sys.exit(main())
    except (Failure, OSError) as fault:
        say(f"{Path(sys.argv[0]).name}: {fault}")
        sys.exit(2)
    except Exception:  # Python's own status for it, 1, would read as a slowdown.
        traceback.print_exc()
        sys.exit(2)
    except KeyboardInterrupt:
        sys.exit(130)
