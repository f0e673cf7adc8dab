//! Spawns a level's parts.

use bevy::prelude::*;

use super::{Plunger, Switch};
use crate::{
    level::{Level, parts::Shape},
    physics::{Flipper, Swing},
};

/// Which of the level's parts an entity is.
#[derive(Component, Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct PartIndex(pub usize);

pub(super) fn spawn(world: &mut World, level: &Level) {
    for (index, part) in level.parts().iter().enumerate() {
        let mut entity = world.spawn(PartIndex(index));
        if let Some(id) = &part.id {
            entity.insert(id.clone());
        }
        match &part.shape {
            Shape::Wall { wall, .. } | Shape::Gate(wall) => entity.insert(wall.clone()),
            Shape::Flipper(flipper) => entity.insert(*flipper),
            Shape::Plunger(plunger) => {
                entity.insert(Plunger::bundle(*plunger, level.settings().ball_radius))
            }
            Shape::Bumper(scorer) | Shape::Target(scorer) => {
                entity.insert((scorer.wall.clone(), Switch::all_over(scorer)))
            }
            Shape::Slingshot(scorer) => {
                entity.insert((scorer.wall.clone(), Switch::slingshot(scorer)))
            }
        };
    }
}

/// How far the flippers are raised and the plungers pulled. Without it, saving the level would
/// drop a held flipper and flip the ball that it cradles.
pub(super) struct Moving {
    flippers: Vec<(Flipper, Swing)>,
    pull: f64,
}

impl Moving {
    pub fn of(world: &mut World) -> Self {
        Self {
            flippers: world
                .query::<(&Flipper, &Swing)>()
                .iter(world)
                .map(|(it, swing)| (*it, *swing))
                .collect(),
            pull: world.query::<&Plunger>().iter(world).map(Plunger::pull).fold(0.0, f64::max),
        }
    }

    pub fn restore(self, world: &mut World) {
        for (flipper, mut swing) in world.query::<(&Flipper, &mut Swing)>().iter_mut(world) {
            if let Some((_, before)) =
                self.flippers.iter().find(|(old, _)| old.button == flipper.button)
            {
                *swing = *before;
            }
        }
        world
            .query::<&mut Plunger>()
            .iter_mut(world)
            .for_each(|mut plunger| plunger.pull = self.pull);
    }
}
