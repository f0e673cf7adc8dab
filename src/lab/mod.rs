//! Pinball without a window, for tests and tools.

mod autoplay;
mod check;
#[cfg(feature = "window")]
mod flight;
mod machine;
mod replay;
mod shots;
mod simulate;
mod trace;

pub use self::{
    autoplay::{Autoplayer, Skill},
    check::{Defect, Finding, examine},
    machine::{BallState, Machine},
    replay::{Difference, Replay, ReplayError},
    shots::{Fan, Shot, fans},
    simulate::{Drains, Incident, Report, Simulation, Spread},
};
#[cfg(feature = "window")]
pub(crate) use self::{
    flight::{Flight, flight},
    simulate::Heat,
};
pub(crate) use self::{
    replay::{Playback, Recorder},
    trace::{Hold, trace},
};
