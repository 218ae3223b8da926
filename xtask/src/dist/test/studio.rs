//! The studio's server, and on Windows its way to the browser.

use std::fs;

use anyhow::Result;

use super::signals::Running;
use super::{LIMIT, Trial};
use crate::process::run_openly;
use crate::process::wait_for;

pub fn opens(trial: &Trial<'_>) -> Result<()> {
    crate::install::serves_the_page(trial.there)?;
    if !trial.is_windows() {
        return Ok(());
    }
    // The default browser of the private Windows only copies the file that it is to show.
    let browser = r#"C:\windows\system32\cmd.exe /c copy "%1" shown"#;
    for (key, value) in [(r"HKCR\.html", "copier"), (r"HKCR\copier\shell\open\command", browser)] {
        run_openly(trial.machine.wine("wine").args(["reg", "add", key, "/f", "/ve", "/d", value]))?;
    }

    let server = Running::start(&mut trial.command(trial.there, &["studio", "--port=0"]))?;
    wait_for("the browser", LIMIT, || {
        let shown = fs::read_to_string(trial.folder.join("shown")).unwrap_or_default();
        Ok(shown.contains("url=http://").then_some(()))
    })?;
    server.interrupt().map(drop)
}
