//! Decides which ticks the parts and the rules run in.
//!
//! Calling a system costs about as much as moving a ball, and in most ticks no part has anything to
//! do. So they have schedules of their own, which run when something has happened, and otherwise on
//! a beat, which times and forces are counted in.

use bevy::{ecs::schedule::ScheduleLabel, prelude::*};

use crate::physics::{Button, Controls, Settings, Stage, Tick, strict_schedule};

/// The seconds between beats, to the nearest tick.
const BEAT: f64 = 0.01;

/// How many ticks have begun.
#[derive(Resource, Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct TickCount(pub u64);

/// The systems that run when the controls are being worked, or there are old messages to drop.
#[derive(ScheduleLabel, Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct HandsOn;

/// The systems of a stage that run on a beat, or when something has happened.
#[derive(ScheduleLabel, Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Astir(pub Stage);

#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
struct WhenAstir;

#[derive(Resource, Default)]
pub(crate) struct Pulse {
    /// The controls of this tick and of the last.
    pub(super) now: Controls,
    before: Controls,
    hands_on: bool,
    pub(super) astir: bool,
    /// Whether there may be messages from the last tick.
    pub has_news: bool,
    pub(super) ticks_since_beat: u64,
    ticks_per_beat: u64,
    beat_seconds: f64,
}

impl Pulse {
    pub(super) fn new(settings: &Settings) -> Self {
        let ticks_per_beat = settings.ticks_in(BEAT).max(1);
        let beat_seconds = ticks_per_beat as f64 * settings.tick_seconds();
        Self { ticks_per_beat, beat_seconds, has_news: true, ..default() }
    }

    /// The seconds since the last beat, if this tick is one.
    pub fn beat(&self) -> Option<f64> {
        (self.ticks_since_beat == 0).then_some(self.beat_seconds)
    }

    /// Whether a button came up in this tick.
    #[cfg(feature = "window")]
    pub fn released(&self, button: Button) -> bool {
        !self.now.is_held(button) && self.before.is_held(button)
    }

    /// Whether a button went down in this tick.
    pub fn pressed(&self, button: Button) -> bool {
        self.now.is_held(button) && !self.before.is_held(button)
    }
}

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<TickCount>().init_resource::<Pulse>();
    app.add_schedule(strict_schedule(HandsOn))
        .add_schedule(strict_schedule(Astir(Stage::Parts)))
        .add_schedule(strict_schedule(Astir(Stage::Rules)));
    let (hands, stage) = (running(HandsOn), |stage| running(Astir(stage)).in_set(WhenAstir));
    app.configure_sets(Tick, WhenAstir.run_if(|pulse: Res<Pulse>| pulse.astir));
    // Each comes just before its stage's set, which leaves the set free for anyone's own systems.
    app.add_systems(
        Tick,
        (
            (take_pulse, hands.run_if(|pulse: Res<Pulse>| pulse.hands_on))
                .chain()
                .before(Stage::Controls),
            (super::sensor::sense, stage(Stage::Parts))
                .chain()
                .after(Stage::Physics)
                .before(Stage::Parts),
            stage(Stage::Rules).after(Stage::Parts).before(Stage::Rules),
        ),
    );
}

/// A system that runs a schedule. It keeps it from the first tick on, as finding it among the
/// world's takes longer than running it. So no system can be added to it after that.
fn running(label: impl ScheduleLabel + Clone) -> impl FnMut(&mut World) {
    let mut kept = None;
    move |world| {
        kept = kept
            .take()
            .or_else(|| world.resource_mut::<Schedules>().remove(label.clone()).map(Box::new));
        kept.iter_mut().for_each(|schedule| schedule.run(world));
    }
}

fn take_pulse(mut ticks: ResMut<TickCount>, mut pulse: ResMut<Pulse>, controls: Res<Controls>) {
    ticks.0 += 1;
    let pulse = &mut *pulse;
    pulse.before = std::mem::replace(&mut pulse.now, *controls);
    pulse.ticks_since_beat += 1;
    if pulse.ticks_since_beat >= pulse.ticks_per_beat {
        pulse.ticks_since_beat = 0;
    }
    let changed = pulse.now.bits() != pulse.before.bits();
    pulse.hands_on = std::mem::take(&mut pulse.has_news)
        || changed
        || controls.grab
        || controls.is_held(Button::Plunger);
    pulse.astir = pulse.ticks_per_beat > 0 && (changed || pulse.ticks_since_beat == 0);
}
