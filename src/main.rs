//! The `pinball` program.

fn main() -> std::process::ExitCode {
    pinball::cli::run()
}
