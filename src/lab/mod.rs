//! Pinball without a window, for tests and tools.

mod autoplay;
mod check;
mod events;
mod flight;
#[cfg(not(target_family = "wasm"))]
pub(crate) mod import;
mod machine;
mod replay;
mod rig;
mod shots;
mod simulate;
mod testing;
mod trace;

pub use self::{
    autoplay::{Autoplayer, Skill},
    check::{Defect, Finding, examine},
    machine::{BallState, Machine},
    replay::{Difference, Replay, ReplayError},
    shots::{Fan, Shot, fans},
    simulate::{Drains, Incident, Report, Simulation, Spread, StuckCycle},
    testing::{TestOutcome, run_tests},
};
pub(crate) use self::{
    check::examine_media,
    flight::{Flight, flight},
    replay::{Playback, Recorder, Summary as ReplaySummary},
    rig::RulesRig,
    shots::unfanned,
    simulate::Heat,
    trace::{Hold, Trace},
};
