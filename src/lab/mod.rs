//! Pinball without a window, for tests and tools.

mod machine;
mod trace;

pub use self::machine::{BallState, Machine};
pub(crate) use self::trace::{Hold, trace};
