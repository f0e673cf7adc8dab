//! What a good player can do with the flippers of `starter`, with a ball that slides and one that rolls.
//!
//! Where a skill depends on timing, the test tries a range of timings, as a player learning it
//! would, and asks for a window wide enough to hit.

use std::ops::Range;

use bevy::math::DVec2;
use pinball::{
    lab::Machine,
    level::Level,
    physics::{
        Button::{self, Left, Right},
        Hit,
    },
};

use crate::rig::place;

const LEFT_PIVOT: DVec2 = DVec2::new(150.0, 950.0);
const RIGHT_PIVOT: DVec2 = DVec2::new(330.0, 950.0);

fn is_still(machine: &Machine) -> bool {
    machine.ball().is_some_and(|ball| ball.velocity == DVec2::ZERO && ball.spin == 0.0)
}

pub fn cradle(machine: &mut Machine) {
    machine.press(Left);
    machine.run(0.05);
    place(machine, [152.0, 915.0], [0.0, 0.0]);
    assert!(machine.run_until(3.0, is_still));
}

fn cradled(level: &Level) -> Machine {
    let mut machine = Machine::new(level);
    cradle(&mut machine);
    machine
}

/// Makes each skill two tests.
macro_rules! with_both_balls {
    ($($skill:ident,)*) => {$(
        mod $skill {
            #[test]
            fn sliding() {
                super::$skill(&pinball::level::Level::load("starter").unwrap());
            }

            #[test]
            fn rolling() {
                super::$skill(&crate::rig::rolling_starter());
            }
        }
    )*};
}

with_both_balls! {
    a_cradled_ball_stays_still_for_a_minute,
    a_ball_rolls_from_the_inlane_onto_the_flipper_without_a_hop,
    a_dead_bounce_carries_the_ball_to_the_other_flipper,
    a_drop_catch_kills_the_speed_of_a_falling_ball,
    a_backhand_sends_a_cradled_ball_up_its_own_side,
    a_post_pass_bounces_a_cradled_ball_off_the_slingshot_to_the_other_flipper,
    a_tap_pass_lobs_the_ball_to_the_other_flipper,
}

/// Whether the ball comes to rest on a flipper that is held from now on.
fn is_caught_by(machine: &mut Machine, button: Button) -> bool {
    machine.press(button);
    let still = machine.run_until(5.0, |machine| machine.ball().is_none() || is_still(machine));
    let pivot = if button == Left { LEFT_PIVOT } else { RIGHT_PIVOT };
    still && machine.ball().is_some_and(|ball| ball.position.distance(pivot) < 40.0)
}

/// The highest that the ball gets before it comes down on the right flipper, if it does.
fn crosses_to_the_right_flipper(machine: &mut Machine) -> Option<f64> {
    let (flipper, mut highest) = (machine.part("right-flipper"), f64::INFINITY);
    let landed = machine.run_until(2.0, |machine| {
        highest = machine.ball().map_or(highest, |ball| highest.min(ball.position.y));
        machine.messages::<Hit>().any(|hit| Some(hit.other) == flipper && hit.normal.y < -0.7)
    });
    landed.then_some(highest)
}

/// The longest stretch of `milliseconds`, tried every `step`, in which a skill `works`.
fn window(milliseconds: Range<u32>, step: usize, works: impl Fn(f64) -> bool) -> usize {
    let outcomes: Vec<_> =
        milliseconds.step_by(step).map(|ms| works(f64::from(ms) / 1000.0)).collect();
    println!(
        "{}",
        outcomes.iter().map(|&outcome| if outcome { '#' } else { '.' }).collect::<String>()
    );
    outcomes.split(|works| !works).map(<[bool]>::len).max().unwrap_or(0) * step
}

fn a_cradled_ball_stays_still_for_a_minute(level: &Level) {
    let mut machine = cradled(level);
    let start = machine.ball().unwrap().position;
    assert!(start.distance(LEFT_PIVOT) < 40.0);
    assert!(!machine.run_until(60.0, |machine| machine.ball().unwrap().velocity != DVec2::ZERO));
    assert!(machine.ball().unwrap().position.distance(start) < 1e-6);
}

