//! Where a ball must be for a flipper to strike it.

use bevy::{math::DVec2, prelude::*};

use crate::{
    geometry::{Capsule, angle_of, direction},
    level::{Level, PartId},
    physics::{Flipper, Layer},
    table::Table,
};

/// The most flippers of a table that are tried.
const MOST_FLIPPERS: usize = 24;

/// A flipper whose coil works.
pub(super) struct Reach {
    pub id: PartId,
    pub entity: Entity,
    pub layer: Layer,
    pub flipper: Flipper,
    /// The unit vector along the resting bat.
    axis: DVec2,
    ball_radius: f64,
}

/// A sentence about the flippers whose shots are left out, if there are any.
pub(crate) fn untried_flippers(level: &Level) -> Option<String> {
    let count = level.parts_of::<Flipper>().count();
    let words =
        format!("the shots of only the first {MOST_FLIPPERS} of {count} flippers are tried");
    (count > MOST_FLIPPERS).then_some(words)
}

impl Reach {
    pub fn all(world: &World) -> Vec<Self> {
        let table = world.resource::<Table>();
        let ball_radius = table.level().settings().ball_radius;
        let flippers =
            table.level().parts().iter().zip(&table.entities).filter_map(|(part, &entity)| {
                let flipper: Flipper = *world.get(entity)?;
                let (id, layer, axis) =
                    (part.id.clone(), part.layers.on, direction(flipper.rest_angle));
                Some(Self { id, entity, layer, flipper, axis, ball_radius })
            });
        flippers.take(MOST_FLIPPERS).filter(|reach| reach.flipper.strength > 0.0).collect()
    }

    /// Whether the bat would touch a ball at this place during its stroke, beyond its pivot.
    pub fn touches(&self, at: DVec2, layer: Layer) -> bool {
        let Flipper { length, base_radius, tip_radius, .. } = self.flipper;
        let Some(local) = self.local(at, layer, length + tip_radius + self.ball_radius) else {
            return false;
        };
        let raised = Capsule::new(DVec2::ZERO, direction(self.flipper.stroke()) * length, 0.0);
        let is_on_raised_bat =
            raised.nearest(local).distance(local) < base_radius + self.ball_radius + 1.0;
        angle_of(local) <= self.flipper.stroke() || local.x >= 0.0 && is_on_raised_bat
    }

    /// Whether the centre of a ball at this place is in the sector that the bat sweeps.
    pub fn covers(&self, at: DVec2, layer: Layer) -> bool {
        let local = self.local(at, layer, self.flipper.length);
        local.is_some_and(|local| angle_of(local) <= self.flipper.stroke())
    }

    /// A place as seen along the resting bat, with y towards its stroke. Returns `None` for one that
    /// is behind the bat, or is over `within` mm from its pivot.
    fn local(&self, at: DVec2, layer: Layer, within: f64) -> Option<DVec2> {
        let offset = at - self.flipper.pivot;
        let local =
            DVec2::new(self.axis.dot(offset), self.axis.perp_dot(offset) * self.flipper.sense());
        (layer == self.layer && local.y >= 0.0 && offset.length_squared() <= within * within)
            .then_some(local)
    }
}
