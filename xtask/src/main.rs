//! Tasks for the maintainers of this workspace: `cargo xtask --help`.

mod bench;
mod cargo;
mod case;
mod cluster;
mod dist;
mod excover;
mod fuzz;
mod install;
mod licences;
mod process;
mod site;
mod verify;

use std::path::PathBuf;
use std::process::ExitCode;

use clap::Parser;

/// Tasks for the maintainers of this workspace
#[derive(Parser)]
#[command(bin_name = "cargo xtask")]
enum Task {
    /// Run the real binary over cases with known answers
    Verify(verify::Args),
    /// Measure the release build, and print Markdown tables
    Bench(bench::Args),
    /// Fill target/site/ with the studio as static files
    Site(site::Args),
    /// Feed damaged inputs to every reader, and fail on a panic or a misplaced fault
    Fuzz(fuzz::Args),
    /// Run a split count on a private one-node Slurm (Linux, as root)
    ClusterTest(cluster::Args),
    /// Import and install the last commit as an outsider would
    InstallTest,
    /// Fill target/dist/ with wheels, a source package and archives of the command (Linux)
    Dist(dist::Args),
    /// Run what is in target/dist/, with QEMU for ARM and Wine for Windows (Linux)
    #[cfg(unix)]
    DistTest(dist::test::Args),
    // The benchmarks start the following as processes of their own, to time and weigh them.
    #[command(hide = true)]
    DlxCrate,
    #[command(hide = true)]
    TinyProblems { problems: u64 },
    // The part of `cluster-test` that runs inside the namespaces.
    #[command(hide = true)]
    ClusterNode { binary: PathBuf, scratch: PathBuf },
}

fn main() -> ExitCode {
    let outcome = match Task::parse() {
        Task::Verify(args) => verify::run(args),
        Task::Bench(args) => bench::run(args),
        Task::Site(args) => site::run(&args),
        Task::Fuzz(args) => fuzz::run(&args),
        Task::ClusterTest(args) => cluster::run(args),
        Task::InstallTest => install::run(),
        Task::Dist(args) => dist::run(&args),
        #[cfg(unix)]
        Task::DistTest(args) => dist::test::run(&args),
        Task::DlxCrate => bench::count_with_dlx_crate(),
        Task::TinyProblems { problems } => bench::solve_tiny_problems(problems),
        Task::ClusterNode { binary, scratch } => cluster::run_inside(binary, &scratch),
    };
    outcome.map_or_else(
        |error| {
            eprintln!("error: {error:#}");
            ExitCode::FAILURE
        },
        |()| ExitCode::SUCCESS,
    )
}
