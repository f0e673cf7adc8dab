//! The [`physics`] module of `pinball` by itself, for those who want no levels, rules or commands.
//!
//! It is a package, and not a feature, because a feature can only add to `pinball`, which has its
//! levels and its command line even with none.

#![allow(dead_code, unused_imports, reason = "the rest of `pinball` uses more of these modules")]

#[path = "../geometry/mod.rs"]
mod geometry;
#[path = "../physics/mod.rs"]
pub mod physics;
