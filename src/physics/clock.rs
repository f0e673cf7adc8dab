//! Runs ticks in step with the frames, on a clock of its own.

use std::time::Duration;

use bevy::{ecs::schedule::ScheduleLabel, prelude::*};

use super::{PhysicsPlugin, Settings, Tick, messages, schedule::single_threaded};

/// The length of a frame in an app that has no `TimePlugin`.
const UNTIMED_FRAME: Duration = Duration::from_nanos(1_000_000_000_u64.div_ceil(60));

/// Runs each frame's worth of [`Tick`]s before `Update`, so that `app.update()` moves the balls. It
/// adds a [`PhysicsPlugin`] if there is none.
///
/// It follows `Time<Virtual>`, so pausing or slowing that does the same to the table. It changes
/// neither that clock nor `Time<Fixed>`. With no `TimePlugin`, each frame lasts 1/60 s.
///
/// # Messages
///
/// A system in [`Tick`] sees the [`Hit`](super::Hit)s and other messages of that tick. With this
/// plugin, a `MessageReader` anywhere else sees those of every tick of the frame. Without it, they
/// last only until the next tick.
///
/// ```
/// use bevy::prelude::*;
/// use pinball::physics::{Ball, Position, TickPlugin};
///
/// let mut app = App::new();
/// app.add_plugins(TickPlugin);
/// let ball = app.world_mut().spawn(Ball::default()).id();
///
/// app.update();
///
/// assert!(app.world().get::<Position>(ball).unwrap().y > 0.0);
/// ```
#[derive(Debug, Default)]
pub struct TickPlugin;

/// Where in `RunFixedMainLoop` a [`TickPlugin`] runs its ticks, which is after Bevy's own fixed
/// schedules. A run condition on this set pauses the table alone.
#[derive(SystemSet, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct TickSystems;

impl Plugin for TickPlugin {
    fn build(&self, app: &mut App) {
        if app.is_plugin_added::<Self>() {
            return;
        }
        app.add_plugins((PhysicsPlugin, messages::keep_for_frames))
            .init_resource::<TickClock>()
            .configure_sets(
                RunFixedMainLoop,
                TickSystems
                    .after(RunFixedMainLoopSystems::FixedMainLoop)
                    .before(RunFixedMainLoopSystems::AfterFixedMainLoop),
            )
            .add_systems(RunFixedMainLoop, run_due_ticks.in_set(TickSystems))
            .configure_sets(PacedTick, (Paced::Before, Paced::Tick, Paced::After).chain())
            .add_systems(
                PacedTick,
                (|world: &mut World| world.run_schedule(Tick)).in_set(Paced::Tick),
            )
            .edit_schedule(PacedTick, single_threaded);
    }

    fn is_unique(&self) -> bool {
        false
    }
}

/// One [`Tick`] in real time, with the systems that feed it and watch it.
#[derive(ScheduleLabel, Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct PacedTick;

/// The sets of [`PacedTick`], in order.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Paced {
    Before,
    Tick,
    After,
}

/// The accumulator of a fixed timestep.
#[derive(Resource, Default)]
pub(crate) struct TickClock {
    timestep: Duration,
    /// The time that has passed and has not been ticked.
    pub overstep: Duration,
}

impl TickClock {
    /// Whether the tick that is running is the frame's last.
    pub fn is_last_tick(&self) -> bool {
        self.overstep < self.timestep
    }

    /// The real time that the running tick stands for, counted from the frame's first tick.
    pub fn since_first_tick(&self, time: &Time<Virtual>) -> Duration {
        let since = time.delta().saturating_sub(self.overstep + self.timestep);
        Duration::try_from_secs_f64(since.as_secs_f64() / time.effective_speed_f64())
            .unwrap_or_default()
    }

    /// How far the frame is past its last tick, from 0 to 1.
    pub fn overstep_fraction(&self) -> f64 {
        self.overstep.div_duration_f64(self.timestep).min(1.0)
    }
}

/// A run condition for what matters only in a frame's last tick.
pub(crate) fn is_last_tick(clock: Res<TickClock>) -> bool {
    clock.is_last_tick()
}

fn run_due_ticks(world: &mut World) {
    let delta = world.get_resource::<Time<Virtual>>().map_or(UNTIMED_FRAME, Time::delta);
    let timestep = Duration::try_from_secs_f64(world.resource::<Settings>().tick_seconds());
    let Some(timestep) = timestep.ok().filter(|timestep| !timestep.is_zero()) else {
        return;
    };
    let mut clock = world.resource_mut::<TickClock>();
    *clock = TickClock { timestep, overstep: clock.overstep + delta };
    world.schedule_scope(PacedTick, |world, tick| {
        while let Some(left) = world.resource::<TickClock>().overstep.checked_sub(timestep) {
            world.resource_mut::<TickClock>().overstep = left;
            tick.run(world);
        }
    });
}
