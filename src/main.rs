//! The `pinball` program.

#[cfg(not(target_family = "wasm"))]
fn main() -> std::process::ExitCode {
    pinball::cli::run()
}

/// The page and its workers call what `src/web` exports, so this only links it.
#[cfg(target_family = "wasm")]
fn main() {
    use pinball as _;
}
