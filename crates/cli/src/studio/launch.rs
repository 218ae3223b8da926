//! Opens the page in a browser. Other users can read a program's arguments, so the browser is given
//! a private file that leads to the address, and never the address itself.

use std::io::{self, Write};

use tempfile::TempPath;

/// Where the file leads to. The server then removes it, and sends the browser on to the page.
pub const ARRIVAL: &str = "opened";

/// The file, which must last until the browser has read it.
pub fn open_browser(address: &str) -> io::Result<TempPath> {
    let mut file = tempfile::Builder::new().prefix("excover-studio-").suffix(".html").tempfile()?;
    write!(
        file,
        "<!doctype html>\n<meta charset=\"utf-8\">\n<title>excover studio</title>\n\
         <meta http-equiv=\"refresh\" content=\"0; url={address}{ARRIVAL}\">\n\
         <a href=\"{address}{ARRIVAL}\">Open the studio</a>\n"
    )?;
    let path = file.into_temp_path();
    open::that_detached(&path)?;
    Ok(path)
}
