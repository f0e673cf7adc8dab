//! What the rules can ask of the table.

use bevy::{
    ecs::{entity::EntityHashMap, system::SystemParam},
    prelude::*,
};

use super::{
    balls::serve,
    resource::PartIndex,
    rising::{self, Headroom},
};
use crate::{
    level::{Level, PartId},
    parts::{
        Cup, Saucer,
        cabinet::{Behaviour, GameRng, Layers, Origin, Powered, Sensors, TickCount, Tilt, Trough},
        kind::{Part, Switching},
    },
    physics::{CollisionState, Flipper, Joint, Layer, Position, Wall},
};

/// A ball is served only when no other is within this many radii of the plunger.
const ROOM_RADII: f64 = 4.0;

/// The seconds that a ball has to be eased off a part that has risen under it.
const LONGEST_EASING: f64 = 0.15;

#[derive(SystemParam)]
pub(crate) struct TableCommands<'w, 's> {
    pub rng: ResMut<'w, GameRng>,
    pub behaviour: Res<'w, Behaviour>,
    trough: ResMut<'w, Trough>,
    now: Res<'w, TickCount>,
    tilt: ResMut<'w, Tilt>,
    sensors: ResMut<'w, Sensors>,
    collisions: Res<'w, CollisionState>,
    balls: Query<'w, 's, (Entity, &'static Origin, &'static Layer, &'static Position)>,
    saucers: Query<'w, 's, (&'static PartId, &'static Saucer, &'static mut Cup)>,
    switched: Query<'w, 's, (Entity, &'static PartIndex, &'static mut Powered)>,
    layers: Query<
        'w,
        's,
        (Entity, &'static Layer, &'static Layers, (Option<&'static Wall>, Option<&'static Joint>)),
        With<Powered>,
    >,
    flippers: Query<'w, 's, (&'static PartIndex, &'static mut Flipper)>,
    commands: Commands<'w, 's>,
    /// The balls that have been locked, and go when the commands are applied.
    locked: Local<'s, Vec<Entity>>,
    /// The parts that have risen under a ball that is not yet off them, and when.
    easing: Local<'s, EntityHashMap<TickCount>>,
}

impl TableCommands<'_, '_> {
    /// The player's balls, on the table or on their way. They are counted afresh each time, so the
    /// count cannot go wrong.
    pub fn balls_in_play(&self) -> u32 {
        let own = |&(ball, origin, ..): &(Entity, &Origin, _, _)| {
            *origin == Origin::Plunger && !self.locked.contains(&ball)
        };
        let to_come = self
            .saucers
            .iter()
            .map(|(.., cup)| cup.owed)
            .chain([self.trough.waiting, self.trough.absent]);
        to_come.fold(self.balls.iter().filter(own).count() as u32, u32::saturating_add)
    }

    /// Whether the player has one ball, and that is in a saucer, on the plunger or on its way there.
    pub fn is_only_ball_idle(&self, level: &Level) -> bool {
        let radius = level.settings().ball_radius;
        let mut own = self.balls.iter().filter(|(_, origin, ..)| **origin == Origin::Plunger);
        self.balls_in_play() <= 1
            && own.all(|(.., layer, at)| {
                self.saucers.iter().any(|(_, saucer, _)| saucer.holds(layer, at))
                    || level.plungers().any(|plunger| at.distance(plunger.at) < radius)
            })
    }

    /// Whether the table has played by itself for so long that the rules get no more balls.
    pub fn has_run_out(&self) -> bool {
        self.trough.has_run_out()
    }

    pub fn queue_ball(&mut self, auto_plunge: bool) {
        self.trough.queue_ball(auto_plunge);
    }

    pub fn serve_again(&mut self, origin: Origin) {
        match origin {
            Origin::Plunger => self.queue_ball(false),
            Origin::Loose(_) => self.commands.queue(move |world: &mut World| serve(world, origin)),
        }
    }

    /// Takes away the player's ball that is in a saucer. Returns whether there was one.
    pub fn lock(&mut self, id: &PartId) -> bool {
        let saucer = self.saucers.iter().find(|(its, ..)| *its == id);
        let held = self.balls.iter_many(&self.collisions.balls.free).find(
            |(ball, origin, layer, position)| {
                **origin == Origin::Plunger
                    && !self.locked.contains(ball)
                    && saucer.is_some_and(|(_, saucer, _)| saucer.holds(layer, position))
            },
        );
        self.locked.extend(held.map(|(ball, ..)| ball));
        held.is_some()
    }

    /// Keeps the ball that is in a saucer there, or lets it go.
    pub fn hold(&mut self, id: &PartId, is_held: bool) {
        if let Some((_, saucer, mut cup)) = self.saucers.iter_mut().find(|(its, ..)| *its == id)
            && self.balls.iter().any(|(.., layer, position)| saucer.holds(layer, position))
        {
            cup.hold(is_held);
        }
    }

    pub fn release(&mut self, id: &PartId, balls: u32) {
        if let Some((.., mut cup)) = self.saucers.iter_mut().find(|(its, ..)| *its == id) {
            cup.owed = cup.owed.saturating_add(balls);
        }
    }

    /// Tilts the table, or resets it. A tilt also cancels the balls that were on their way.
    pub fn set_tilted(&mut self, tilted: bool) {
        (self.tilt.0, self.trough.auto_plunge) = (tilted, false);
        if tilted {
            self.trough.waiting = 0;
            self.saucers.iter_mut().for_each(|(.., mut cup)| cup.owed = 0);
        }
    }

    /// Turns each part that the game switches on or off, and lowers those that are off. After a
    /// tilt all are off, so that nothing keeps a ball from draining.
    pub fn switch_parts(&mut self, level: &Level, is_on: impl Fn(&Part) -> bool) {
        let live = !self.tilt.0;
        for (entity, index, mut powered) in &mut self.switched {
            let part = &level.parts()[index.0];
            if !powered.set_if_neq(Powered(live && is_on(part))) {
                continue;
            }
            if part.kind.switching() == Switching::Idles {
                self.sensors.switch(entity, powered.0);
            } else if !powered.0 {
                self.commands.entity(entity).insert(Layer::Sunk);
            }
        }
        for (index, mut flipper) in &mut self.flippers {
            let part = &level.parts()[index.0];
            if let Some(made) = part.get::<Flipper>() {
                flipper.strength = if live && is_on(part) { made.strength } else { 0.0 };
            }
        }
    }

    /// Raises the parts that are on and still down, as far as the balls let them. One goes down again
    /// if the ball that it rose under is not soon off it, and then waits until it is.
    pub fn raise_parts(&mut self, level: &Level) {
        let is_on = |part| self.switched.get(part).is_ok_and(|(.., powered)| powered.0);
        let rising = self.layers.iter().filter(|&(part, &layer, ..)| {
            (layer == Layer::Sunk || self.easing.contains_key(&part)) && is_on(part)
        });
        let rising: Vec<_> =
            rising.map(|(part, _, layers, body)| (part, layers.on, body)).collect();
        let easing = std::mem::take(&mut *self.easing);
        if rising.is_empty() {
            return;
        }
        let balls =
            self.balls.iter_many(&self.collisions.balls.free).map(|(.., on, at)| (*on, at.0));
        let headroom =
            rising::headroom(&rising, (balls, level.settings().ball_radius), &self.collisions);
        for (&(part, layer, _), headroom) in rising.iter().zip(headroom) {
            let since = easing.get(&part).copied().unwrap_or(*self.now);
            let is_late =
                self.now.0.wrapping_sub(since.0) > level.settings().ticks_in(LONGEST_EASING);
            let is_up = headroom == Headroom::Clear || headroom == Headroom::Easing && !is_late;
            self.commands.entity(part).insert(if is_up { layer } else { Layer::Sunk });
            if headroom != Headroom::Clear && (is_up || is_late) {
                self.easing.insert(part, since);
            }
        }
    }

    /// Notes that a ball has hit something. If the plunger was to shoot that ball by itself, it no
    /// longer needs to.
    pub fn note_hit(&mut self, level: &Level) {
        let radius = level.settings().ball_radius;
        let is_seated =
            |at: &Position| level.plungers().any(|plunger| at.distance(plunger.at) < radius);
        self.trough.auto_plunge = self.trough.auto_plunge
            && (self.trough.waiting > 0 || self.balls.iter().any(|(.., at)| is_seated(at)));
    }

    /// Ends a round of requests, and serves a waiting ball if the plunger has room.
    pub fn finish(&mut self, level: &Level) {
        for ball in self.locked.drain(..) {
            self.commands.entity(ball).despawn();
        }
        self.raise_parts(level);
        let room = ROOM_RADII * level.settings().ball_radius;
        if self.trough.waiting > 0
            && let Some(plunger) = level.plungers().next()
            && self.balls.iter().all(|(_, origin, _, position)| {
                *origin != Origin::Plunger || position.distance(plunger.at) > room
            })
        {
            self.trough.waiting -= 1;
            self.commands.queue(|world: &mut World| serve(world, Origin::Plunger));
        }
    }
}
