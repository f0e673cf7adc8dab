//! Each engine behind one interface.
//!
//! The peers get the settings that suit them best here: one thread, one substep (a tick is already
//! a millisecond), no sleeping, continuous collision, and one-sided loops wherever walls allow it.

#[cfg(feature = "peers")]
mod avian;
#[cfg(feature = "peers")]
mod box2d;
mod ours;
#[cfg(feature = "peers")]
mod outline;
#[cfg(feature = "peers")]
mod rapier;

use bevy::math::DVec2;

use crate::scene::Scene;

pub trait Engine {
    fn run(&mut self, ticks: u64);
    /// In the scene's order.
    fn positions(&self) -> Vec<DVec2>;
}

pub struct Entry {
    pub name: &'static str,
    pub build: fn(&Scene) -> Box<dyn Engine>,
}

pub const OURS: Entry = Entry { name: "pinball", build: ours::build };

pub const ALL: &[Entry] = &[
    OURS,
    #[cfg(feature = "peers")]
    Entry { name: "rapier2d", build: rapier::build },
    #[cfg(feature = "peers")]
    Entry { name: "Box2D", build: box2d::build },
    #[cfg(feature = "peers")]
    Entry { name: "avian2d", build: avian::build },
];
