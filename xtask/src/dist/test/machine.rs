//! What runs the programs of a platform: this machine, QEMU or Wine.

use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use anyhow::{Context, Result, ensure};
use tempfile::TempDir;

use crate::dist::platform::{LINUX_ARM, Platform, WINDOWS};
use crate::dist::tools::Tools;
use crate::process::run_openly;

/// Without its preloader, Wine now and then finds an address taken, and fails to start.
pub const INSTALL: &str =
    "on Debian, run: sudo apt-get install qemu-user-static libc6-arm64-cross wine wine64-preloader";
/// A folder that does not exist, so that no program, and no Rust, is found by its name.
pub const NO_PATH: &str = "/nowhere";
const ARM_ROOT: &str = "/usr/aarch64-linux-gnu";

pub struct Machine {
    pub platform: Platform,
    /// For Wine, also its private Windows.
    folder: TempDir,
}

impl Machine {
    pub fn start(platform: Platform) -> Result<Self> {
        let machine = Self { platform, folder: tempfile::tempdir()? };
        match platform {
            LINUX_ARM => {
                ensure!(Path::new(ARM_ROOT).is_dir(), "there is no {ARM_ROOT}; {INSTALL}");
                let mut qemu = Command::new("qemu-aarch64-static");
                run_openly(qemu.arg("--version").stdout(Stdio::null())).context(INSTALL)?;
            }
            WINDOWS => machine.start_wine()?,
            _ => {}
        }
        Ok(machine)
    }

    fn start_wine(&self) -> Result<()> {
        // Started by a command under test, Wine's services would keep that one's pipes open.
        // If this task is killed, they end after so many idle seconds.
        run_openly(self.wine("wineserver").arg("--persistent=600")).context(INSTALL)?;
        run_openly(self.wine("wine").args(["wineboot", "--init"])).context(INSTALL)?;
        self.mend_wine()
    }

    fn mend_wine(&self) -> Result<()> {
        let tools = Tools::install()?;
        let zig = |words: &str| {
            run_openly(tools.command("python-zig").args(words.split(' ')).current_dir(&self.folder))
        };
        fs::write(self.folder.path().join("quit_once.c"), include_str!("quit_once.c"))?;
        zig("cc -Wall -Wextra -Werror -shared quit_once.c -o quit_once.so")?;
        // Wine 8 lacks the DLL from which Rust takes random bytes. This one has no code, and only
        // forwards the call to an older function of the same use.
        fs::write(self.folder.path().join("empty.c"), "")?;
        zig("cc -target x86_64-windows-gnu -c empty.c -o empty.obj")?;
        zig("lld-link -dll -noentry -export:ProcessPrng=advapi32.SystemFunction036 \
             -out:drive_c/windows/system32/bcryptprimitives.dll empty.obj")
    }

    /// One of Wine's own programs, with no pipe to hold on to.
    pub fn wine(&self, program: &str) -> Command {
        let mut command = Command::new(program);
        command.envs(self.wine_variables());
        command.stdin(Stdio::null()).stdout(Stdio::null()).stderr(Stdio::null());
        command
    }

    fn wine_variables(&self) -> [(&'static str, String); 4] {
        [
            ("WINEPREFIX", self.folder.path().display().to_string()),
            ("WINEDEBUG", "-all".into()),
            // No downloads of .NET and a browser, and no entries in the user's menus.
            ("WINEDLLOVERRIDES", "mscoree,mshtml,winemenubuilder.exe=".into()),
            // Wine reads the names of files in this encoding.
            ("LC_ALL", "C.UTF-8".into()),
        ]
    }

    /// A program of this machine that becomes `program`, and so gets its signals.
    pub fn launcher(&self, program: &Path) -> Result<PathBuf> {
        let mut words: Vec<String> = match self.platform {
            LINUX_ARM => ["qemu-aarch64-static", "-L", ARM_ROOT].map(Into::into).into(),
            WINDOWS => {
                let variables =
                    self.wine_variables().map(|(name, value)| format!("{name}={value}"));
                let mend = format!("LD_PRELOAD={}/quit_once.so", self.folder.path().display());
                ["env".into(), mend].into_iter().chain(variables).chain(["wine".into()]).collect()
            }
            _ => vec!["env".into(), format!("PATH={NO_PATH}")],
        };
        words.push(program.display().to_string());
        let words = shlex::try_join(words.iter().map(String::as_str))?;
        let script = tempfile::tempdir_in(&self.folder)?.keep().join("launcher");
        fs::write(&script, format!("#!/bin/sh\nexec {words} \"$@\"\n"))?;
        fs::set_permissions(&script, fs::Permissions::from_mode(0o755))?;
        Ok(script)
    }
}

impl Drop for Machine {
    fn drop(&mut self) {
        if self.platform == WINDOWS {
            for flag in ["--kill", "--wait"] {
                let _ = self.wine("wineserver").arg(flag).status();
            }
        }
    }
}
