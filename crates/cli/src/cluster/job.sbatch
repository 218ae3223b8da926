#!/bin/sh
#SBATCH --job-name=excover
#SBATCH --array=0-@LAST_TASK@
#SBATCH --requeue
#SBATCH --open-mode=append
#
# Submit with `sbatch job.sbatch`, adding your site's flags, such as --cpus-per-task and --time.
# Submit it again after any failure: finished units are skipped, and others go on from their
# checkpoints. When all are done, `excover merge` on this folder prints the total.
#
# EXCOVER        the program, if the nodes have it elsewhere
# EXCOVER_UNITS  this folder, if it has moved
# EXCOVER_FLAGS  more flags for `excover work`
# EXCOVER_TASKS  N, to go with a smaller --array=0-(N-1)

set -fu
program=@PATH@
folder=@PATH@
program=${EXCOVER:-$program}
folder=${EXCOVER_UNITS:-$folder}
tasks=${EXCOVER_TASKS:-@TASKS@}

# A job that is submitted from another inherits that one's variables, and Slurm overwrites only
# those that it sets. Which are stale cannot be told, so the smaller of two figures holds.
least() {
    if [ "$1" -gt 0 ] && { [ "$2" -le 0 ] || [ "$1" -lt "$2" ]; }; then echo "$1"; else echo "$2"; fi
}
# Without --cpus-per-task, as under --exclusive, take all that the job has on this node.
threads=$(least "${SLURM_CPUS_PER_TASK:-0}" "${SLURM_CPUS_ON_NODE:-0}")
[ "$threads" -gt 0 ] || threads=1

# Memo tables get half of the job's memory, where Slurm sets a limit.
megabytes=$(least "${SLURM_MEM_PER_NODE:-0}" $((${SLURM_MEM_PER_CPU:-0} * threads)))
memory=
[ "$megabytes" -gt 1 ] && memory=--memory=$((megabytes / 2))M

# On a requeue or at the time limit, let the worker write its checkpoint.
stop_worker() {
    [ -z "${!:-}" ] || kill -TERM $! 2>/dev/null
    wait
}
trap 'stop_worker; exit 143' TERM
# As a background job, the worker ignores Ctrl-C.
trap 'stop_worker; trap - INT; kill -INT $$' INT

status=0
unit=$((${SLURM_ARRAY_TASK_ID:?submit this script with sbatch} + 1))
while [ "$unit" -le @UNITS@ ]; do
    name=$(printf %04d.unit "$unit")
    "$program" work --threads="$threads" $memory ${EXCOVER_FLAGS:-} -- "$folder/$name" &
    wait $! || status=$?
    # A unit that fails holds up no other, but a signal ends the task.
    [ "$status" -gt 128 ] && break
    unit=$((unit + tasks))
done
exit "$status"
