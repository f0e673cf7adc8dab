//! What every part is wired to: the beat, the buttons, switches, sensors, the ball trough, the tilt
//! and the game's random numbers. Nothing here knows of a level or of any one kind of part.

mod beat;
mod behaviour;
mod buttons;
mod cycle;
pub(crate) mod impact;
mod layers;
pub(crate) mod nudge;
mod rng;
mod sensor;
mod switch;
mod trough;

use bevy::{ecs::schedule::ScheduleLabel, prelude::*};

pub(crate) use self::{
    beat::Beat,
    behaviour::Behaviour,
    buttons::{ButtonEdges, read_buttons},
    cycle::{Cycle, Ignored},
    impact::ImpactSwitch,
    layers::Layers,
    nudge::Nudge,
    rng::GameRng,
    sensor::{Passage, Sensor, Sensors, Trip},
    switch::{Powered, Switches, Tilt},
    trough::{Captured, ClimbWork, Idle, Origin, Trough, Unaided, spawn_ball},
};
pub use self::{
    beat::TickCount,
    switch::{Fired, Switch},
    trough::BallId,
};
use crate::physics::{Core, Stage, Tick, TickStart, init_tick_message, make_strict};

/// The systems that answer the player's controls. It runs only while those are being worked.
#[derive(ScheduleLabel, Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct UpdateControls;

/// The systems of the parts. It runs on a [`Beat`], and when something has happened.
#[derive(ScheduleLabel, Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct UpdateParts;

/// The systems of the parts and of the rules, which one condition skips in an idle tick.
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct WhenActive;

/// Adds the cabinet's resources and schedules.
///
/// Calling a system costs about as much as moving a ball, and in most ticks no part has anything to
/// do. So the controls and the parts have schedules of their own, which an idle tick skips whole.
pub(crate) fn plugin(app: &mut App) {
    init_tick_message::<Fired>(app);
    app.init_resource::<TickCount>()
        .init_resource::<Beat>()
        .init_resource::<Behaviour>()
        .init_resource::<ButtonEdges>()
        .init_resource::<GameRng>()
        .init_resource::<Nudge>()
        .init_resource::<Sensors>()
        .init_resource::<Tilt>()
        .init_resource::<Trough>()
        .register_type::<(TickCount, BallId, Origin, Idle, Cycle, Ignored, Switch, Powered, Layers, ImpactSwitch)>()
        .register_type::<(Captured, ClimbWork)>()
        .edit_schedule(UpdateControls, make_strict)
        .edit_schedule(UpdateParts, make_strict);
    app.add_systems(
        Tick,
        (
            begin_tick.in_set(TickStart),
            run(UpdateControls).run_if(buttons::are_worked).in_set(Stage::Controls),
            (sensor::sense, run(UpdateParts).in_set(WhenActive)).chain().in_set(Stage::Parts),
        )
            .in_set(Core),
    );
}

fn begin_tick(
    mut ticks: ResMut<TickCount>,
    mut beat: ResMut<Beat>,
    mut edges: ResMut<ButtonEdges>,
) {
    ticks.0 += 1;
    beat.advance();
    // Not in `Stage::Controls`, so that a host that skips that stage repeats no press.
    edges.before = edges.now;
}

fn run(schedule: impl ScheduleLabel) -> impl FnMut(&mut World) {
    let schedule = schedule.intern();
    move |world| world.run_schedule(schedule)
}
