#!/usr/bin/env bash
#SBATCH --job-name=tilesift
#SBATCH --array=1-100
#SBATCH --cpus-per-task=4
#SBATCH --mem=256M
#SBATCH --time=00:30:00
#SBATCH --requeue
# One shard for each task of a job array. Submit it again to do only the shards that are not whole.
#   sbatch slurm.sbatch FOLDER [SCORE-OPTION...] LIST...
# To queue only shard 17 of 100:
#   SHARDS=100 sbatch --array=17 slurm.sbatch FOLDER ...
# When all are done:
#   join-array FOLDER
# Slurm runs a copy of this file from its own folder, so it cannot source common.sh, which describes plan_job and the receipts.
set -euo pipefail
trap 'exit 2' ERR

fail() {
    echo "$*" >&2
    exit 2
}

# shard_field NAME: a number from the "shard" object of the summary on standard input.
shard_field() {
    sed -n "/^  \"shard\": {/,\$ s/^    \"$1\": \([0-9]*\),\$/\1/p"
}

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
    [[ $suffix == xlsx ]] || suffix+=.zst
    part_suffix=$suffix
    ((${#partial[@]} == 0)) || part_suffix=partial
}

receipt() {
    local sizes files=("$part.$part_suffix")
    [[ $has_summary == no ]] || files+=("$part.json")
    sizes=$(stat --dereference --printf ' %s' "${files[@]}" 2>/dev/null) && echo "$1 $fingerprint$sizes"
}

(($# >= 2)) || fail "usage: [SHARDS=N] sbatch [--array=TASKS] slurm.sbatch FOLDER [SCORE-OPTION...] LIST..."
tilesift=${TILESIFT:-tilesift} folder=$1
shift
[[ $folder != *'{shard}'* ]] || fail "tilesift would replace {shard} in the folder's name; choose another name."
[[ $folder != -* ]] || folder=./$folder
mkdir -p "$folder"

# sbatch drops every lone ":" from the arguments, so put it back where --delimiter is left with no value.
arguments=()
while (($# > 0)); do
    arguments+=("$1")
    [[ $1 != --delimiter ]] || [[ $# -gt 1 && $2 != -?* && ($2 == ? || $2 == tab || ! -f $2) ]] || arguments+=(:)
    shift
done
set -- "${arguments[@]}"
plan_job "$@"

# Only an array that counts up from 0 or 1 with no gaps can be a whole job.
shards=${SHARDS:-}
if [[ -z $shards ]]; then
    lowest=${SLURM_ARRAY_TASK_MIN:-2}
    shards=$((${SLURM_ARRAY_TASK_MAX:-0} - lowest + 1))
    ((lowest <= 1 && shards == ${SLURM_ARRAY_TASK_COUNT:-$shards})) ||
        fail "These tasks are not a whole job array; set SHARDS to the number in the whole job, and list theirs in --array."
fi

# The summary of an empty list says which shard the program takes this task for.
scratch=$(mktemp "$folder/.task-XXXXXX")
trap 'rm -f "$scratch" "$scratch.array"' EXIT
summary=$("$tilesift" stats --quiet --json -T 1 --shard "auto/$shards" "$scratch") || exit 2
shard=$(shard_field index <<<"$summary") shards=$(shard_field count <<<"$summary")

# The first few tasks, submitted again, look like a smaller job, so ask the folder.
earlier=
[[ ! -s $folder/array ]] || read -r earlier _ <"$folder/array"
for file in "$folder"/part-*.json; do
    [[ -z $earlier ]] || break
    earlier=$(shard_field count 2>/dev/null <"$file" || true)
done
[[ ${earlier:-$shards} == "$shards" ]] ||
    fail "$folder holds a job of $earlier shards, not $shards; set SHARDS=$earlier to do some of them again, or use a new folder."

fingerprint=$(for word in "$@"; do
    printf '%s\0' "$word"
    [[ -f $word ]] || word=${word#--*=}
    [[ ! -f $word ]] || LC_ALL=C stat --dereference --format '%s %.9Y' -- "$word"
    [[ ! -f ${word%.dic*}.aff ]] || LC_ALL=C stat --dereference --format '%s %.9Y' -- "${word%.dic*}.aff"
done | sha256sum | cut -c 1-16)
echo "$shards $fingerprint $has_summary $suffix $part_suffix $memory" >"$scratch.array"
mv "$scratch.array" "$folder/array"

printf -v part '%s/part-%0*d' "$folder" "${#shards}" "$shard"
if [[ -f $part.done ]] && read -r status rest <"$part.done" && [[ "$status $rest" == "$(receipt "$status")" ]]; then
    exit "$status"
fi
rm -f "$part.done" "$part.$part_suffix" "$part.json"
# Where Slurm does not confine tasks, each of these makes OpenMP bind them all to the same cores.
unset OMP_PROC_BIND OMP_PLACES GOMP_CPU_AFFINITY KMP_AFFINITY
status=0 outputs=(-o "$part.$part_suffix")
[[ $has_summary == no ]] || outputs+=(--summary "$part.json")
"$tilesift" "$command" -T "${SLURM_CPUS_PER_TASK:-0}" --shard "$shard/$shards" "${outputs[@]}" "${partial[@]}" "$@" || status=$?
((status <= 1)) || fail "Shard $shard of $shards failed with status $status."
receipt "$status" >"$part.done" || fail "Shard $shard of $shards left no part; give no -o or --summary, as the recipe sets them."
exit "$status"
