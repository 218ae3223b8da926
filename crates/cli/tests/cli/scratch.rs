//! A temporary folder that holds a copy of `fixtures/`, and runs commands.

use std::fs;
use std::os::unix::process::ExitStatusExt;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Output, Stdio};
use std::time::{Duration, Instant};

use rustix::process::{Pid, Signal, kill_process};
use sha2::{Digest, Sha256};
use tempfile::TempDir;

/// A small input of each family with several solutions, and their number.
pub const EXAMPLES: [(&str, usize); 8] = [
    ("domino fixtures/domino/full-set.in", 24),
    ("triangle fixtures/triangle/equal-pieces.in", 43),
    ("solve fixtures/solve/multiplicities.dlx", 18),
    ("dominosa fixtures/dominosa/game-ids.in --puzzle 3", 6),
    ("tiling fixtures/tiling/pentominoes-3x20.toml", 8),
    ("edges fixtures/edges/hexagon.toml", 12),
    ("matrix fixtures/matrix/shifts.csv", 3),
    ("sudoku fixtures/sudoku/small.txt", 12),
];

pub struct Scratch(TempDir);

#[derive(Debug)]
pub struct Ran {
    pub status: Option<i32>,
    pub out: String,
    pub err: String,
}

pub fn repository() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..")
}

impl Scratch {
    pub fn new() -> Self {
        let scratch = Self(TempDir::new().unwrap());
        copy(&repository().join("fixtures"), &scratch.path("fixtures"));
        scratch
    }

    /// With `endless.dlx`: 28 queens, whose solutions are easy to find and far too many to count.
    pub fn with_endless_problem() -> Self {
        let scratch = Self::new();
        scratch.write("endless.dlx", queens(28));
        scratch
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        fs::write(self.path(name), contents).unwrap();
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    pub fn names(&self, folder: &str) -> Vec<String> {
        let entries = fs::read_dir(self.path(folder)).unwrap();
        let mut names: Vec<_> =
            entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
        names.sort();
        names
    }

    /// Edits a stored file and gives it the checksum that makes it whole again.
    pub fn forge(&self, name: &str, from: &str, to: &str) {
        let text = self.read(name);
        let text = text[..text.rfind("sha256 ").unwrap()].replacen(from, to, 1);
        assert!(text.contains(to));
        let sum: String = Sha256::digest(&text).iter().map(|byte| format!("{byte:02x}")).collect();
        self.write(name, format!("{text}sha256 {sum}\n"));
    }

    /// A shell that runs `script` here, with `excover` on its path.
    pub fn shell(&self, script: &str) -> Command {
        let binaries = Path::new(env!("CARGO_BIN_EXE_excover")).parent().unwrap().display();
        let mut shell = Command::new("sh");
        shell.args(["-c", script]).current_dir(self.0.path());
        shell.env("PATH", format!("{binaries}:{}", std::env::var("PATH").unwrap()));
        shell.env("TERM", "xterm").env_remove("NO_COLOR");
        shell.stdin(Stdio::null()).stdout(Stdio::piped()).stderr(Stdio::piped());
        shell
    }

    pub fn sh(&self, script: &str) -> Ran {
        self.shell(script).output().unwrap().into()
    }

    pub fn start(&self, arguments: &str) -> Running {
        self.spawn(&format!("exec excover {arguments}"))
    }

    /// As [`Self::start`], but heeding signals even where the test runner ignores them.
    pub fn start_in_foreground(&self, arguments: &str) -> Running {
        self.spawn(&format!("exec env --default-signal excover {arguments}"))
    }

    pub fn spawn(&self, script: &str) -> Running {
        Running(Some(self.shell(script).spawn().unwrap()))
    }

    pub fn run(&self, arguments: &str) -> Ran {
        self.start(arguments).wait()
    }

    /// What a command prints, which must succeed.
    #[track_caller]
    pub fn answer(&self, arguments: &str) -> String {
        let ran = self.run(arguments);
        assert_eq!(ran.status, Some(0), "{arguments}: {ran:?}");
        ran.out
    }
}

impl Ran {
    /// Asserts that it ended with `status`, said all of `words`, and gave no answer.
    #[track_caller]
    pub fn fails(&self, status: i32, words: &[&str]) {
        assert_eq!((self.status, &*self.out), (Some(status), ""), "{self:?}");
        assert!(words.iter().all(|word| self.err.contains(word)), "{words:?} in {self:?}");
    }
}

impl From<Output> for Ran {
    fn from(output: Output) -> Self {
        let text = |bytes| String::from_utf8(bytes).unwrap();
        // As a shell shows it.
        let status = output.status.code().or(output.status.signal().map(|signal| 128 + signal));
        Self { status, out: text(output.stdout), err: text(output.stderr) }
    }
}

/// A process that does not outlive a failed test.
pub struct Running(pub Option<Child>);

impl Running {
    pub fn child(&mut self) -> &mut Child {
        self.0.as_mut().unwrap()
    }

    pub fn has_ended(&mut self) -> bool {
        self.child().try_wait().unwrap().is_some()
    }

    pub fn signal(&mut self, signal: Signal) {
        kill_process(Pid::from_child(self.child()), signal).unwrap();
    }

    pub fn wait(mut self) -> Ran {
        self.0.take().unwrap().wait_with_output().unwrap().into()
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        if let Some(child) = &mut self.0 {
            let _ = child.kill().and_then(|()| child.wait());
        }
    }
}

/// The limit only turns a hang into a failure.
#[track_caller]
pub fn wait_until(mut holds: impl FnMut() -> bool) {
    let start = Instant::now();
    while !holds() {
        assert!(start.elapsed() < Duration::from_secs(120), "waited in vain");
        std::thread::sleep(Duration::from_millis(2));
    }
}

pub fn queens(n: usize) -> String {
    let mut text: String = (0..n).map(|line| format!("r{line} c{line} ")).collect();
    text += "|";
    text.extend((0..2 * n - 1).map(|diagonal| format!(" a{diagonal} b{diagonal}")));
    for (row, column) in (0..n * n).map(|cell| (cell / n, cell % n)) {
        text += &format!("\nr{row} c{column} a{} b{}", row + column, n - 1 + row - column);
    }
    text
}

/// Random 3-SAT, with too many clauses to be satisfied and too many variables for that to be shown.
pub fn hard_formula() -> String {
    let (variables, clauses, mut random) = (700, 3300, fastrand::Rng::with_seed(1));
    let mut text: String = (0..clauses).map(|clause| format!("c{clause} ")).collect();
    text += "|";
    text.extend((0..variables).map(|variable| format!(" x{variable}")));
    for literal in 0..3 * clauses {
        text += &format!("\nc{} x{}:{}", literal / 3, random.u32(..variables), random.u8(..2));
    }
    text
}

pub fn json_lines(text: &str) -> Vec<serde_json::Value> {
    text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

fn copy(from: &Path, to: &Path) {
    if from.is_dir() {
        fs::create_dir(to).unwrap();
        for entry in fs::read_dir(from).unwrap() {
            let name = entry.unwrap().file_name();
            copy(&from.join(&name), &to.join(&name));
        }
    } else {
        fs::write(to, fs::read(from).unwrap()).unwrap();
    }
}