fn a_ball_rolls_from_the_inlane_onto_the_flipper_without_a_hop(level: &Level) {
    for (x, flipper) in [(70.0, LEFT_PIVOT), (410.0, RIGHT_PIVOT)] {
        for speed in [0.0, 500.0, 2000.0] {
            let mut machine = Machine::new(level);
            place(&mut machine, [x + (x - 240.0f64).signum() * 2.0, 780.0], [0.0, speed]);
            let outward = |machine: &Machine| {
                (machine.ball().unwrap().position.x - flipper.x) * (240.0 - x).signum()
            };
            assert!(machine.run_until(2.0, |machine| outward(machine) > -10.0));
            while outward(&machine) < 60.0 {
                machine.tick();
                let velocity = machine.ball().unwrap().velocity;
                let slope = libm::atan2(velocity.y, velocity.x.abs()).to_degrees();
                assert!((34.0..36.0).contains(&slope), "{slope}° at {speed} mm/s");
            }
        }
    }
}

fn a_dead_bounce_carries_the_ball_to_the_other_flipper(level: &Level) {
    let mut machine = Machine::new(level);
    place(&mut machine, [185.0, 600.0], [0.0, 300.0]);
    assert!(crosses_to_the_right_flipper(&mut machine).is_some());
}

fn a_drop_catch_kills_the_speed_of_a_falling_ball(level: &Level) {
    // How fast the ball is going 30 ms after it lands on the flipper at over 1.2 m/s.
    let rebound = |release_after: f64| {
        let mut machine = Machine::new(level);
        machine.press(Left);
        machine.run(0.1);
        place(&mut machine, [205.0, 790.0], [0.0, 1100.0]);
        let release = machine.ticks() + (release_after * 1000.0).round() as u64;
        let mut landed = None;
        while landed.is_none_or(|tick| machine.ticks() < tick + 30) {
            let held = machine.ticks() < release;
            machine.controls().set(Left, held);
            machine.tick();
            landed = landed.or(machine.messages::<Hit>().next().map(|_| machine.ticks()));
        }
        machine.ball().unwrap().velocity.length()
    };
    let (held, dropped) = (rebound(1.0), rebound(0.0));
    assert!(window(30..120, 3, |after| rebound(after) < 0.6 * held.min(dropped)) >= 10);
}

fn a_backhand_sends_a_cradled_ball_up_its_own_side(level: &Level) {
    let backhand = |wait: f64| {
        let mut machine = cradled(level);
        machine.release(Left);
        machine.run(wait);
        machine.press(Left);
        machine.run_until(1.0, |machine| machine.ball().is_some_and(|ball| ball.position.y < 500.0))
            && machine.ball().unwrap().position.x < 180.0
    };
    assert!(window(200..440, 20, backhand) >= 40);
}

fn a_post_pass_bounces_a_cradled_ball_off_the_slingshot_to_the_other_flipper(level: &Level) {
    let passes = |drop: f64| {
        let mut machine = cradled(level);
        let slingshot = machine.part("left-slingshot");
        machine.release(Left);
        machine.run(drop);
        machine.press(Left);
        machine.press(Right);
        machine.run_until(0.3, |machine| {
            machine.messages::<Hit>().any(|hit| Some(hit.other) == slingshot)
        }) && crosses_to_the_right_flipper(&mut machine).is_some()
            && is_caught_by(&mut machine, Right)
    };
    assert!(window(0..280, 6, passes) >= 12);
}

fn a_tap_pass_lobs_the_ball_to_the_other_flipper(level: &Level) {
    let passes = |wait: f64| {
        let mut machine = cradled(level);
        machine.release(Left);
        machine.press(Right);
        machine.run(wait);
        machine.hold(Left, 0.008);
        crosses_to_the_right_flipper(&mut machine).is_some_and(|highest| highest > 800.0)
            && is_caught_by(&mut machine, Right)
    };
    assert!(window(200..500, 20, passes) >= 40);
}
