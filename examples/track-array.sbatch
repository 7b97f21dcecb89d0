#!/bin/bash
#SBATCH --job-name=trackbench
#SBATCH --cpus-per-task=2
#SBATCH --mem=4G
#SBATCH --time=04:00:00
#SBATCH --output=trackbench-%A_%a.log
#
# Shares a folder of videos among the tasks of a job array, with one result for each video:
#   sbatch --array=1-50 track-array.sbatch VIDEOS RESULTS [options of "trackbench track"]
# To finish what failed or ran out of time, submit it again. Finished videos are skipped.
set -euo pipefail

if [[ $# -lt 2 || -z ${SLURM_ARRAY_TASK_ID:-} ]]; then
  echo 'Usage: sbatch --array=1-N track-array.sbatch VIDEOS RESULTS [options of "trackbench track"]' >&2
  exit 2
fi
if ((SLURM_ARRAY_TASK_MAX - SLURM_ARRAY_TASK_MIN + 1 != SLURM_ARRAY_TASK_COUNT)); then
  echo "An array with gaps would leave videos out. Give one range, such as --array=1-50." >&2
  exit 2
fi

shard=$((SLURM_ARRAY_TASK_ID - SLURM_ARRAY_TASK_MIN + 1))/$SLURM_ARRAY_TASK_COUNT
exec trackbench track "$1" --out "$2" --shard "$shard" "${@:3}"
