# shellcheck shell=bash
# Sourced by the other tools: what the project needs from the system, and how to get it.

# ISA-L is optional, and is not packaged for every CPU.
isal_package() {
    case $(uname -m) in
    x86_64 | aarch64) echo libisal-dev ;;
    esac
}

# Debian's names for what each purpose needs.
packages_for() {
    case $1 in
    build) echo gcc libc6-dev make cmake libzstd-dev zlib1g-dev libutf8proc-dev libjansson-dev libgmp-dev libxxhash-dev libarchive-dev libxlsxwriter-dev libexpat1-dev libpcre2-dev libedit2 "$(isal_package)" ;;
    quickstart) echo zstd wamerican-insane ;;
    test) echo ccache ninja-build libcmocka-dev python3{,-dev,-venv,-setuptools,-wheel} zstd gzip xz-utils bzip2 lz4 time sqlite3 valgrind git pkg-config g++ dpkg-dev file openmpi-bin openssh-client parallel zsh fish wamerican-insane python3-openpyxl libhunspell-dev hunspell-{en-us,de-de,es,id} ;;
    bench) echo g++ libbenchmark-dev python3 git zstd gzip time "$([[ -z $(isal_package) ]] || echo isal)" ;;
    clang-sanitizers) echo clang libomp-dev libclang-rt-dev ;;
    lint) echo clang clang-format clang-tidy libomp-dev shellcheck flake8 mypy ;;
    cpus) echo qemu-user gcc-aarch64-linux-gnu libc6-dev-arm64-cross libsimde-dev ;;
    clusters) echo slurm-wlm munge openssh-server iproute2 util-linux mount hostname ;;
    *) echo "$1" ;;
    esac
}

# need PURPOSE-OR-PACKAGE...: installs what is missing on Debian and Ubuntu. Elsewhere it lists the packages,
# and CMake then names any library that it cannot find.
need() {
    local purpose package wanted=() missing=() as_root=()
    for purpose in "$@"; do
        read -ra package <<<"$(packages_for "$purpose")"
        wanted+=("${package[@]}")
    done
    if ! command -v apt-get >/dev/null || ! command -v dpkg-query >/dev/null; then
        echo "This system has no apt-get, so nothing is installed. It needs its own forms of: ${wanted[*]}" >&2
        return
    fi
    for package in "${wanted[@]}"; do
        [[ $(dpkg-query -W -f '${db:Status-Status}\n' "$package" 2>/dev/null) == installed* ]] || missing+=("$package")
    done
    ((${#missing[@]} > 0)) || return 0
    if ((EUID != 0)); then
        command -v sudo >/dev/null || { echo "As root, run: apt-get install ${missing[*]}" >&2; return 1; }
        as_root=(sudo)
    fi
    echo "Installing with apt-get: ${missing[*]}" >&2
    "${as_root[@]}" apt-get update -qq >&2
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${missing[@]}" >/dev/null
}
