//! Zig and the packaging tools, in a Python environment of their own.

use std::path::PathBuf;
use std::process::Command;
use std::time::Duration;
use std::{env, fs};

use anyhow::{Context, Result};

use super::workshop;
use crate::cargo::root;
use crate::process::{output_of, run_openly};

/// For a tool that compiles nothing.
pub const LIMIT: Duration = Duration::from_secs(600);
const REQUIREMENTS: &str = include_str!("requirements.txt");

pub struct Tools {
    programs: PathBuf,
    search_path: std::ffi::OsString,
}

impl Tools {
    /// Installs them, unless these very versions are there.
    pub fn install() -> Result<Self> {
        let folder = workshop().join("tools");
        let programs = folder.join("bin");
        // The scripts of an environment name its folder, so one that has moved is of no use.
        let (stamp, wanted) = (folder.join("installed"), format!("{folder:?}\n{REQUIREMENTS}"));
        if fs::read_to_string(&stamp).ok().as_ref() != Some(&wanted) {
            eprintln!("installing Zig and the packaging tools in {}", folder.display());
            run_openly(Command::new("python3").args(["-m", "venv", "--clear"]).arg(&folder))
                .context("this needs Python; on Debian: sudo apt-get install python3-venv")?;
            let mut pip = Command::new(programs.join("pip"));
            pip.args(["install", "--quiet", "--disable-pip-version-check", "--only-binary=:all:"]);
            run_openly(pip.args(REQUIREMENTS.lines()))?;
            fs::write(stamp, wanted)?;
        }
        let others = env::var_os("PATH").unwrap_or_default();
        let search_path =
            env::join_paths([programs.clone()].into_iter().chain(env::split_paths(&others)))?;
        Ok(Self { programs, search_path })
    }

    /// One of them, at the top of the checkout, with the others on its path.
    pub fn command(&self, program: &str) -> Command {
        let mut command = Command::new(self.programs.join(program));
        command.current_dir(root()).env("PATH", &self.search_path);
        command
    }

    pub fn zig_folder(&self) -> Result<PathBuf> {
        let script = "import ziglang; print(ziglang.__path__[0])";
        Ok(output_of(self.command("python").args(["-c", script]))?.trim_end().into())
    }
}
