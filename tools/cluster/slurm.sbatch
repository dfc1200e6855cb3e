#!/usr/bin/env bash
#SBATCH --job-name=tilesift
#SBATCH --array=1-100
#SBATCH --cpus-per-task=4
#SBATCH --mem=256M
#SBATCH --time=00:30:00
#SBATCH --requeue
# One shard for each task of a job array:
#   sbatch slurm.sbatch FOLDER [SCORE-OPTION...] LIST...
# To do shard 17 of 100 again:
#   SHARDS=100 sbatch --array=17 slurm.sbatch FOLDER ...
# When all are done:
#   tilesift merge FOLDER/part-*.json && cat FOLDER/part-*.csv.zst > report.csv.zst
set -euo pipefail

folder=$1
shift
shard=auto
[[ -z ${SHARDS:-} ]] || shard=$SLURM_ARRAY_TASK_ID/$SHARDS
mkdir -p "$folder"
exec "${TILESIFT:-tilesift}" score -T "${SLURM_CPUS_PER_TASK:-0}" --shard "$shard" \
    -o "$folder/part-{shard}.csv.zst" --summary "$folder/part-{shard}.json" "$@"
