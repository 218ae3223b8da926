//! `job.sbatch`, run by a shell as Slurm would. `cargo xtask cluster-test` has the real thing.

use rustix::process::Signal;

use crate::scratch::{Running, Scratch, queens, wait_until};

#[test]
fn the_script_finishes_every_unit_in_a_folder_of_any_name() {
    let scratch = Scratch::new();
    scratch.write("queens.dlx", queens(11));
    let folder = "-a b'c\"$(touch oops)`touch oops`\\*%a @PATH@\n#SBATCH --hold";
    let script = "excover solve queens.dlx --split 5 --units=\"$1\" --engine links && \
        for task in 0 1; do \
            EXCOVER_TASKS=2 SLURM_ARRAY_TASK_ID=$task SLURM_MEM_PER_CPU=100 \
                sh \"./$1/job.sbatch\"; \
        done && excover merge -- \"$1\"";
    let ran = scratch.shell(script).args(["sh", folder]).output().unwrap();
    assert_eq!(ran.stdout, b"2680\n", "{ran:?}");
    assert!(!scratch.path("oops").exists());
}

#[test]
fn a_terminated_task_waits_for_its_workers_checkpoint() {
    let scratch = Scratch::with_endless_problem();
    scratch.answer("solve endless.dlx --split 1 --units u");
    let mut task = scratch.shell("SLURM_ARRAY_TASK_ID=0 exec sh u/job.sbatch");
    let mut task = Running(Some(task.spawn().unwrap()));
    wait_until(|| scratch.path("u/0001.checkpoint").exists());
    task.signal(Signal::TERM);
    task.wait().fails(143, &["terminated", "goes on from"]);
}
