//! The archive of a platform's command, with its completions and licences.

use std::fs;
use std::path::Path;
use std::process::Command;

use anyhow::Result;

use super::licences::Notice;
use super::platform::{Platform, System};
use crate::cargo::root;
use crate::process::{output_of, run_openly};

/// Each shell, and the name under which it looks for the script.
pub const COMPLETIONS: [(&str, &str); 5] = [
    ("bash", "excover.bash"),
    ("elvish", "excover.elv"),
    ("fish", "excover.fish"),
    ("powershell", "_excover.ps1"),
    ("zsh", "_excover"),
];
const DOCUMENTS: [&str; 4] = ["README.md", "CHANGELOG.md", "LICENSE-APACHE", "LICENSE-MIT"];

/// `completer` is the command for this machine, which writes the completions.
pub fn pack(
    platform: Platform,
    command: &Path,
    completer: &Path,
    notices: &[Notice],
    packages: &Path,
) -> Result<()> {
    let (scratch, stem) = (tempfile::tempdir()?, platform.archive_stem());
    let folder = scratch.path().join(&stem);
    fs::create_dir_all(folder.join("completions"))?;
    fs::copy(command, folder.join(platform.command_name()))?;
    for (shell, name) in COMPLETIONS {
        let script = output_of(Command::new(completer).args(["completions", shell]))?;
        fs::write(folder.join("completions").join(name), script)?;
    }
    for name in DOCUMENTS {
        fs::copy(root().join(name), folder.join(name))?;
    }
    for notice in notices {
        fs::write(folder.join(notice.name), &notice.text)?;
    }

    let (program, flags): (_, &[_]) = match platform.system {
        System::Windows => ("python3", &["-m", "zipfile", "--create"]),
        // The builder's user and umask are nothing to those who unpack it.
        _ => (
            "tar",
            &["--sort=name", "--owner=root:0", "--group=root:0", "--mode=u=rwX,go=rX", "-czf"],
        ),
    };
    let archive = packages.join(platform.archive_name());
    run_openly(Command::new(program).args(flags).arg(archive).arg(stem).current_dir(&scratch))
}
