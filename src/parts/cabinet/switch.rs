//! A part's wiring: the switch that tells the rules of a ball, and the power that they turn on and off.

use bevy::{ecs::system::SystemParam, prelude::*};

use super::TickCount;

/// Makes a part score when a ball sets it off.
#[derive(Component, Debug, Reflect)]
#[reflect(Component)]
pub struct Switch {
    score: u64,
    pub(crate) last_fired: Option<TickCount>,
}

impl Switch {
    /// A switch that is worth `score` points each time that it fires. Put one on a part of your own,
    /// and send a [`FireSwitch`](crate::table::FireSwitch).
    pub const fn new(score: u64) -> Self {
        Self { score, last_fired: None }
    }

    /// When it was last set off.
    pub fn last_fired(&self) -> Option<TickCount> {
        self.last_fired
    }
}

/// A ball set off a part.
///
/// See [`TickPlugin`](crate::physics::TickPlugin) for how long this message lasts.
#[derive(Message, Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Fired {
    /// The part.
    pub part: Entity,
    /// The ball, or `None` if there is none, as when a spinner keeps turning after the ball has
    /// gone.
    pub ball: Option<Entity>,
    /// What the part is worth.
    pub score: u64,
    /// Whether the part is still going from an earlier shot, as a spinner is after its first turn.
    pub(crate) is_coasting: bool,
}

#[derive(SystemParam)]
pub(crate) struct Switches<'w, 's> {
    now: Res<'w, TickCount>,
    switches: Query<'w, 's, &'static mut Switch>,
    fired: MessageWriter<'w, Fired>,
}

impl Switches<'_, '_> {
    pub fn fire(&mut self, part: Entity, ball: Option<Entity>) {
        self.close(part, ball, false);
    }

    /// Fires a part again for a ball that has gone by. It scores, but it is not another shot.
    pub fn coast(&mut self, part: Entity) {
        self.close(part, None, true);
    }

    fn close(&mut self, part: Entity, ball: Option<Entity>, is_coasting: bool) {
        if let Ok(mut switch) = self.switches.get_mut(part) {
            switch.last_fired = Some(*self.now);
            self.fired.write(Fired { part, ball, score: switch.score, is_coasting });
        }
    }

    pub fn ticks_since_fired(&self, part: Entity) -> Option<u64> {
        self.switches.get(part).ok()?.last_fired.map(|then| self.now.0.wrapping_sub(then.0))
    }
}

/// Whether a part that the game switches is up or working.
#[derive(Component, Clone, Copy, Debug, PartialEq, Eq, Reflect)]
#[reflect(Component)]
pub(crate) struct Powered(pub bool);

/// Whether the table has tilted. While it has, no coil works.
#[derive(Resource, Clone, Copy, Debug, Default)]
pub(crate) struct Tilt(pub bool);
