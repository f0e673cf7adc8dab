//! What the autoplayer knows of a flipper's shots, and how it chooses one.

use bevy::math::DVec2;

use super::{Moment, Seen};
use crate::{
    lab::{
        shots::{Fan, Shot, Window, aimed_parts},
        skill::Skill,
    },
    level::{Level, Light, PartId, rules::Event},
    physics::{Button, Flipper, Layer, Settings},
    table::PartIndex,
};

/// The shares of gravity that speed up a free ball and a ball that rolls along a flipper. The first
/// pair is for a ball that slides, and the second for realistic dynamics.
const SHARES: [[f64; 2]; 2] = [[1.0, 5.0 / 7.0], [5.0 / 7.0, 5.0 / 9.0]];
/// A ball that comes towards the bat or leaves it faster than this, in mm/s, is not rolling on it.
const BOUNCING: f64 = 250.0;
/// A ball in flight is taken for that of a known feed if their velocities differ by less than this share.
const LIKENESS: f64 = 0.25;
/// The furthest ahead that it plans to meet a ball in flight, in seconds.
const FORESIGHT: f64 = 0.15;

/// One flipper, and its shots.
pub(super) struct Aims {
    pub flipper: Flipper,
    pub layer: Layer,
    /// The unit vector along the face of the resting bat, towards the tip.
    pub downhill: DVec2,
    /// The acceleration of a ball that rolls that way, in mm/s².
    pub pull: f64,
    /// The acceleration of a free ball towards the face, in mm/s².
    pub fall: f64,
    /// The unit vector out of that face.
    normal: DVec2,
    settings: Settings,
    /// The shots from each feed, with those that lie behind targets last.
    feeds: Vec<Vec<Target>>,
}

/// A part, and the ball at the middle of its window.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Target {
    /// With no shot in mind, it only flips the ball up the table.
    pub part: Option<PartIndex>,
    pub ball: Approach,
    /// The chance that this player makes it.
    odds: f64,
}

/// A ball's place and velocity in the frame of a resting flipper: along the face from the pivot,
/// and above it.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Approach {
    pub along: f64,
    pub height: f64,
    pub rolling: f64,
    pub falling: f64,
    /// Whether it is rolling on the bat, or on the guide that leads to it.
    pub is_rolling: bool,
}

impl Aims {
    /// The aims of each flipper that a button raises.
    pub fn of(level: &Level, fans: &[Fan], button: Button, skill: Skill) -> Vec<Self> {
        let own = level.parts_of::<Flipper>().filter(|(_, flipper)| flipper.button == button);
        let aims = own.map(|(part, &flipper)| {
            let (settings, (normal, downhill)) = (level.settings(), flipper.resting_face());
            let [falls, rolls] = SHARES[usize::from(settings.is_realistic())];
            let (pull, fall) =
                (rolls * settings.gravity.dot(downhill), -falls * settings.gravity.dot(normal));
            let bare = Self {
                flipper,
                layer: part.layers.on,
                downhill,
                pull,
                fall,
                normal,
                settings,
                feeds: Vec::new(),
            };
            let fan = fans.iter().find(|fan| fan.flipper == part.id);
            let (shots, cleared) = fan.map_or((&[][..], &[][..]), |fan| (&fan.shots, &fan.cleared));
            let feeds = shots.chunk_by(|a, b| a.feed == b.feed).map(|sweep| {
                let mut targets = bare.targets(level, &part.id, sweep, skill);
                let again = cleared.iter().filter(|shot| shot.feed == sweep[0].feed).cloned();
                let mut hidden = bare.targets(level, &part.id, &Vec::from_iter(again), skill);
                hidden.retain(|hidden| targets.iter().all(|open| open.part != hidden.part));
                targets.extend(hidden);
                targets
            });
            Self { feeds: feeds.filter(|targets| !targets.is_empty()).collect(), ..bare }
        });
        aims.collect()
    }

    fn targets(
        &self,
        level: &Level,
        flipper: &PartId,
        sweep: &[Shot],
        skill: Skill,
    ) -> Vec<Target> {
        let windows = Window::all(flipper, sweep, &self.settings);
        let targets = aimed_parts(&windows, level).map(|window| {
            // The middle of an even number of flips is between two of them.
            let flips = window.flips(sweep);
            let [before, after] = [flips.len() - 1, flips.len()].map(|count| flips[count / 2].ball);
            let ball = self.approach(before[0].midpoint(after[0]), before[1].midpoint(after[1]));
            Target {
                part: level.part_index(&window.part).map(PartIndex),
                ball,
                odds: window.odds.at(skill),
            }
        });
        targets.collect()
    }

    pub fn approach_of(&self, ball: &Seen) -> Approach {
        self.approach(ball.at, ball.velocity)
    }

