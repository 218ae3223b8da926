//! The command `excover`.

fn main() {
    exact_cover_cli::run(std::env::args_os().collect(), None)
}
