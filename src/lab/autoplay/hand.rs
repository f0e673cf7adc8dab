//! One of the autoplayer's hands, on one flipper button.

use super::{Moment, Seen, aim::Aims};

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
/// The shares of gravity that speed up a free ball and a ball that rolls along a flipper. The first
/// pair is for a ball that slides, and the second for realistic dynamics.
const SHARES: [[f64; 2]; 2] = [[1.0, 5.0 / 7.0], [5.0 / 7.0, 5.0 / 9.0]];

/// The longest that it waits for a ball to settle in the cradle, in seconds.
const LONGEST_HOLD: f64 = 4.0;

#[derive(Clone, Copy, PartialEq)]
enum Plan {
    /// No ball is rolling towards the flipper.
    None,
    /// Hold the flipper up until the ball is at rest on it.
    Cradle,
    /// Flip when the ball is this many mm along the bat.
    Shoot(f64),
}

pub(super) struct Hand {
    aims: Vec<Aims>,
    plan: Plan,
    /// When the button goes down and up, in seconds.
    pub press: [f64; 2],
}

/// A ball's place and velocity in the frame of a resting flipper: along the face from the pivot,
/// and above it.
struct Approach {
    along: f64,
    height: f64,
    rolling: f64,
    falling: f64,
}

impl Approach {
    fn of(ball: &Seen, aims: &Aims, radius: f64) -> Self {
        let offset = ball.at - aims.flipper.pivot;
        Self {
            along: offset.dot(aims.downhill),
            height: offset.dot(aims.normal) - aims.flipper.base_radius - radius,
            rolling: ball.velocity.dot(aims.downhill),
            falling: -ball.velocity.dot(aims.normal),
        }
    }
}

impl Hand {
    pub fn new(aims: Vec<Aims>) -> Self {
        Self { aims, plan: Plan::None, press: [f64::MIN; 2] }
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
        for (aims, ball) in
            self.aims.iter().flat_map(|aims| moment.balls.iter().map(move |ball| (aims, ball)))
        {
            let (length, approach) = (aims.flipper.length, Approach::of(ball, aims, radius));
            if ball.layer != aims.layer
                || approach.height < -radius
                || approach.height > 30.0 * radius
                || approach.along.abs() > 30.0 * radius
            {
                continue;
            }
            let is_rolling = approach.height < radius / 2.0 && approach.falling.abs() < 250.0;
            let is_rolling = is_rolling && (-length..length + radius).contains(&approach.along);
            is_near |= approach.height < 8.0 * radius && approach.along.abs() < 1.5 * length;
            if moment.now < ball.jolted_at + moment.traits.reaction {
                continue;
            }
            let [falls, rolls] = SHARES[usize::from(settings.is_realistic())];
            let pull = rolls * settings.gravity.dot(aims.downhill);
            let landing = time_to_cover(
                approach.height,
                approach.falling,
                -falls * settings.gravity.dot(aims.normal),
            );
            let spot = (approach.along + approach.rolling * landing) / length;
            let can_cradle = if is_rolling {
                approach.along < 0.0
                    && approach.rolling * approach.rolling - 2.0 * pull * approach.along
                        < CRADLE_SPEED * CRADLE_SPEED
            } else {
                let outward = ball.velocity.x * aims.downhill.x.signum();
                (0.05..0.1).contains(&landing)
                    && (-0.2..0.45).contains(&spot)
                    && outward < 40.0
                    && approach.falling < CATCH_SPEED
            };
            if self.plan == Plan::None && (is_rolling || can_cradle) {
                if can_cradle
                    && moment.balls.len() == 1
                    && moment.rng.f64() < moment.traits.patience
                {
                    (self.plan, self.press) =
                        (Plan::Cradle, [moment.now, moment.now + LONGEST_HOLD]);
                    return;
                }
                (self.plan, is_near) = (Plan::Shoot(aims.choose(moment)), true);
            }
            let wait = match self.plan {
                Plan::Shoot(along) if is_rolling => {
                    // A quick ball gets further while the bat gathers speed.
                    let hurry = LEAD * (1.0 - 250.0 / approach.rolling.max(250.0));
                    time_to_cover(along - approach.along, approach.rolling, pull) - hurry
                }
                _ if (0.25..1.0 + 1.5 * radius / length).contains(&spot) => landing - LEAD,
                // One that lands by the pivot is left to roll down.
                Plan::None | Plan::Cradle | Plan::Shoot(_) => continue,
            };
            if wait < horizon {
                // The sum of four uniform numbers is near enough to a normal distribution.
                let slip = ((0..4).map(|_| moment.rng.f64()).sum::<f64>() - 2.0) * 3f64.sqrt();
                let down = moment.now + (wait + slip * moment.traits.error).max(0.0);
                (self.plan, self.press) = (Plan::None, [down, down + FLIP]);
                return;
            }
        }
        if !is_near {
            self.plan = Plan::None;
        }
    }

    /// Lets go a moment after the ball has settled, or when it has got away.
    fn hold(&mut self, moment: &mut Moment) {
        let cradled = self.aims.iter().find_map(|aims| {
            let is_near =
                |ball: &&Seen| ball.at.distance(aims.flipper.pivot) < 2.0 * aims.flipper.length;
            Some((aims, moment.balls.iter().find(is_near)?))
        });
        match cradled {
            Some((_, ball)) if ball.velocity.length() > 12.0 && moment.now < self.press[1] => {}
            Some((aims, _)) => {
                self.press[1] = moment.now + moment.traits.reaction + 0.4 * moment.rng.f64();
                self.plan = Plan::Shoot(aims.choose(moment));
            }
            None => (self.plan, self.press[1]) = (Plan::None, moment.now),
        }
    }
}

/// The seconds that `distance` takes from `speed` at a steady `pull`. It may be infinite.
fn time_to_cover(distance: f64, speed: f64, pull: f64) -> f64 {
    if distance <= 0.0 {
        return if speed > 0.0 { 0.0 } else { f64::INFINITY };
    }
    let mean_speed = (speed + (speed * speed + 2.0 * pull * distance).sqrt()) / 2.0;
    if mean_speed > 0.0 { distance / mean_speed } else { f64::INFINITY }
}
