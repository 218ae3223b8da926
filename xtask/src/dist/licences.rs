//! The licences of all that is linked into a program: crates, Rust's library and Zig's runtime.

use anyhow::Result;

use super::platform::{Platform, System};
use super::tools::Tools;
use crate::cargo::ask_rustc;
use crate::case::read;
use crate::licences;

/// A file for a package to carry.
pub struct Notice {
    pub name: &'static str,
    pub text: String,
}

pub fn notices(tools: &Tools, platform: Platform, package: &str) -> Result<[Notice; 2]> {
    let mut runtimes =
        vec![("Zig's runtime", "LICENSE"), ("libunwind", "lib/libunwind/LICENSE.TXT")];
    if platform.system == System::Windows {
        runtimes.push(("mingw-w64", "lib/libc/mingw/COPYING"));
    }
    let zig = tools.zig_folder()?;
    let runtimes = runtimes.into_iter().map(|(title, file)| Ok((title, read(&zig.join(file))?)));
    let text = licences::text(package, platform.target, runtimes.collect::<Result<_>>()?)?;
    let rust = read(&ask_rustc(&["sysroot"])?.join("share/doc/rust/COPYRIGHT-library.html"))?;
    Ok([
        Notice { name: "LICENSE-THIRD-PARTY.txt", text },
        Notice { name: "LICENSE-RUST-LIBRARY.html", text: rust },
    ])
}
