//! `job.sbatch`, run by a shell as Slurm would. `cargo xtask cluster-test` has the real thing.

use rustix::process::Signal;

use crate::scratch::{Scratch, queens, wait_until};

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
fn a_stopped_task_waits_for_its_workers_checkpoint() {
    for (signal, status) in [(Signal::TERM, 143), (Signal::INT, 130)] {
        let scratch = Scratch::with_endless_problem();
        scratch.answer("solve endless.dlx --split 1 --units u");
        let mut task =
            scratch.spawn("exec env --default-signal SLURM_ARRAY_TASK_ID=0 sh u/job.sbatch");
        wait_until(|| scratch.path("u/0001.checkpoint").exists());
        task.signal(signal);
        task.wait().fails(status, &["terminated", "goes on from"]);
    }
}

#[test]
fn a_task_uses_the_cores_and_half_the_memory_that_it_was_given() {
    let scratch = Scratch::new();
    scratch.answer("solve fixtures/solve/knuth.dlx --split 1 --units u");
    for (given, flags) in [
        ("", "--threads=1 -- "),
        ("SLURM_CPUS_ON_NODE=48", "--threads=48 -- "),
        ("SLURM_CPUS_ON_NODE=48 SLURM_MEM_PER_CPU=100", "--threads=48 --memory=2400M "),
        ("SLURM_CPUS_ON_NODE=48 SLURM_CPUS_PER_TASK=4", "--threads=4 -- "),
        ("SLURM_CPUS_PER_TASK=4 SLURM_MEM_PER_NODE=900", "--threads=4 --memory=450M "),
        // Each with a variable that the job inherited from the one that submitted it.
        (
            "SLURM_CPUS_ON_NODE=2 SLURM_MEM_PER_CPU=100 SLURM_MEM_PER_NODE=64000",
            "--threads=2 --memory=100M ",
        ),
        (
            "SLURM_CPUS_ON_NODE=2 SLURM_MEM_PER_CPU=8000 SLURM_MEM_PER_NODE=900",
            "--threads=2 --memory=450M ",
        ),
        (
            "SLURM_CPUS_ON_NODE=2 SLURM_MEM_PER_CPU=100 SLURM_MEM_PER_NODE=0",
            "--threads=2 --memory=100M ",
        ),
        ("SLURM_CPUS_ON_NODE=2 SLURM_CPUS_PER_TASK=64", "--threads=2 -- "),
    ] {
        let task = format!("env -i {given} EXCOVER=echo SLURM_ARRAY_TASK_ID=0 sh u/job.sbatch");
        let command = scratch.sh(&task).out;
        assert!(command.starts_with(&format!("work {flags}")), "{given}: {command}");
    }
}
