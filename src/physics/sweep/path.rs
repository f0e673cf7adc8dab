//! The steady movement of a ball or a flipper from its last contact to the end of the tick.

use bevy::{math::DVec2, prelude::*};

use crate::{
    geometry::{
        Proximity, direction, sweep_circle,
        tolerance::{CONTACT_MARGIN, LINEAR_SLOP},
    },
    physics::{Joint, Layer, Swing, order::SpawnOrder},
};

/// The time of a contact that will not come in this tick.
pub(super) const NEVER: f64 = f64::INFINITY;

/// The contacts that one ball may have in a tick before it starts to slide. After twice as many it
/// is halted until the next tick.
pub(super) const MAX_CONTACTS: u16 = 256;

/// A contact that took no time counts as this many, since it shows a ball that is jammed.
const JAMMED: u16 = 16;

#[derive(Clone, Copy, Default)]
pub(super) struct Disc {
    pub centre: DVec2,
    pub radius: f64,
}

/// A ball's straight path. It fills exactly one cache line, which a large crowd's speed depends on.
#[repr(align(64))]
pub(super) struct BallPath {
    /// Where the ball is at the time `since`.
    pub start: DVec2,
    /// How far it would move in a whole tick.
    pub travel: DVec2,
    pub since: f64,
    pub radius: f64,
    /// The time of its next contact, or [`NEVER`].
    pub time_of_impact: f64,
    pub layer: Layer,
    contacts: u16,
    /// Whether it began the tick against another ball.
    pub in_island: bool,
    pub involved: bool,
}

const _: () = assert!(size_of::<BallPath>() == 64);

impl BallPath {
    pub fn new(radius: f64, (start, layer): (DVec2, Layer), velocity: DVec2, seconds: f64) -> Self {
        Self {
            start,
            travel: if layer == Layer::Sunk { DVec2::ZERO } else { velocity * seconds },
            layer,
            since: 0.0,
            radius,
            time_of_impact: NEVER,
            contacts: 0,
            in_island: false,
            involved: false,
        }
    }

    #[inline]
    pub fn at(&self, time: f64) -> DVec2 {
        self.start + self.travel * (time - self.since)
    }

    pub fn advance(&mut self, time: f64) {
        (self.start, self.since) = (self.at(time), time);
    }

    /// Where to put a disc of this radius so that the ball stays in it for long: ahead of the ball.
    #[inline]
    pub fn ahead(&self, now: f64, radius: f64) -> DVec2 {
        let lead = 0.75 * (radius - self.radius).max(0.0);
        self.at(now)
            + self.travel
                * (lead / self.travel.abs().element_sum().max(lead / 8.0 + CONTACT_MARGIN))
    }

    /// Whether the whole ball is inside `disc` from `now` to the end of the tick.
    #[inline]
    pub fn stays_in(&self, disc: &Disc, now: f64) -> bool {
        let margin = disc.radius - self.radius;
        let [from, to] = [now, 1.0].map(|time| self.at(time).distance_squared(disc.centre));
        // One comparison, which the compiler cannot turn into a branch that is hard to predict.
        (if from > to { from } else { to }) <= margin * margin.abs()
    }

    /// Whether two balls are too far apart at the start of a tick to come within `gap` during it.
    #[inline]
    pub fn is_far_from(&self, other: &Self, gap: f64) -> bool {
        let reach =
            self.radius + other.radius + gap + (self.travel - other.travel).abs().element_sum();
        self.start.distance_squared(other.start) > reach * reach
    }

    pub fn steer(&mut self, travel: DVec2) {
        if !self.is_halted() {
            self.travel = travel;
        }
    }

    /// Whether it has had too many contacts, and stays put for the rest of the tick.
    pub fn is_halted(&self) -> bool {
        self.contacts > 2 * MAX_CONTACTS
    }

    /// Whether it rattles too fast to follow, and so moves only along the walls that it touches.
    pub fn is_sliding(&self) -> bool {
        self.contacts > MAX_CONTACTS && !self.is_halted()
    }

    pub fn halt(&mut self) {
        (self.contacts, self.travel) = (u16::MAX, DVec2::ZERO);
    }

    /// Counts a contact at `time`. Returns whether it took no time.
    pub fn count_contact(&mut self, time: f64) -> bool {
        self.time_of_impact = NEVER;
        let is_jammed = time - self.since <= 1e-9;
        self.contacts = self.contacts.saturating_add(if is_jammed { JAMMED } else { 1 });
        is_jammed
    }

    /// The proximity of this ball to another, if they touch, or are slow and within
    /// `speculative_distance`.
    #[inline]
    pub fn touches(&self, other: &Self, time: f64, speculative_distance: f64) -> Option<Proximity> {
        let (apart, reach) = (self.at(time) - other.at(time), self.radius + other.radius);
        let within = |gap: f64| apart.length_squared() <= (reach + gap) * (reach + gap);
        let slow = || {
            self.travel.distance_squared(other.travel) < speculative_distance * speculative_distance
        };
        (within(CONTACT_MARGIN + speculative_distance)
            && (within(CONTACT_MARGIN) || slow())
            && self.layer.meets(other.layer))
        .then(|| Proximity { gap: apart.length() - reach, normal: apart.normalize_or_zero() })
    }