    fn approach(&self, at: DVec2, velocity: DVec2) -> Approach {
        let (offset, radius, length) =
            (at - self.flipper.pivot, self.settings.ball_radius, self.flipper.length);
        let (along, falling) = (offset.dot(self.downhill), -velocity.dot(self.normal));
        let height = offset.dot(self.normal) - self.flipper.base_radius - radius;
        let is_rolling = height < radius / 2.0
            && falling.abs() < BOUNCING
            && (-length..length + radius).contains(&along);
        Approach { along, height, rolling: velocity.dot(self.downhill), falling, is_rolling }
    }

    /// The speed that a rolling ball will have when it is `along` mm from the pivot.
    pub fn speed_at(&self, ball: &Approach, along: f64) -> f64 {
        (ball.rolling * ball.rolling + 2.0 * self.pull * (along - ball.along)).max(0.0).sqrt()
    }

    /// A shot at a rolling ball, from the feed whose speed is most like that ball's.
    pub fn choose_rolling(&self, ball: &Approach, moment: &mut Moment) -> Target {
        let is_ahead = |target: &&Target| target.ball.is_rolling && target.ball.along >= ball.along;
        let unlikeness = |targets: &[Target]| {
            let first = targets.iter().find(is_ahead)?.ball;
            Some((self.speed_at(ball, first.along) - first.rolling).abs())
        };
        let feeds = self.feeds.iter().filter_map(|targets| Some((unlikeness(targets)?, targets)));
        let nearest =
            feeds.min_by(|a, b| a.0.total_cmp(&b.0)).map_or(&[][..], |(_, targets)| targets);
        choose(nearest.iter().filter(is_ahead), moment).unwrap_or_else(|| {
            let along = self.flipper.length * (0.45 + 0.4 * moment.rng.f64());
            let ball =
                Approach { along, rolling: self.speed_at(ball, along), is_rolling: true, ..*ball };
            Target { part: None, ball, odds: 0.0 }
        })
    }

    /// A shot at a ball in flight, if it is coming as some feed's does.
    pub fn choose_flying(&self, ball: &Approach, moment: &mut Moment) -> Option<Target> {
        let flying = self.feeds.iter().flatten().filter(|target| !target.ball.is_rolling);
        choose(flying.filter(|target| self.time_to_meet(ball, target).is_some()), moment)
    }

    /// The seconds until a ball in flight is as a target's was, if it soon will be.
    pub fn time_to_meet(
        &self,
        ball: &Approach,
        Target { ball: wanted, .. }: &Target,
    ) -> Option<f64> {
        let velocity = |ball: &Approach| DVec2::new(ball.rolling, -ball.falling);
        let (way, mean) = (
            DVec2::new(wanted.along - ball.along, wanted.height - ball.height),
            velocity(ball).midpoint(velocity(wanted)),
        );
        let seconds = way.dot(mean) / mean.length_squared();
        let is_alike = velocity(ball).distance(velocity(wanted)) < LIKENESS * mean.length();
        let passes = way.distance(mean * seconds) < self.settings.ball_radius / 2.0;
        (is_alike && passes && (0.0..FORESIGHT).contains(&seconds)).then_some(seconds)
    }
}

/// One of some targets. Those that the rules are asking for are likelier, and so are easy ones.
fn choose<'a>(targets: impl Iterator<Item = &'a Target>, moment: &mut Moment) -> Option<Target> {
    let weight = |target: &Target| {
        Some(worth(&moment.level.parts()[target.part?.0].id, moment) * target.odds.sqrt())
    };
    let weighted = Vec::from_iter(targets.filter_map(|target| Some((*target, weight(target)?))));
    if let Some((repeat, _)) = weighted.iter().find(|(target, _)| target.part == moment.repeat) {
        return Some(*repeat);
    }
    let total =
        weighted.iter().map(|(_, weight)| weight).copied().reduce(|sum, weight| sum + weight)?;
    let mut left = moment.rng.f64() * total;
    let chosen = weighted.into_iter().find(|(_, weight)| {
        left -= weight;
        left < 0.0
    });
    chosen.map(|(target, _)| target)
}

fn worth(part: &PartId, Moment { level, game, repeat, .. }: &Moment) -> f64 {
    let (Some(game), None) = (game, repeat) else {
        return 1.0;
    };
    let (rules, hit) = (level.rules(), Event::Hit(part.clone()));
    let is_special = rules.list.iter().any(|rule| {
        !rule.conditions.is_empty()
            && rule.events.contains(&hit)
            && game.unmet(rule, &hit, level).is_none()
    });
    match game.light(level, part) {
        _ if level.part(part).is_some_and(|part| part.drops() && !game.is_powered(part)) => 0.0,
        Light::Blinking => 12.0,
        _ if is_special => 6.0,
        Light::Off if rules.bank_of(part).is_some() => 2.0,
        Light::Off | Light::On => 1.0,
    }
}
