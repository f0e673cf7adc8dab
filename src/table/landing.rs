//! Where a ball that has left a deck comes down.
//!
//! It lands once it is over a place where a ball could be. Until then it rolls on over the tops of
//! the walls and the closed parts, and the cabinet's side turns it back.

use std::sync::Arc;

use bevy::{math::DVec2, prelude::*};

use super::resource::Table;
use crate::{
    geometry::{FreeSpace, Reach, tolerance::CURVE},
    level::Level,
    parts::{
        Deck, Ramp, Saucer,
        cabinet::{Captured, Layers, Powered},
        exit_of,
    },
    physics::{Ball, CollisionState, FreeBalls, Layer, Position, Velocity, Wall},
};

/// The restitution of the cabinet's side, above the playfield.
const SIDE_RESTITUTION: f64 = 0.3;

/// The regions into which the fixed walls cut the playfield.
pub(crate) struct Landings {
    /// The regions that the balls start in.
    main: Reach,
    /// The regions that meet the top or a side of the table.
    outside: Reach,
    /// The regions that have a way in or out of their own: a saucer, a ramp or the drain.
    served: Reach,
}

/// What is below a ball that is in the air.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Below {
    Playfield,
    /// A wall, or the inside of a closed part.
    Obstacle,
    /// A place beyond the cabinet.
    Outside,
}

impl Landings {
    /// Finds a level's regions, or returns `None` if its walls are too dense to examine.
    pub fn of(level: &Level) -> Option<Self> {
        let (size, radius) = (level.size(), level.settings().ball_radius);
        let on_floor = || level.parts().iter().filter(|part| part.layers.on == Layer::Playfield);
        let walls = on_floor().filter(|part| level.rules().is_fixed(part));
        let capsules = walls.filter_map(|part| part.wall()).flat_map(Wall::capsules);
        let nowhere = Arc::new(FreeSpace::new(capsules, size, radius)).reach()?;
        let [mut main, mut outside, mut served] = [(); 3].map(|()| nowhere.clone());

        let loose = level.balls().iter().filter(|_| !level.is_game()).map(|ball| ball.at);
        level
            .plungers()
            .map(|plunger| plunger.at)
            .chain(loose)
            .for_each(|start| main.add_start(start));
        let (low, high) = (DVec2::splat(radius + CURVE), size - radius - CURVE);
        let along = |from: DVec2, to: DVec2| {
            let steps = (2.0 * from.distance(to) / radius).ceil().max(1.0);
            (0..=steps as u32).map(move |step| from.lerp(to, f64::from(step) / steps))
        };
        let [bottom_left, top_right] = [low.with_y(high.y), high.with_y(low.y)];
        for (from, to) in [(bottom_left, low), (low, top_right), (top_right, high)] {
            outside.add_along(along(from, to));
        }
        served.add_along(along(bottom_left, high));
        let entries = on_floor().filter(|part| part.is::<Saucer>() || part.is::<Ramp>());
        let exits = level.parts().iter().filter(|part| part.layers.exit == Layer::Playfield);
        for way in entries.map(|part| part.middle()).chain(exits.filter_map(exit_of)) {
            served.add_start(way);
        }
        Some(Self { main, outside, served })
    }

    pub fn below(&self, at: DVec2) -> Below {
        if self.main.holds_any([at]) {
            Below::Playfield
        } else if self.outside.holds_any([at]) {
            Below::Outside
        } else if self.served.holds_any([at]) {
            Below::Playfield
        } else {
            Below::Obstacle
        }
    }
}

/// Whether a ball is on a deck. That may be a deck that an edit has removed.
pub(super) fn is_ball_on_deck(balls: Query<&Layer, (With<Ball>, Without<Captured>)>) -> bool {
    balls.iter().any(|layer| matches!(layer, Layer::Deck(_)))
}

type Airborne<'a> =
    (Entity, &'a Ball, &'a Layer, &'a mut Position, &'a mut Velocity, Has<Captured>);

pub(super) fn drop_off(
    (table, collisions): (Res<Table>, Res<CollisionState>),
    decks: Query<(&Deck, &Layers, Option<&Powered>)>,
    switched: Query<(&Wall, &Layer)>,
    mut balls: FreeBalls<Airborne<'static>>,
    mut known: Local<Option<(Level, Option<Landings>)>>,
    mut commands: Commands,
) {
    let level = table.level();
    let starts = || level.plungers().map(|plunger| plunger.at);
    // A switched wall is in no region, as it may be down.
    let is_walled_in = |at: DVec2| {
        let raised = switched.iter().filter(|(_, layer)| **layer == Layer::Playfield);
        raised.filter(|(wall, _)| wall.line.closed && !wall.is_gate()).any(|(wall, _)| {
            wall.line.surrounds(at) && !starts().any(|start| wall.line.surrounds(start))
        })
    };
    for (entity, ball, &layer, mut position, mut velocity, is_captured) in balls.iter_mut() {
        let at = position.0;
        let bears = |(deck, layers, powered): (&Deck, &Layers, Option<&Powered>)| {
            layers.own == layer
                && powered.is_none_or(|powered| powered.0)
                && deck.edge.surrounds(at)
        };
        let is_off_table = at.min_element() < 0.0 || at.x > level.size().x;
        if !matches!(layer, Layer::Deck(_))
            || is_captured
            || !is_off_table && decks.iter().any(bears)
        {
            continue;
        }
        known.take_if(|(of, _)| of != level);
        let (_, landings) = known.get_or_insert_with(|| (level.clone(), Landings::of(level)));
        let below = match landings {
            // A sandbox's ball may fly on past the sides.
            _ if is_off_table && !level.is_game() => Below::Playfield,
            _ if is_off_table => Below::Outside,
            Some(landings) => landings.below(at),
            None => Below::Playfield,
        };
        if below == Below::Outside {
            let inside = landings.as_ref().and_then(|landings| landings.main.nearest(at));
            let Some(inside) = inside else { continue };
            let inward = (inside - at).normalize_or_zero();
            let approach = velocity.dot(inward).min(0.0);
            velocity.0 -= inward * (1.0 + SIDE_RESTITUTION) * approach;
            position.0 = inside;
        }
        let probe = collisions.probe(Layer::Playfield);
        if below != Below::Obstacle
            && probe.is_some_and(|probe| probe.fits(ball.radius, position.0))
            && !is_walled_in(position.0)
        {
            commands.entity(entity).insert(Layer::Playfield);
        }
    }
}
