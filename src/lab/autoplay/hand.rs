//! One of the autoplayer's hands, on one flipper button.

use bevy::ecs::entity::Entity;

use super::{
    Moment, Seen,
    aim::{Aims, Approach, Target},
};
use crate::table::PartIndex;

/// The seconds that a flip is held for.
const FLIP: f64 = 0.14;
/// The seconds that the bat then needs to fall.
const FALL: f64 = 0.07;
/// The seconds from a press until the bat is moving fast.
const LEAD: f64 = 0.012;
/// A ball that rolls in faster than this, in mm/s, would run off a raised flipper.
const CRADLE_SPEED: f64 = 300.0;
/// A ball that drops on a raised flipper faster than this, in mm/s, would bounce out.
const CATCH_SPEED: f64 = 800.0;
/// The longest that it waits for a ball to settle in the cradle, in seconds.
const LONGEST_HOLD: f64 = 4.0;

#[derive(Clone, Copy, PartialEq)]
enum Plan {
    /// No ball is rolling towards the flipper.
    None,
    /// Hold the flipper up until the ball is at rest on it.
    Cradle,
    /// Make this shot with the flipper of this index.
    Shoot(usize, Target),
}

pub(super) struct Hand {
    aims: Vec<Aims>,
    plan: Plan,
    /// When the button goes down and up, in seconds.
    pub press: [f64; 2],
    /// The ball and the part of the last flip that was aimed, until that is asked for.
    pub attempt: Option<(Entity, PartIndex)>,
}

impl Hand {
    pub fn new(aims: Vec<Aims>) -> Self {
        Self { aims, plan: Plan::None, press: [f64::MIN; 2], attempt: None }
    }

    pub fn flail(&mut self, moment: &mut Moment) {
        if moment.now >= self.press[1] {
            let down = moment.now + FALL + 2.0 * FLIP * moment.rng.f64();
            self.press = [down, down + FLIP];
        }
    }

    pub fn decide(&mut self, moment: &mut Moment) {
        if self.plan == Plan::Cradle {
            return self.hold(moment);
        }
        if moment.now < self.press[1] + FALL {
            return;
        }
        let (settings, mut is_near) = (moment.level.settings(), false);
        let radius = settings.ball_radius;
        // It commits itself this far ahead, so that it can be early as well as late.
        let horizon = LEAD + 0.015 + 2.0 * moment.traits.error;
        let flippers = self.aims.iter().enumerate();
        for ((flipper, aims), ball) in
            flippers.flat_map(|aims| moment.balls.iter().map(move |ball| (aims, ball)))
        {
            let (length, approach) = (aims.flipper.length, aims.approach_of(ball));
            if ball.layer != aims.layer
                || approach.height < -radius
                || approach.height > 30.0 * radius
                || approach.along.abs() > 30.0 * radius
            {
                continue;
            }
            is_near |= approach.height < 8.0 * radius && approach.along.abs() < 1.5 * length;
            if moment.now < ball.jolted_at + moment.traits.reaction {
                continue;
            }
            let landing = time_to_cover(approach.height, approach.falling, aims.fall);
            let spot = (approach.along + approach.rolling * landing) / length;
            let can_cradle = if approach.is_rolling {
                approach.along < 0.0 && aims.speed_at(&approach, 0.0) < CRADLE_SPEED
            } else {
                let outward = ball.velocity.x * aims.downhill.x.signum();
                (0.05..0.1).contains(&landing)
                    && (-0.2..0.45).contains(&spot)
                    && outward < 40.0
                    && approach.falling < CATCH_SPEED
            };
            if self.plan == Plan::None {
                if can_cradle
                    && moment.balls.len() == 1
                    && moment.rng.f64() < moment.traits.patience
                {
                    (self.plan, self.press) =
                        (Plan::Cradle, [moment.now, moment.now + LONGEST_HOLD]);
                    return;
                }
                let target = match approach.is_rolling || can_cradle {
                    true => Some(aims.choose_rolling(&approach, moment)),
                    false => aims.choose_flying(&approach, moment),
                };
                self.plan = target.map_or(Plan::None, |target| Plan::Shoot(flipper, target));
            }
            let aimed = match self.plan {
                Plan::Shoot(own, target) if own == flipper && target.ball.is_rolling => approach
                    .is_rolling
                    .then(|| (time_to_shoot(aims, &approach, &target), target.part)),
                Plan::Shoot(own, target) if own == flipper => {
                    aims.time_to_meet(&approach, &target).map(|wait| (wait, target.part))
                }
                Plan::None | Plan::Cradle | Plan::Shoot(..) => None,
            };
            is_near |= aimed.is_some();
            let unaimed = match approach.is_rolling {
                true => Some(
                    time_to_cover(0.7 * length - approach.along, approach.rolling, aims.pull)
                        - LEAD,
                ),
                // One that lands by the pivot is left to roll down.
                false => {
                    (0.25..1.0 + 1.5 * radius / length).contains(&spot).then_some(landing - LEAD)
                }
            };
            if let Some((wait, part)) = aimed.or(unaimed.map(|wait| (wait, None)))
                && wait < horizon
            {
                // The sum of four uniform numbers is near enough to a normal distribution.
                let slip = ((0..4).map(|_| moment.rng.f64()).sum::<f64>() - 2.0) * 3f64.sqrt();
                let down = moment.now + (wait + slip * moment.traits.error).max(0.0);
                (self.plan, self.press) = (Plan::None, [down, down + FLIP]);
                self.attempt = part.map(|part| (ball.entity, part));
                return;
            }
        }
        if !is_near {
            self.plan = Plan::None;
        }
    }

    /// Lets go a moment after the ball has settled, or when it has got away.
    fn hold(&mut self, moment: &mut Moment) {
        let cradled = self.aims.iter().enumerate().find_map(|(flipper, aims)| {
            let is_near =
                |ball: &&Seen| ball.at.distance(aims.flipper.pivot) < 2.0 * aims.flipper.length;
            Some((flipper, aims, moment.balls.iter().find(is_near)?))
        });
        match cradled {
            Some((.., ball)) if ball.velocity.length() > 12.0 && moment.now < self.press[1] => {}
            Some((flipper, aims, ball)) => {
                self.press[1] = moment.now + moment.traits.reaction + 0.4 * moment.rng.f64();
                let at_rest = Approach { along: 0.0, rolling: 0.0, ..aims.approach_of(ball) };
                self.plan = Plan::Shoot(flipper, aims.choose_rolling(&at_rest, moment));
            }
            None => (self.plan, self.press[1]) = (Plan::None, moment.now),
        }
    }
}

/// The seconds until a rolling ball must be flipped at a target.
fn time_to_shoot(aims: &Aims, ball: &Approach, Target { ball: known, .. }: &Target) -> f64 {
    // A ball that is quicker than the known one gets further while the bat gathers speed.
    let hurry = LEAD
        * (1.0
            - known.rolling / aims.speed_at(ball, known.along).max(known.rolling / 2.0).max(1.0));
    time_to_cover(known.along - ball.along, ball.rolling, aims.pull) - hurry
}

/// The seconds that `distance` takes from `speed` at a steady `pull`. It may be infinite.
fn time_to_cover(distance: f64, speed: f64, pull: f64) -> f64 {
    if distance <= 0.0 {
        return if speed > 0.0 { 0.0 } else { f64::INFINITY };
    }
    let mean_speed = (speed + (speed * speed + 2.0 * pull * distance).sqrt()) / 2.0;
    if mean_speed > 0.0 { distance / mean_speed } else { f64::INFINITY }
}
