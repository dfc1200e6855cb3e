# shellcheck shell=bash
# Sourced by the other tools: how they build the project and run its tests.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
cores=$(nproc)
# shellcheck source=tools/packages.sh
source "$root/tools/packages.sh"

# It lets one build folder use the objects of another.
use_ccache() {
    command -v ccache >/dev/null || return 0
    export CMAKE_C_COMPILER_LAUNCHER=ccache CMAKE_CXX_COMPILER_LAUNCHER=ccache CCACHE_NOHASHDIR=1
}

# configure FOLDER [CMAKE-OPTION...]. Every folder starts with the same flags, so that they share objects. Line tables
# do not change the code, and let Valgrind name a function's file; older ones cannot read DWARF 5.
configure() {
    local folder=$1 generator="Unix Makefiles"
    shift
    local options=(-DTILESIFT_WERROR="${CI:-OFF}" "$@")
    # Another check may be using the folder, so it is left alone if nothing is new.
    [[ $(cat "$folder/options" 2>/dev/null) != "${options[*]}" ]] || return 0
    ! command -v ninja >/dev/null || generator=Ninja
    CMAKE_GENERATOR=${CMAKE_GENERATOR:-$generator} CFLAGS=${CFLAGS:--gdwarf-4 -g1} \
        cmake -S "$root" -B "$folder" --log-level=WARNING "${options[@]}" >/dev/null &&
        echo "${options[*]}" >"$folder/options"
}

# build FOLDER [CMAKE-OPTION...]: configures and builds, and speaks only of what goes wrong. `targets`, if the caller
# sets it, is a list of words. Checks that run side by side take turns at a folder.
build() {
    use_ccache
    mkdir -p "$1"
    (
        flock 9
        configure "$@" || exit
        # shellcheck disable=SC2086
        cmake --build "$1" --parallel "$cores" ${targets:+--target $targets} >"$1/build.log" 2>&1 9>&- ||
            { tail -n 60 "$1/build.log" >&2; exit 1; }
    ) 9>"$1/lock"
}

# The optimised build that most checks share.
build_for_tests() {
    build "$root/build/test" -DTILESIFT_TESTS=ON -DTILESIFT_PYTHON=ON
}

# run_tests FOLDER [CTEST-OPTION...]
run_tests() {
    (cd "$1" && ctest --output-on-failure --no-tests=error --parallel "$cores" "${@:2}")
}

# build_with_sanitizers FOLDER SANITIZERS [CMAKE-OPTION...]
build_with_sanitizers() {
    build "$1" -DTILESIFT_TESTS=ON -DCMAKE_BUILD_TYPE=Debug -DCMAKE_C_FLAGS_DEBUG=-O1 -DTILESIFT_WERROR=ON \
        -DTILESIFT_SANITIZE="$2" "${@:3}"
}

# The sanitizers of older compilers can crash when the kernel places memory at random.
run_sanitized_tests() {
    local fixed_layout=(setarch -R)
    "${fixed_layout[@]}" true 2>/dev/null || fixed_layout=()
    cores=$cores "${fixed_layout[@]}" bash -c "$(declare -f run_tests)"'; run_tests "$@"' run_tests "$@"
}

# run_clang_tidy FOLDER CHECKS: reads paths from the root, one a line. CHECKS amends .clang-tidy. It gives clang's own
# warnings too, so nothing is compiled.
run_clang_tidy() {
    cmake -S "$root" -B "$1" --log-level=WARNING -DCMAKE_C_COMPILER=clang -DCMAKE_CXX_COMPILER=clang++ -DTILESIFT_TESTS=ON \
        -DTILESIFT_BENCHMARKS=ON -DTILESIFT_PYTHON=ON -DTILESIFT_WERROR=ON -DCMAKE_EXPORT_COMPILE_COMMANDS=ON >/dev/null </dev/null
    (cd "$root" && xargs -r -P "$cores" -n 4 clang-tidy -p "$1" --quiet --checks="$2" --extra-arg="-I$root/src/include") 2>&1 |
        { grep -v 'warnings\? generated' || true; }
}
