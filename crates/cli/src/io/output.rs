//! Where the answers go: a stream that gets them as they come, or a file that gets all or none.

use std::fs::File;
use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::Duration;

use same_file::Handle;

use super::replace::{Replacement, are_one_file, destination};
use super::{console, is_standard, lock, stop};
use crate::failure::{Failure, Result};

/// What a pipe holds at the least.
const BUFFER_BYTES: usize = 64 << 10;
/// Pieces that go out one by one, so that a short answer needs no thread.
const UNBUFFERED_PIECES: u64 = 64;
/// The longest that a later piece waits for others to join it.
const LONGEST_WAIT: Duration = Duration::from_millis(50);

pub struct Output {
    name: PathBuf,
    sink: Arc<Mutex<Sink>>,
    pieces: u64,
    is_terminal: bool,
}

struct Sink {
    buffer: Vec<u8>,
    target: Target,
    /// What a write in the background ran into.
    failure: Option<io::Error>,
}

enum Target {
    Stream { stream: Box<dyn Write + Send>, is_terminal: bool },
    File { path: PathBuf, replacement: Option<Replacement> },
}

impl Output {
    /// Opens `path` or else standard output. It must be none of the files in `spared`.
    pub fn open(path: Option<&Path>, spared: &[&Path]) -> Result<Self> {
        let path = path.filter(|path| !is_standard(path));
        let name = path.unwrap_or(Path::new("standard output"));
        let target = Target::open(path).map_err(|error| Failure::writing(name, &error))?;
        if let Target::File { path, .. } = &target {
            require_spared(name, path, spared)?;
        }
        let is_terminal = matches!(target, Target::Stream { is_terminal: true, .. });
        let sink = Arc::new(Mutex::new(Sink { buffer: Vec::new(), target, failure: None }));
        Ok(Self { name: name.to_owned(), sink, pieces: 0, is_terminal })
    }

    pub fn is_terminal(&self) -> bool {
        self.is_terminal
    }

    /// Whether it is a terminal that wants colours.
    pub fn wants_colours(&self) -> bool {
        self.is_terminal && console::colours_allowed()
    }

    /// Writes whole lines, or a binary file, which a reader sees soon.
    pub fn write(&mut self, lines: impl AsRef<[u8]>) -> Result<()> {
        self.pieces += 1;
        if self.pieces == UNBUFFERED_PIECES {
            self.flush_in_background();
        }
        let mut sink = lock(&self.sink);
        sink.buffer.extend_from_slice(lines.as_ref());
        let is_early = self.pieces <= UNBUFFERED_PIECES && sink.is_stream();
        if is_early || sink.buffer.len() >= BUFFER_BYTES || sink.failure.is_some() {
            sink.flush().map_err(|error| Failure::writing(&self.name, &error))?;
        }
        Ok(())
    }

    fn flush_in_background(&self) {
        if !lock(&self.sink).is_stream() {
            return;
        }
        let sink = Arc::downgrade(&self.sink);
        let flush = |sink: Arc<Mutex<Sink>>| {
            let mut sink = lock(&sink);
            sink.failure = sink.flush().err();
            sink.failure.is_none()
        };
        // Without this thread the output is late, but whole.
        let _ = thread::Builder::new().spawn(move || {
            while sink.upgrade().is_some_and(flush) {
                thread::sleep(LONGEST_WAIT);
            }
        });
    }

    /// Writes the last lines, and puts a file in place. Otherwise it stays as it was.
    pub fn finish_with(mut self, lines: &str) -> Result<()> {
        self.write(lines)?;
        lock(&self.sink).commit().map_err(|error| Failure::writing(&self.name, &error))
    }
}

impl Drop for Output {
    /// A stream gets what was found before a run ended early.
    fn drop(&mut self) {
        let mut sink = lock(&self.sink);
        if sink.is_stream() {
            let _ = sink.flush();
        }
    }
}

/// Fails if `file`, which `name` leads to, is one of the `spared`.
pub fn require_spared(name: &Path, file: &Path, spared: &[&Path]) -> Result<()> {
    let Some(other) = spared.iter().find(|other| leads_to(other, file)) else { return Ok(()) };
    let (name, other) = (name.display(), if is_standard(other) { name } else { other }.display());
    Err(Failure::refused(format!(
        "writing to {name} would destroy {other}, which this run reads; choose another name"
    )))
}

fn leads_to(path: &Path, file: &Path) -> bool {
    if is_standard(path) {
        return Handle::stdin()
            .is_ok_and(|ours| Handle::from_path(file).is_ok_and(|it| it == ours));
    }
    destination(path).is_ok_and(|found| found.is_some_and(|found| are_one_file(&found, file)))
}

/// Lets a pipe on standard output take several buffers, so that the search and the reader run side
/// by side instead of in turns. Anything else refuses, and stays as it is.
fn widen_pipe() {
    #[cfg(target_os = "linux")]
    {
        use rustix::pipe::{fcntl_getpipe_size, fcntl_setpipe_size};
        let wanted = 4 * BUFFER_BYTES;
        if fcntl_getpipe_size(io::stdout()).is_ok_and(|bytes| bytes < wanted) {
            let _ = fcntl_setpipe_size(io::stdout(), wanted);
        }
    }
}

impl Target {
    fn open(path: Option<&Path>) -> io::Result<Self> {
        let Some(path) = path else {
            widen_pipe();
            return Ok(Self::stream(io::stdout()));
        };
        let Some(path) = destination(path)? else {
            return Ok(Self::stream(File::options().append(true).open(path)?));
        };
        Replacement::rehearse(&path)?;
        Ok(Self::File { path, replacement: None })
    }

    fn stream(stream: impl Write + IsTerminal + Send + 'static) -> Self {
        Self::Stream { is_terminal: stream.is_terminal(), stream: Box::new(stream) }
    }
}

impl Sink {
    fn is_stream(&self) -> bool {
        matches!(self.target, Target::Stream { .. })
    }

    fn flush(&mut self) -> io::Result<()> {
        let written = self.failure.take().map_or_else(|| self.write_buffer(), Err);
        // Also after a failure, since a second try would repeat the part that got through.
        self.buffer.clear();
        written
    }

    fn write_buffer(&mut self) -> io::Result<()> {
        match &mut self.target {
            Target::Stream { .. } if self.buffer.is_empty() => {}
            Target::Stream { stream, is_terminal } => {
                let bytes = &self.buffer;
                let mut write = || stop::write_or_quit(bytes.len(), || stream.write_all(bytes));
                if *is_terminal { console::under_bar(write) } else { write() }?;
            }
            Target::File { replacement: Some(started), .. } => started.write(&self.buffer)?,
            Target::File { path, replacement } => {
                // From here on there is a copy to remove if the run is stopped.
                stop::stop_gently();
                replacement.insert(Replacement::start(path)?).write(&self.buffer)?;
            }
        }
        Ok(())
    }

    fn commit(&mut self) -> io::Result<()> {
        self.flush()?;
        match &mut self.target {
            Target::File { replacement, .. } => {
                replacement.take().map_or(Ok(()), Replacement::commit_or_keep)
            }
            Target::Stream { stream, .. } => stream.flush(),
        }
    }
}
