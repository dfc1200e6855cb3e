# shellcheck shell=bash
# Sourced by the cluster recipes. Every machine must see the inputs and the output folder at the same paths.
#
# A finished shard leaves its part of the report, its summary, and then a receipt, part-K.done. The receipt is one line:
# the exit status, the job's fingerprint, and the sizes of the files. slurm.sbatch writes the same receipts.
# There is no summary with --by, nor where repeats are dropped, since a shard cannot know which of its rows will stay.

tilesift=${TILESIFT:-tilesift}

fail() {
    echo "$*" >&2
    exit 2
}

# use_folder FOLDER: no command may take its name for an option.
use_folder() {
    [[ -n $1 ]] || fail "The folder's name is empty; give a path."
    [[ $1 != *'{shard}'* ]] || fail "tilesift would replace {shard} in the folder's name; choose another name."
    folder=$1
    [[ $folder != -* ]] || folder=./$folder
}

# Two runs in one folder would remove each other's parts, so the second waits.
lock_folder() {
    exec 9>>"$folder/lock"
    flock 9 || echo "$folder cannot be locked; start no other run in it until this one ends." >&2
}

# fingerprint_of ARGUMENT...: a checksum of the arguments, and of the size and time of each file that they name.
fingerprint_of() {
    local word
    for word in "$@"; do
        printf '%s\0' "$word"
        [[ -f $word ]] || word=${word#--*=}
        [[ ! -f $word ]] || LC_ALL=C stat --dereference --format '%s %.9Y' -- "$word"
        # A Hunspell dictionary's affix file declares its encoding.
        [[ ! -f ${word%.dic*}.aff ]] || LC_ALL=C stat --dereference --format '%s %.9Y' -- "${word%.dic*}.aff"
    done | sha256sum | cut -c 1-16
}

# refuse_streams ARGUMENT...: only one shard would get what a stream holds.
refuse_streams() {
    local word previous=
    for word in "$@"; do
        if [[ -p ${word#--*=} || ${word#--*=} == /dev/stdin || $previous=$word =~ (^|=)--(lexicon|exclude)=-$ ]]; then
            fail "Every shard must read '$word', which is a stream; save it in a file first."
        fi
        previous=$word
    done
}

# plan_job ARGUMENT...: sets `command`, `has_summary`, the endings of the report and of its parts, and the `memory` for a merge.
# `partial` is the option for parts that `cat` could not join. slurm.sbatch has a copy.
plan_job() {
    local word previous='' form=csv
    command=score has_summary=yes partial=() memory=
    for word in "$@"; do
        case $previous in
        --to | --memory) word=$previous=$word ;;
        esac
        case $word in
        --) break ;;
        --to=*) form=${word#*=} ;;
        --memory=*) memory=${word#*=} ;;
        --by | --by=*) command=stats has_summary=no partial=(--partial) ;;
        --unique | --unique-by | --unique-by=*) has_summary=no partial=(--partial) ;;
        --sort | --sort=* | --top | --top=*) partial=(--partial) ;;
        esac
        previous=$word
    done
    case ${form,,} in
    json | xlsx) suffix=${form,,} partial=(--partial) ;;
    tsv | jsonl) suffix=${form,,} ;;
    words) suffix=txt ;;
    *) suffix=csv ;;
    esac
    part_suffix=$suffix
    ((${#partial[@]} == 0)) || part_suffix=partial
}

# prepare SHARDS FOLDER [OPTION...] LIST...: refuses a folder that holds another job, and lists the shards to do.
prepare() {
    local job
    [[ $1 =~ ^[1-9][0-9]*$ ]] || fail "The number of shards must be 1 or more, not '$1'."
    shards=$1 arguments=("${@:3}")
    use_folder "$2"
    refuse_streams "${arguments[@]}"
    plan_job "${arguments[@]}"
    mkdir -p "$folder"
    lock_folder
    job=$(printf '%q ' "$shards" "${arguments[@]}")
    [[ ! -s $folder/job || $(<"$folder/job") == "$job" ]] ||
        fail "$folder holds another job ($(<"$folder/job")); use a new folder."
    echo "$job" >"$folder/job"
    fingerprint=$(fingerprint_of "${arguments[@]}")
    survey_parts
}

# name_part K: sets `part` to the shard's path, less the extension.
name_part() {
    printf -v part '%s/part-%0*d' "$folder" "${#shards}" "$1"
}

# receipt STATUS: what the receipt of `part` would be now. It fails if a file is missing.
receipt() {
    local sizes files=("$part.$part_suffix")
    [[ $has_summary == no ]] || files+=("$part.json")
    sizes=$(stat --dereference --printf ' %s' "${files[@]}" 2>/dev/null) && echo "$1 $fingerprint$sizes"
}

# is_whole K: also sets `part`, and `part_status` to the shard's exit status.
is_whole() {
    local rest
    name_part "$1"
    [[ -f $part.done ]] && read -r part_status rest <"$part.done" && [[ "$part_status $rest" == "$(receipt "$part_status")" ]]
}

# Sets `missing` to the shards that are not whole, and `status` to 1 if --strict failed in another.
survey_parts() {
    local shard
    missing=() status=0
    # Listing the folder makes an NFS client forget that a name was absent.
    : "$folder"/*
    for ((shard = 1; shard <= shards; shard++)); do
        if is_whole "$shard"; then
            status=$((status | part_status))
        else
            missing+=("$shard")
        fi
    done
    # A report from an earlier run must not pass for this one's.
    ((${#missing[@]} == 0)) || rm -f "$folder/report.$suffix" "$folder/summary.json"
}

missing_list() {
    local IFS=,
    echo "${missing[*]}"
}

# score_shard K THREADS: succeeds even if --strict does not, since a launcher would retry or end the job.
score_shard() {
    local status=0 outputs
    ! is_whole "$1" || return 0
    rm -f "$part.done" "$part.$part_suffix" "$part.json"
    outputs=(-o "$part.$part_suffix")
    [[ $has_summary == no ]] || outputs+=(--summary "$part.json")
    # Each of these makes OpenMP bind every process on a machine to the same cores.
    unset OMP_PROC_BIND OMP_PLACES GOMP_CPU_AFFINITY KMP_AFFINITY
    "$tilesift" "$command" -T "$2" --shard "$1/$shards" "${outputs[@]}" "${partial[@]}" "${arguments[@]}" || status=$?
    ((status <= 1)) || fail "Shard $1 of $shards failed with status $status."
    receipt "$status" >"$part.done" || fail "Shard $1 of $shards left no part; give no -o or --summary, as the recipe sets them."
}

# write_worker FUNCTION: sets `worker` to a script that calls the function, on any machine that sees the folder.
# The job's arguments are in the script, as launchers give meanings of their own to words such as {} and ":".
write_worker() {
    worker=$folder/worker.sh
    [[ $worker == /* ]] || worker=$PWD/$worker
    {
        echo 'set -euo pipefail'
        printf 'cd %q\n' "$PWD"
        declare -p tilesift folder shards command has_summary partial part_suffix fingerprint arguments
        declare -f fail name_part receipt is_whole score_shard "$1"
        echo "$1 \"\$@\""
    } >"$worker.partial"
    mv "$worker.partial" "$worker"
}

# finish REMEDY: the parts decide the outcome, whatever the launcher has said.
finish() {
    survey_parts
    ((${#missing[@]} == 0)) || fail "There is no report, as these shards did not finish: $(missing_list). $1"
    [[ $(fingerprint_of "${arguments[@]}") == "$fingerprint" ]] || fail "A list changed during the run; run this again."
    publish
}

# join_parts REPORT: writes it whole or not at all.
join_parts() {
    local shard parts=()
    for ((shard = 1; shard <= shards; shard++)); do
        name_part "$shard"
        parts+=("$part.$part_suffix")
    done
    if [[ $part_suffix == partial ]]; then
        "$tilesift" merge ${memory:+"--memory=$memory"} -o "$1" "${parts[@]}"
    else
        printf '%s\0' "${parts[@]}" | xargs -0 cat >"$1.new" && mv "$1.new" "$1"
    fi
}

# Joins the parts, and exits as one run would. The summaries come first, since merging them checks that they are of one job.
publish() {
    local report=$folder/report.$suffix summary=$folder/summary.json
    trap 'rm -f "$folder/report.$suffix.new" "$folder/summary.json.new"' EXIT
    [[ $has_summary == no ]] || "$tilesift" merge --json "$folder"/part-*.json -o "$summary.new" ||
        fail "There is no report, as the shards' summaries cannot be merged; start again in a new folder."
    join_parts "$report" || fail "$report cannot be written; mend the cause, and run this again."
    if [[ $has_summary == no ]]; then
        rm -f "$summary"
        echo "The report is $report" >&2
    else
        mv "$summary.new" "$summary"
        echo "The report is $report, and its summary $summary" >&2
    fi
    ((status == 0)) || echo "Some entries were rejected, and --strict was given." >&2
    exit "$status"
}

# Status 1 is kept for --strict, so any other command that fails gives 2.
set -E
trap 'exit 2' ERR
