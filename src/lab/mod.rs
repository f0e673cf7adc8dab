//! Pinball without a window, for tests and tools.

mod autoplay;
mod check;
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
pub(crate) use self::{
    replay::{Playback, Recorder},
    trace::{Hold, trace},
};
