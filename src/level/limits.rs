//! The most that a level may ask for. The physics keeps its promises up to all of these at once.

use std::ops::RangeInclusive;

/// The version of the level format that this program writes, and the newest that it reads.
pub(super) const FORMAT: u32 = 1;

pub(super) const FILE_BYTES: usize = 16 << 20;
/// After curves are flattened.
pub(super) const SEGMENTS: usize = 1_000_000;
pub(super) const BALLS: usize = 10_000;

pub(super) type Bounds = RangeInclusive<f64>;

pub(super) const COORDINATE: Bounds = -100_000.0..=100_000.0;
/// A curve may bulge past the coordinates of its ends.
pub(super) const ON_CURVE: Bounds = -300_000.0..=300_000.0;
pub(super) const SIZE: Bounds = 1.0..=200_000.0;
pub(super) const THICKNESS: Bounds = 0.0..=10_000.0;
pub(super) const RADIUS: Bounds = 0.1..=1_000.0;
pub(super) const FLIPPER_LENGTH: Bounds = 1.0..=10_000.0;
pub(super) const ANGLE: Bounds = -720.0..=720.0;
pub(super) const SPEED: Bounds = 0.0..=100_000.0;
pub(super) const VELOCITY: Bounds = -100_000.0..=100_000.0;
pub(super) const GRAVITY: Bounds = -100_000.0..=100_000.0;
pub(super) const MAX_SPEED: Bounds = 1.0..=100_000.0;
pub(super) const TICK_RATE: Bounds = 30.0..=10_000.0;
pub(super) const RESTITUTION: Bounds = 0.0..=1.0;
/// Friction, falloff and rolling drag.
pub(super) const LOSS: Bounds = 0.0..=100.0;
pub(super) const STRENGTH: Bounds = 0.1..=10.0;
pub(super) const PULL_TIME: Bounds = 0.01..=60.0;
pub(super) const SCORE: Bounds = 0.0..=1e12;
pub(super) const BALLS_PER_GAME: Bounds = 1.0..=99.0;
