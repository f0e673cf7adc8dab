//! 2D pinball on Bevy's ECS, with its own swept physics and tables as text files.
//!
//! Start reading at [`physics`]. Each module below uses only those before it:
//!
//! | Module | Job |
//! |---|---|
//! | [`physics`] | The four components and the five systems |
//! | [`level`] | A file's text as a checked asset |
//! | [`table`] | A level as entities, and what its parts do |
//! | [`game`] | The players, their balls and the rules |
//! | [`storage`] | The user's folders |
//! | [`lab`] | A table with no window: tests, `check`, the autoplayer and replays |
//! | [`player`] | Keys, menus, high scores and real time |
//! | `import`, `window`, `editor` | Private: SVG drawings as levels, the screen, and the level editor |
//! | [`cli`] | The `pinball` program |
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

pub mod cli;
#[cfg(feature = "window")]
mod editor;
pub mod game;
mod geometry;
mod import;
pub mod lab;
pub mod level;
mod numerals;
pub mod physics;
mod picture;
pub mod player;
pub mod storage;
pub mod table;
#[cfg(feature = "window")]
mod window;

#[cfg(doctest)]
#[doc = include_str!("../docs/testing.md")]
struct TestingManual;
