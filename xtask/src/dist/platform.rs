//! The platforms of a release, and the names of their files.

use std::env::consts::{ARCH, OS};

use anyhow::{Context, Result};
use clap::ValueEnum;
use clap::builder::PossibleValue;

use super::VERSION;

/// The oldest glibc that the Linux builds run on, which is that of manylinux2014.
pub const GLIBC: [u32; 2] = [2, 17];
/// The first that runs on ARM.
pub const OLDEST_MACOS: [u32; 2] = [11, 0];

#[derive(Clone, Copy, PartialEq)]
pub enum System {
    Linux,
    MacOs,
    Windows,
}

#[derive(Clone, Copy, PartialEq)]
pub struct Platform {
    pub name: &'static str,
    pub target: &'static str,
    pub system: System,
    /// What Python calls the processor on this system.
    machine: &'static str,
}

pub const LINUX: Platform = Platform {
    name: "linux-x86_64",
    target: "x86_64-unknown-linux-gnu",
    system: System::Linux,
    machine: "x86_64",
};
pub const LINUX_ARM: Platform = Platform {
    name: "linux-arm64",
    target: "aarch64-unknown-linux-gnu",
    system: System::Linux,
    machine: "aarch64",
};
const MACOS: Platform = Platform {
    name: "macos-x86_64",
    target: "x86_64-apple-darwin",
    system: System::MacOs,
    machine: "x86_64",
};
pub const MACOS_ARM: Platform = Platform {
    name: "macos-arm64",
    target: "aarch64-apple-darwin",
    system: System::MacOs,
    machine: "arm64",
};
pub const WINDOWS: Platform = Platform {
    name: "windows-x86_64",
    target: "x86_64-pc-windows-gnu",
    system: System::Windows,
    machine: "amd64",
};

impl ValueEnum for Platform {
    fn value_variants<'a>() -> &'a [Self] {
        &[LINUX, LINUX_ARM, WINDOWS, MACOS_ARM, MACOS]
    }

    fn to_possible_value(&self) -> Option<PossibleValue> {
        Some(self.name.into())
    }
}

#[derive(clap::Args)]
pub struct Selection {
    /// Only these platforms
    #[arg(long, value_name = "PLATFORM", value_delimiter = ',')]
    only: Vec<Platform>,
}

impl Selection {
    pub fn chosen(&self) -> impl Iterator<Item = Platform> {
        let all = Platform::value_variants().iter().copied();
        all.filter(|platform| self.only.is_empty() || self.only.contains(platform))
    }
}

impl Platform {
    pub fn host() -> Result<Self> {
        let is_this = |platform: &Self| OS == "linux" && platform.machine == ARCH;
        [LINUX, LINUX_ARM].into_iter().find(is_this).context("this needs Linux on x86-64 or ARM")
    }

    pub fn command_name(self) -> &'static str {
        if self.system == System::Windows { "excover.exe" } else { "excover" }
    }

    /// The name under which Python finds `excover._native`.
    pub fn module_name(self) -> &'static str {
        if self.system == System::Windows { "_native.pyd" } else { "_native.abi3.so" }
    }

    /// The one folder in its archive.
    pub fn archive_stem(self) -> String {
        format!("excover-{VERSION}-{}", self.name)
    }

    pub fn archive_name(self) -> String {
        self.archive_stem() + if self.system == System::Windows { ".zip" } else { ".tar.gz" }
    }

    /// The platform tags of its wheel.
    pub fn wheel_tags(self) -> Vec<String> {
        let systems = match self.system {
            System::Linux => {
                vec![format!("manylinux_{}_{}", GLIBC[0], GLIBC[1]), "manylinux2014".into()]
            }
            System::MacOs => vec![format!("macosx_{}_{}", OLDEST_MACOS[0], OLDEST_MACOS[1])],
            System::Windows => vec!["win".into()],
        };
        systems.iter().map(|system| format!("{system}_{}", self.machine)).collect()
    }
}
