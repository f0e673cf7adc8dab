//! One flip: what the ball sets off, and where it comes back.

use std::{fmt, sync::Arc};

use bevy::{math::DVec2, prelude::*};
use serde::Serialize;

use super::{
    bench::{Bench, Ending, Sighting, fired, motion_of},
    delivery::{Delivery, Feed},
};
use crate::{
    level::PartId,
    parts::{Kickback, cabinet::Captured},
    physics::{Button, Controls, Flipper, Layer},
};

/// The seconds that the button is held for.
pub(crate) const HELD: f64 = 0.14;
/// The seconds that the bat then gets to fall, before a ball on it counts as having come back.
const FALLING: f64 = 0.1;
/// The longest that a ball is followed, in seconds.
pub(crate) const LONGEST: f64 = 12.0;
/// The seconds that a captive ball gets to run up its lane.
const CAPTIVE_RUN: f64 = 0.5;

/// One flip.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Shot {
    /// Where the ball came from.
    pub feed: Feed,
    /// How far the ball is from the pivot when the button is pressed, in mm along the resting bat.
    pub along: f64,
    /// The scoring parts that it sets off directly: until it bounces off one, is caught or kicked, or
    /// strikes a wall squarely.
    pub hits: Vec<PartId>,
    /// How many of the `hits` come before the ball starts to fall.
    pub(crate) aimed: usize,
    /// The ticks from the start of the delivery to the press.
    pub(crate) press: u64,
    /// The ball's place and its velocity at the press.
    pub(crate) ball: [DVec2; 2],
    /// Whether it went up a ramp and rolled back out.
    pub(super) is_rejected: bool,
    pub(super) path: Vec<DVec2>,
    /// The number of points of the `path` up to each of the `hits`.
    pub(super) hit_points: Vec<usize>,
    pub(super) sequel: Option<Arc<Sequel>>,
    /// The same flip at the later phases of the toys' motion, if it goes near one.
    pub(super) later_phases: Arc<[Self]>,
}

/// What became of a ball after its shot.
#[derive(Debug, PartialEq)]
pub(super) struct Sequel {
    pub to: Return,
    /// The seconds from the press.
    pub seconds: f64,
    /// The path on from the end of the shot's.
    pub path: Vec<DVec2>,
}

/// Where a ball ends up after a flip, with no further help from the player.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(into = "String")]
#[non_exhaustive]
pub enum Return {
    /// It comes down to this flipper. It is written as the flipper's id.
    Flipper(PartId),
    /// It leaves the table.
    Drain,
    /// A rule locks it.
    Lock,
    /// It has done none of those after 12 s.
    Elsewhere,
}

impl fmt::Display for Return {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Flipper(id) => id.as_str(),
            Self::Drain => "drain",
            Self::Lock => "lock",
            Self::Elsewhere => "elsewhere",
        })
    }
}

impl From<Return> for String {
    fn from(to: Return) -> Self {
        to.to_string()
    }
}

impl Shot {
    /// The path of the ball's centre, in mm, from the press for as long as the shot is direct.
    pub fn path(&self) -> &[DVec2] {
        &self.path
    }

    /// The same flip at one phase of the toys' motion.
    pub(super) fn at_phase(&self, phase: usize) -> &Self {
        phase.checked_sub(1).and_then(|later| self.later_phases.get(later)).unwrap_or(self)
    }

    /// Notes what the ball has set off in one tick. Returns whether the shot is still direct.
    fn note(&mut self, sighting: &Sighting, is_falling: bool, was_on_ramp: bool) -> bool {
        let (mut is_direct, mut has_scored) =
            (!sighting.has_struck_squarely() && sighting.layer != Layer::Sunk, false);
        extend_path(&mut self.path, sighting);
        for part in sighting.parts() {
            self.path.push(sighting.at);
            self.add_hit(&part.id, is_falling);
            (is_direct, has_scored) =
                (is_direct && !part.is_struck() && !part.is::<Kickback>(), true);
        }
        let is_on_floor = matches!(sighting.layer, Layer::Playfield | Layer::Deck(_));
        self.is_rejected |= was_on_ramp && is_on_floor && !has_scored;
        is_direct
    }

    fn add_hit(&mut self, part: &PartId, is_falling: bool) {
        if !self.hits.contains(part) {
            self.hits.push(part.clone());
            self.hit_points.push(self.path.len());
            self.aimed += usize::from(!is_falling);
        }
    }
}

