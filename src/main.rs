//! The `pinball` program.

// The Windows archive has a second copy to double-click, which opens no console beside the game.
#![cfg_attr(no_console, windows_subsystem = "windows")]

#[cfg(not(target_family = "wasm"))]
fn main() -> std::process::ExitCode {
    pinball::cli::run()
}

/// The page and its workers call what `src/web` exports, so this only links it.
#[cfg(target_family = "wasm")]
fn main() {
    use pinball as _;
}
