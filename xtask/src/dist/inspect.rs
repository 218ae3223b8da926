//! What can be told of a build without running it: that it asks nothing of its system which the
//! oldest one lacks, and names no folder of this machine.

use anyhow::{Context, Result, ensure};
use object::macho::{LC_CODE_SIGNATURE, LinkeditDataCommand};
use object::read::macho::{LoadCommandVariant, MachOFile64};
use object::{Endianness, ImportFlags, NameOrOrdinal, Object};

use super::compile::private_folders;
use super::platform::{GLIBC, MACOS_ARM, OLDEST_MACOS, Platform, System};
use super::signature;

/// Of the libraries that manylinux2014 allows, those of glibc.
const LINUX_LIBRARIES: &[&str] =
    &["libc.so.6", "libm.so.6", "libdl.so.2", "libpthread.so.0", "libutil.so.1", "ld-linux-"];
const MACOS_LIBRARIES: &[&str] =
    &["/usr/lib/libsystem.b.dylib", "/usr/lib/libiconv.2.dylib", "/usr/lib/libcharset.1.dylib"];
/// All are parts of Windows 10.
const WINDOWS_LIBRARIES: &[&str] = &[
    "api-ms-win-core-",
    "api-ms-win-crt-",
    "advapi32.dll",
    "bcryptprimitives.dll",
    "kernel32.dll",
    "ntdll.dll",
    "ole32.dll",
    "shell32.dll",
    "user32.dll",
    "userenv.dll",
    "ws2_32.dll",
];
const ENTRY: &[u8] = b"PyInit__native";

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    Command,
    Module,
}

pub fn inspect(platform: Platform, kind: Kind, bytes: &[u8]) -> Result<()> {
    let file = object::File::parse(bytes)?;
    check_libraries(platform, kind, &file)?;
    match platform.system {
        System::Linux => check_glibc(&file, GLIBC)?,
        System::MacOs => check_macos(bytes, platform == MACOS_ARM)?,
        System::Windows => {}
    }
    if kind == Kind::Module {
        let exports = file.exports()?.collect::<Result<Vec<_>, _>>()?;
        let is_entry =
            |name| matches!(name, NameOrOrdinal::Name::<&[u8]>(it) if it.ends_with(ENTRY));
        ensure!(exports.iter().any(|it| is_entry(it.name())), "Python would find no entry in it");
    }
    let text = String::from_utf8_lossy(bytes);
    for (folder, _) in private_folders()? {
        let folder = folder.display();
        // A short name, such as /src, is also a part of many harmless paths.
        let is_named = ["target", "crates", "index.", "lib/rustlib"]
            .iter()
            .any(|inside| text.contains(&format!("{folder}/{inside}")));
        ensure!(!is_named, "it names the folder {folder}");
    }
    Ok(())
}

fn check_libraries(platform: Platform, kind: Kind, file: &object::File<'_>) -> Result<()> {
    let allowed = match platform.system {
        System::Linux => LINUX_LIBRARIES,
        System::MacOs => MACOS_LIBRARIES,
        System::Windows => WINDOWS_LIBRARIES,
    };
    for library in file.import_libraries()? {
        let name = String::from_utf8_lossy(library?.name()).to_lowercase();
        let is_there = allowed.iter().any(|start| name.starts_with(start))
            || kind == Kind::Module && name == "python3.dll";
        ensure!(is_there, "it needs {name}, which its system may lack");
    }
    Ok(())
}

fn check_glibc(file: &object::File<'_>, oldest: [u32; 2]) -> Result<()> {
    for import in file.imports()? {
        let ImportFlags::Elf { version: Some(version), .. } = import?.flags() else { continue };
        let version = String::from_utf8_lossy(version);
        let numbers = version.trim_start_matches("GLIBC_").split('.').map(str::parse);
        let is_old = numbers.collect::<Result<Vec<u32>, _>>().is_ok_and(|it| it[..] <= oldest[..]);
        ensure!(is_old, "it needs {version}");
    }
    Ok(())
}

fn check_macos(bytes: &[u8], needs_signature: bool) -> Result<()> {
    let file = MachOFile64::<Endianness>::parse(bytes)?;
    let (endian, mut commands) = (file.endian(), file.macho_load_commands()?);
    let (mut least, mut signature) = (None, None);
    while let Some(command) = commands.next()? {
        match command.variant()? {
            LoadCommandVariant::BuildVersion(it, ..) => least = Some(it.minos.get(endian)),
            LoadCommandVariant::VersionMin(it) => least = Some(it.version.get(endian)),
            _ if command.cmd() == LC_CODE_SIGNATURE => {
                signature = Some(command.data::<LinkeditDataCommand<_>>()?.dataoff.get(endian));
            }
            _ => {}
        }
    }
    let least = least.context("it names no oldest macOS")?;
    ensure!(
        [least.major(), least.minor().into()].map(u32::from) == OLDEST_MACOS,
        "it is for macOS {least}"
    );
    ensure!(signature.is_some() || !needs_signature, "it has no signature");
    signature.map_or(Ok(()), |start| signature::verify(bytes, start as usize))
}

#[cfg(all(test, target_os = "linux", target_env = "gnu"))]
mod tests {
    use super::*;
    use crate::dist::platform::{LINUX, WINDOWS};

    #[test]
    fn a_build_for_this_machine_alone_is_refused() {
        let bytes = std::fs::read(std::env::current_exe().unwrap()).unwrap();
        let fault = |platform| inspect(platform, Kind::Command, &bytes).unwrap_err().to_string();
        assert!(fault(LINUX).contains("it needs libgcc_s.so.1"));
        assert!(fault(WINDOWS).contains("which its system may lack"));

        let file = object::File::parse(&bytes[..]).unwrap();
        assert!(check_glibc(&file, [2, 1]).unwrap_err().to_string().starts_with("it needs G"));
    }
}
