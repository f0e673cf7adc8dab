//! What one ball meets among the walls and flippers.

use bevy::{math::DVec2, prelude::*};

use super::path::{BallPath, Disc, FlipperPath, NEVER};
use crate::{
    geometry::{
        Capsule, Proximity,
        tolerance::{CONTACT_MARGIN, FLUSH, LINEAR_SLOP},
    },
    physics::{
        Surface,
        wall_index::{Owner, WallIndex},
    },
};

/// The walls and flippers at one instant of a tick.
pub(super) struct Obstacles<'a> {
    pub walls: &'a WallIndex,
    pub flippers: &'a [FlipperPath],
    pub now: f64,
}

/// A wall or a flipper that a ball touches.
#[derive(Clone, Copy)]
pub(super) struct Touch {
    pub other: Entity,
    pub surface: Surface,
    pub gap: f64,
    pub normal: DVec2,
    /// The flipper's index, if it is a flipper.
    pub flipper: Option<usize>,
}

impl Obstacles<'_> {
    /// When a ball next strikes something.
    pub fn time_of_impact(&self, ball: &BallPath) -> f64 {
        let left = 1.0 - self.now;
        let wall = self.wall_time_of_impact(ball, ball.travel * left);
        let wall = if wall == NEVER { NEVER } else { self.now + wall * left };
        self.near(ball)
            .filter_map(|(_, flipper)| flipper.struck_by(ball, self.now))
            .fold(wall, f64::min)
    }

    /// The time of impact at the start of a tick, which is zero for a ball that overlaps something.
    ///
    /// `clear_disc` is a disc known to have no wall in it. While the ball stays inside, which is
    /// most of the time, the walls are not searched at all.
    #[inline]
    pub fn time_of_impact_or_overlap(&self, ball: &BallPath, clear_disc: &mut Disc) -> f64 {
        let mut first = NEVER;
        if !ball.stays_in(clear_disc, 0.0) {
            first = self.search(ball, clear_disc);
        }
        for (_, flipper) in self.near(ball) {
            if first == 0.0 || flipper.proximity(ball, 0.0).gap < -FLUSH {
                return 0.0;
            }
            first = first.min(flipper.struck_by(ball, 0.0).unwrap_or(NEVER));
        }
        first
    }

    #[inline(never)]
    fn search(&self, ball: &BallPath, clear_disc: &mut Disc) -> f64 {
        // A ball that was against a wall probably still is, and a new disc would be no use.
        if clear_disc.radius > ball.radius {
            let centre = ball.ahead(0.0, clear_disc.radius);
            *clear_disc = Disc { centre, radius: self.walls.clearance(centre) };
            if ball.stays_in(clear_disc, 0.0) {
                return NEVER;
            }
        }
        let (mut first, place) = (NEVER, (ball.start, ball.layer));
        let alone = !self.walls.visit(place, ball.radius, ball.travel, |capsule, owner| {
            if self.touch((capsule, owner), ball.start, ball.radius, -FLUSH).is_some() {
                first = 0.0;
            } else if let Some(time) =
                self.strike((capsule, owner), ball.start, ball.radius, ball.travel)
            {
                first = first.min(time);
            }
        });
        *clear_disc = Disc {
            centre: ball.start,
            radius: if alone { ball.radius + CONTACT_MARGIN } else { 0.0 },
        };
        first
    }

    /// The share of `shift` that a ball can be moved by, in no time, without striking anything.
    pub fn free_fraction(&self, ball: &BallPath, shift: DVec2) -> f64 {
        let flippers =
            self.flippers.iter().filter_map(|flipper| flipper.blocks(ball, shift, self.now));
        flippers.fold(self.wall_time_of_impact(ball, shift), f64::min).min(1.0)
    }

    /// Lists what a ball touches, nearest first, and its speculative contacts with walls.
    pub fn touches(&self, ball: &BallPath, speculative_distance: f64, touches: &mut Vec<Touch>) {
        let centre = ball.at(self.now);
        touches.clear();
        self.walls.visit(
            (centre, ball.layer),
            ball.radius + speculative_distance,
            DVec2::ZERO,
            |capsule, owner| {
                if let Some(Proximity { gap, normal }) = self.touch(
                    (capsule, owner),
                    centre,
                    ball.radius,
                    CONTACT_MARGIN + speculative_distance,
                ) && (gap <= CONTACT_MARGIN
                    || normal.dot(ball.travel).abs() < speculative_distance)
                {
                    touches.push(Touch {
                        other: owner.entity,
                        surface: owner.surface,
                        gap,
                        normal,
                        flipper: None,
                    });
                }
            },
        );
        for (index, path) in self.near(ball) {
            let Proximity { gap, normal } = path.proximity(ball, self.now);
            if gap <= CONTACT_MARGIN {
                let (other, surface) = (path.entity, path.joint.surface);
                touches.push(Touch { other, surface, gap, normal, flipper: Some(index) });
            }
        }
        if touches.len() > 1 {
            self.drop_hidden(ball.radius, touches);
        }
    }

    /// Drops what lies behind the face of something nearer, such as the end of the next segment of
    /// a straight wall. Its normal is tilted, and would trip a rolling ball.
    fn drop_hidden(&self, radius: f64, touches: &mut Vec<Touch>) {
        touches.sort_by(|a, b| a.gap.total_cmp(&b.gap));
        let mut kept = 1;
        for index in 1..touches.len() {
            let touch = touches[index];
            let hides = |nearer: &Touch| {
                let behind = nearer.normal.dot(touch.normal) * (touch.gap + radius)
                    >= nearer.gap + radius - FLUSH;
                let twin = nearer.other == touch.other && nearer.normal == touch.normal;
                twin || (behind && touch.gap > 2.0 * FLUSH)
            };
            let turning =
                touch.flipper.is_some_and(|index| self.flippers[index].is_turning(self.now));
            if turning || !touches[..kept].iter().any(hides) {
                touches[kept] = touch;
                kept += 1;
            }
        }
        touches.truncate(kept);
    }

    fn wall_time_of_impact(&self, ball: &BallPath, travel: DVec2) -> f64 {
        let (centre, radius, mut first) = (ball.at(self.now), ball.radius, NEVER);
        self.walls.visit((centre, ball.layer), radius, travel, |capsule, owner| {
            first =
                first.min(self.strike((capsule, owner), centre, radius, travel).unwrap_or(NEVER));
        });
        first
    }

    #[inline]
    fn near(&self, ball: &BallPath) -> impl Iterator<Item = (usize, &FlipperPath)> {
        self.flippers
            .iter()
            .enumerate()
            .filter(move |(_, flipper)| flipper.may_reach(ball, self.now))
    }

    #[inline]
    fn touch(
        &self,
        (capsule, owner): (&Capsule, &Owner),
        centre: DVec2,
        radius: f64,
        within: f64,
    ) -> Option<Proximity> {
        let proximity = capsule.proximity(centre, radius, within)?;
        // A gate is solid only to a ball that is on its far side, and clear of all its segments.
        let gate_stops = |passes| {
            let is_clear = |segment: &Capsule| {
                segment.proximity(centre, radius, 0.0).is_none_or(|near| near.gap > -LINEAR_SLOP)
            };
            proximity.normal.dot(passes) > 0.0 && self.walls.segments_of(owner).iter().all(is_clear)
        };
        owner.passes.is_none_or(gate_stops).then_some(proximity)
    }

    #[inline]
    fn strike(
        &self,
        (capsule, owner): (&Capsule, &Owner),
        centre: DVec2,
        radius: f64,
        travel: DVec2,
    ) -> Option<f64> {
        let fraction = capsule.sweep(centre, radius, travel)?;
        let solid = owner.passes.is_none()
            || self
                .touch((capsule, owner), centre + travel * fraction, radius, CONTACT_MARGIN)
                .is_some();
        solid.then_some(fraction)
    }
}