impl Bench {
    /// Presses the button now, and watches the ball while its shot is direct. It is then followed on
    /// to its return, if `wants_sequel` says so of its hits. Returns `None` if the ball has gone.
    pub fn flip(
        &mut self,
        delivery: &Delivery,
        press: u64,
        wants_sequel: impl FnOnce(&[PartId]) -> bool,
    ) -> Option<Shot> {
        let ball = self.ball()?;
        let (at, velocity, _) = motion_of(&self.world, ball)?;
        let flipper: Flipper = *self.situation.level.part(&delivery.flipper)?.get()?;
        let mut shot = Shot {
            feed: delivery.feed.clone(),
            along: (at - flipper.pivot).dot(flipper.resting_face().1),
            hits: Vec::new(),
            aimed: 0,
            press,
            ball: [at, velocity],
            is_rejected: false,
            path: vec![at],
            hit_points: Vec::new(),
            sequel: None,
            later_phases: Arc::default(),
        };
        let (settings, down) = (self.settings, self.settings.gravity.normalize_or_zero());
        let (mut is_direct, mut has_fallen, mut was_on_ramp) = (true, false, false);
        let (mut wants_sequel, mut captive_until, mut ticks) = (Some(wants_sequel), 0, 0);
        let mut onward = Vec::new();
        self.set(flipper.button, true);
        let ending = self.watch(ball, LONGEST, |sighting| {
            ticks = sighting.ticks;
            let is_flipping = hold_for_a_flip(sighting, flipper.button);
            if is_direct {
                is_direct = shot.note(sighting, has_fallen, was_on_ramp);
                was_on_ramp = matches!(sighting.layer, Layer::Ramp(_));
                let is_falling = sighting.velocity.dot(down) > sighting.velocity.length() / 2.0;
                let is_struck = ticks > settings.ticks_in(HELD / 2.0);
                has_fallen |= is_falling && is_struck && !was_on_ramp;
                if sighting.hits().any(|(_, other)| sighting.world.get::<Captured>(other).is_some())
                {
                    captive_until = ticks + settings.ticks_in(CAPTIVE_RUN);
                }
                if !is_direct {
                    shot.path.push(sighting.at);
                }
            } else {
                extend_path(&mut onward, sighting);
            }
            if ticks <= captive_until {
                let by_captive =
                    fired(sighting.world, sighting.level).filter(|&(_, by)| by != ball);
                by_captive.for_each(|(part, _)| shot.add_hit(&part.id, has_fallen));
            } else if !is_direct && wants_sequel.take().is_some_and(|wants| !wants(&shot.hits)) {
                return Some(None);
            }
            let arrival = sighting
                .arrival()
                .filter(|reach| !is_flipping || reach.flipper.button != flipper.button)?;
            Some(Some(Return::Flipper(arrival.id.clone())))
        });
        let to = ending.unwrap_or_else(|ending| match ending {
            Ending::Lost => Some(Return::Drain),
            Ending::Locked => Some(Return::Lock),
            Ending::OutOfTime => Some(Return::Elsewhere),
        });
        // A saucer that locks the ball takes it away in the tick in which it scores.
        if to == Some(Return::Lock) && is_direct {
            let parts = fired(&self.world, &self.situation.level).filter(|&(_, by)| by == ball);
            parts.for_each(|(part, _)| {
                shot.path.push(part.middle());
                shot.add_hit(&part.id, has_fallen);
            });
        }
        let seconds = ticks as f64 * settings.tick_seconds();
        shot.sequel = to.map(|to| Arc::new(Sequel { to, seconds, path: onward }));
        Some(shot)
    }
}

/// Lets the button go at the end of a flip. Returns whether the bat may still be off its rest.
pub(super) fn hold_for_a_flip(sighting: &mut Sighting, button: Button) -> bool {
    let settings = sighting.level.settings();
    if sighting.ticks == settings.ticks_in(HELD) {
        sighting.world.resource_mut::<Controls>().set(button, false);
    }
    sighting.ticks < settings.ticks_in(HELD + FALLING)
}

/// Adds the ball's place to a path, if it has moved by half its radius.
pub(super) fn extend_path(path: &mut Vec<DVec2>, sighting: &Sighting) {
    let least = sighting.level.settings().ball_radius / 2.0;
    if path.last().is_none_or(|last| last.distance_squared(sighting.at) > least * least) {
        path.push(sighting.at);
    }
}
