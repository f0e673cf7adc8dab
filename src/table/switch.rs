//! What every scoring part has, and how it tells the rules.

use bevy::{ecs::system::SystemParam, prelude::*};

use super::{Pulse, TickCount};

/// Makes a part score when a ball sets it off.
#[derive(Component, Debug)]
pub struct Switch {
    pub(super) score: u64,
    pub(super) last_fired: Option<TickCount>,
}

impl Switch {
    /// When it was last set off.
    pub fn last_fired(&self) -> Option<TickCount> {
        self.last_fired
    }
}

/// A ball set off a part. It lasts until the next tick begins.
#[derive(Message, Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Fired {
    /// The part.
    pub part: Entity,
    /// The ball, unless this is a spinner turning on after it.
    pub ball: Option<Entity>,
    /// What the part is worth.
    pub score: u64,
}

#[derive(SystemParam)]
pub(super) struct Switches<'w, 's> {
    now: Res<'w, TickCount>,
    switches: Query<'w, 's, &'static mut Switch>,
    fired: ResMut<'w, Messages<Fired>>,
    pub pulse: ResMut<'w, Pulse>,
}

impl Switches<'_, '_> {
    pub fn fire(&mut self, part: Entity, ball: Option<Entity>) {
        if let Ok(mut switch) = self.switches.get_mut(part) {
            switch.last_fired = Some(*self.now);
            self.fired.write(Fired { part, ball, score: switch.score });
            self.pulse.has_news = true;
        }
    }

    pub fn ticks_since_fired(&self, part: Entity) -> Option<u64> {
        self.switches.get(part).ok()?.last_fired.map(|then| self.now.0.wrapping_sub(then.0))
    }
}
