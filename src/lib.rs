//! 2D pinball on Bevy's ECS, with its own swept physics and tables as text files.
//!
//! Start reading at [`physics`], or at `docs/architecture.md`. Each module uses only those above it:
//!
//! | Module | Job |
//! |---|---|
//! | [`physics`] | The four components and the five systems |
//! | [`level`] | A file's text as a checked asset |
//! | [`table`] | A level as entities, and what can be asked of them |
//! | [`game`] | The players, their balls and the rules |
//! | [`lab`] | A table with no window: tests, `check`, the autoplayer and replays |
//! | [`view`] | Where the table is in a window and, with the feature `view`, its sprites |
//! | [`player`] | Keys, menus, high scores and real time |
//! | [`cli`] | The `pinball` program |
//!
//! `docs/bevy.md` lists the plugins, and what each needs from Bevy.
//!
//! ```
//! use pinball::{lab::Machine, level::Level, physics::Button};
//!
//! let mut machine = Machine::new(&Level::load("starter")?);
//! machine.hold(Button::Plunger, 1.0);
//! machine.run(0.2);
//! assert!(machine.ball().unwrap().position.y < 600.0);
//! # Ok::<(), pinball::level::LevelError>(())
//! ```

#![cfg_attr(
    any(not(feature = "editor"), target_family = "wasm"),
    allow(dead_code, unused_imports, reason = "unused code is judged in the full build")
)]

#[cfg(not(target_family = "wasm"))]
pub mod cli;
#[cfg(feature = "editor")]
mod editor;
mod format;
#[warn(clippy::wildcard_enum_match_arm)]
pub mod game;
mod geometry;
#[warn(clippy::wildcard_enum_match_arm)]
pub mod lab;
#[warn(clippy::wildcard_enum_match_arm)]
pub mod level;
mod media;
mod parts;
pub mod physics;
mod platform;
pub mod player;
pub mod table;
pub mod view;
#[cfg(all(target_family = "wasm", feature = "editor"))]
mod web;
#[cfg(feature = "play")]
mod window;

#[cfg(doctest)]
#[doc = include_str!("../docs/testing.md")]
struct TestingManual;
