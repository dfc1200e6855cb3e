# shellcheck shell=bash
# Sourced by the cluster recipes. Every machine must see the inputs and the output folder at the same paths.

tilesift=${TILESIFT:-tilesift}

# describe_files ARGUMENT...: the size and time of each file that they name.
describe_files() {
    local word
    for word in "${@#--*=}"; do
        [[ ! -f $word ]] || stat --dereference --format '%s %.9Y' -- "$word"
    done
}

# prepare SHARDS FOLDER [OPTION...] LIST...: refuses a folder that holds the parts of another job, and marks every
# shard as not done if a file has changed.
prepare() {
    local job files
    [[ $1 =~ ^[1-9][0-9]*$ ]] || { echo "The number of shards must be 1 or more, not '$1'." >&2; exit 2; }
    job=$(printf '%q ' "$1" "${@:3}")
    mkdir -p "$2"
    if [[ -e $2/job && $(<"$2/job") != "$job" ]]; then
        echo "$2 holds another job ($(<"$2/job")); use a new folder." >&2
        exit 2
    fi
    echo "$job" >"$2/job"
    files=$(describe_files "${@:3}")
    [[ -e $2/files && $(<"$2/files") == "$files" ]] || rm -f "$2"/part-*.json
    echo "$files" >"$2/files"
}

# join_parts FOLDER: merging comes first, since it checks that every shard is there.
join_parts() {
    "$tilesift" merge --json "$1"/part-*.json -o "$1/summary.json"
    cat "$1"/part-*.csv >"$1/report.csv.partial"
    mv "$1/report.csv.partial" "$1/report.csv"
    echo "The report is $1/report.csv, and its summary $1/summary.json" >&2
}