    /// When, from `now` on, this ball runs into another.
    #[inline]
    pub fn strikes(&self, other: &Self, now: f64) -> Option<f64> {
        let (apart, left) = (self.at(now) - other.at(now), 1.0 - now);
        sweep_circle(
            apart,
            (self.travel - other.travel) * left,
            self.radius + other.radius,
            LINEAR_SLOP,
        )
        .filter(|_| self.layer.meets(other.layer))
        .map(|fraction| now + fraction * left)
    }
}

pub(super) struct FlipperPath {
    pub entity: Entity,
    pub order: SpawnOrder,
    pub joint: Joint,
    layer: Layer,
    reach: f64,
    /// The flipper's state at the time `since`.
    pub swing: Swing,
    since: f64,
    /// The length of the tick.
    seconds: f64,
    halted: bool,
    /// Whether it is in the contacts of this instant.
    pub involved: bool,
    /// Whether the balls near it need predicting afresh.
    pub changed: bool,
}

impl FlipperPath {
    pub fn new(
        entity: Entity,
        order: SpawnOrder,
        (joint, layer): (Joint, Layer),
        swing: &Swing,
        seconds: f64,
    ) -> Self {
        Self {
            entity,
            order,
            joint,
            layer,
            reach: joint.reach(),
            swing: *swing,
            since: 0.0,
            seconds,
            halted: false,
            involved: false,
            changed: false,
        }
    }

    /// When the bat reaches the stop that it is heading for.
    fn stops_at(&self) -> f64 {
        let speed = self.swing.speed(self.joint.stroke);
        if speed == 0.0 || self.halted {
            return self.since;
        }
        self.since + (self.stop() - self.swing.lift) / (speed * self.seconds)
    }

    fn stop(&self) -> f64 {
        if self.swing.rate > 0.0 { self.joint.stroke } else { 0.0 }
    }

    fn swing_at(&self, time: f64) -> Swing {
        let mut swing = self.swing;
        if swing.speed(self.joint.stroke) == 0.0 {
            return swing;
        }
        if self.halted {
            swing.rate = 0.0;
        } else if time >= self.stops_at() {
            (swing.lift, swing.rate) = (self.stop(), 0.0);
        } else {
            swing.lift += swing.rate * self.seconds * (time - self.since);
        }
        swing
    }

    /// Whether it will end the tick in another state than its component has.
    pub fn is_moving_or_halted(&self) -> bool {
        self.halted || self.swing.speed(self.joint.stroke) != 0.0
    }

    pub fn is_turning(&self, time: f64) -> bool {
        time < self.stops_at()
    }

    pub fn advance(&mut self, time: f64) {
        (self.swing, self.since) = (self.swing_at(time), time);
    }

    pub fn steer(&mut self, swing: &Swing) {
        let stroke = self.joint.stroke;
        self.changed |= swing.speed(stroke) != self.swing.speed(stroke);
        self.swing = *swing;
    }

    pub fn halt(&mut self, time: f64) {
        self.advance(time);
        (self.halted, self.changed) = (true, true);
    }

    /// Whether the rest of a ball's path comes within the circle that the bat can sweep.
    #[inline]
    pub fn may_reach(&self, ball: &BallPath, now: f64) -> bool {
        let reach = self.reach + ball.radius + CONTACT_MARGIN + ball.travel.abs().element_sum();
        ball.at(now).distance_squared(self.joint.bat.pivot) <= reach * reach
            && ball.layer == self.layer
    }

    pub fn proximity(&self, ball: &BallPath, now: f64) -> Proximity {
        let (joint, swing) = (&self.joint, self.swing_at(now));
        let centre = joint.unslid(ball.at(now), swing.lift);
        joint.bat.proximity(direction(joint.angle(&swing)), centre, ball.radius)
    }

    /// When, from `now` on, a ball strikes the bat: first while it turns, then at its stop.
    pub fn struck_by(&self, ball: &BallPath, now: f64) -> Option<f64> {
        let during = |from: f64, to: f64| {
            let sweep = || {
                let swing = self.swing_at(from);
                let (speed, velocity) =
                    (swing.speed(self.joint.stroke), ball.travel / self.seconds);
                self.sweep(
                    (swing, speed),
                    ball,
                    (ball.at(from), velocity),
                    (to - from) * self.seconds,
                )
            };
            (from < to).then(sweep)?.map(|seconds| from + seconds / self.seconds)
        };
        let stop = self.stops_at().clamp(now, 1.0);
        during(now, stop).or_else(|| during(stop, 1.0))
    }

    /// The share of `shift` that a ball can be moved by, at the instant `now`, before it strikes.
    pub fn blocks(&self, ball: &BallPath, shift: DVec2, now: f64) -> Option<f64> {
        self.sweep((self.swing_at(now), 0.0), ball, (ball.at(now), shift), 1.0)
            .filter(|_| ball.layer == self.layer)
    }

    /// [`Bat::sweep`](crate::geometry::Bat::sweep), in the frame that slides with the pivot.
    fn sweep(
        &self,
        (swing, speed): (Swing, f64),
        ball: &BallPath,
        (centre, velocity): (DVec2, DVec2),
        duration: f64,
    ) -> Option<f64> {
        let joint = &self.joint;
        let moving = (joint.unslid(centre, swing.lift), joint.unslid(velocity, speed));
        joint.bat.sweep((joint.angle(&swing), joint.turn * speed), moving, ball.radius, duration)
    }
}
