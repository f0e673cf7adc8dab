//! A ball on a playfield that has a `slope`. The expected values are the textbook's for a solid sphere.

use bevy::math::DVec2;
use pinball::{
    lab::{Machine, fans},
    level::Level,
    physics::{Button, Hit, Roll},
};

use crate::rig::{RADIUS, assert_at, assert_near, level, level_text, rolling_starter};

fn sloped(degrees: f64, parts: &str) -> Machine {
    Machine::new(&level(&format!("[physics]\nslope = {degrees}\n{parts}")))
}

fn roll(machine: &Machine) -> DVec2 {
    machine.world().get::<Roll>(machine.ball().unwrap().entity).unwrap().0
}

fn gravity(degrees: f64) -> f64 {
    9810.0 * libm::sin(degrees.to_radians())
}

/// The acceleration of the only ball, over half a second.
fn acceleration(mut machine: Machine) -> DVec2 {
    machine.run(0.1);
    let before = machine.ball().unwrap().velocity;
    machine.run(0.5);
    (machine.ball().unwrap().velocity - before) / 0.5
}

#[test]
fn a_rolling_ball_gains_five_sevenths_of_gravity() {
    let gained = acceleration(sloped(6.5, "[[ball]]\nat = [250, 20]"));
    assert_at(gained, [0.0, 5.0 / 7.0 * gravity(6.5)], 1e-6);
}

#[test]
fn a_ball_slides_down_a_slope_whose_tangent_is_over_three_and_a_half_times_the_friction() {
    let gained = acceleration(sloped(20.0, "[[ball]]\nat = [250, 20]"));
    assert_near(gained.y, gravity(20.0) - 0.075 * 9810.0 * libm::cos(20_f64.to_radians()), 1e-6);
}

#[test]
fn a_ball_with_no_spin_slides_and_then_rolls_on_at_five_sevenths_of_its_speed() {
    let mut machine = sloped(0.0, "[[ball]]\nat = [20, 20]\nvelocity = [420, 560]");
    // It slides for 2 v / 7 μ g.
    let sliding = 2.0 * 700.0 / (7.0 * 0.075 * 9810.0);
    machine.run(sliding - 0.002);
    assert!(machine.ball().unwrap().velocity.distance(roll(&machine)) > 1.0);
    machine.run(0.004);
    assert_at(machine.ball().unwrap().velocity, [300.0, 400.0], 1e-9);
    assert_at(roll(&machine), [300.0, 400.0], 1e-9);
}

#[test]
fn after_a_hit_it_slides_and_its_path_curves() {
    let wall = "[[wall]]\npoints = [[300, 0], [300, 1000]]\nrestitution = 1";
    let mut machine =
        sloped(0.0, &format!("[[ball]]\nat = [100, 100]\nvelocity = [420, 420]\n{wall}"));
    assert!(machine.run_until(2.0, |machine| machine.messages::<Hit>().next().is_some()));
    assert_at(machine.ball().unwrap().velocity, [-300.0, 300.0], 1e-6);
    machine.run(0.5);
    // It ends with 5/7 of its velocity and 2/7 of its roll, which still pointed at the wall.
    assert_at(machine.ball().unwrap().velocity, [-300.0 * 3.0 / 7.0, 300.0], 1e-6);
}

#[test]
fn along_a_rough_wall_it_rolls_on_both_and_gains_five_ninths() {
    let wall = "[[wall]]\npoints = [[0, 100], [400, 400]]\nfriction = 1\nrestitution = 0";
    let gained = acceleration(sloped(6.5, &format!("[[ball]]\nat = [40, 113]\n{wall}")));
    assert_at(gained, DVec2::new(0.8, 0.6) * 5.0 / 9.0 * 0.6 * gravity(6.5), 0.5);
}

#[test]
fn no_energy_is_gained_when_the_roll_is_counted() {
    for (restitution, friction) in [(1.0, 0.0), (1.0, 0.6), (0.5, 0.1)] {
        let mut machine = sloped(
            6.5,
            &format!(
                "[[ball]]\nat = [120, 100]\nvelocity = [900, -200]\n[[wall]]\nclosed = true\n\
                 points = [[10, 10], [490, 10], [490, 600], [250, 900], [10, 700]]\n\
                 restitution = {restitution}\nfriction = {friction}"
            ),
        );
        let mut least = f64::MAX;
        for _ in 0..20_000 {
            let (ball, roll) = (machine.ball().unwrap(), roll(&machine));
            let spin = (roll.length_squared() + (ball.spin * RADIUS) * (ball.spin * RADIUS)) / 5.0;
            let energy =
                ball.velocity.length_squared() / 2.0 + spin - gravity(6.5) * ball.position.y;
            // A bounce may be out by one tick's gravity on its speed.
            assert!(energy - least <= gravity(6.5) / 1000.0 * 1700.0, "{least} rose to {energy}");
            least = least.min(energy);
            machine.tick();
        }
    }
}

#[test]
fn a_nudge_sways_the_cabinet_and_leaves_a_ball_still_and_a_little_aside() {
    for (button, way, hertz) in
        [(Button::NudgeRight, DVec2::X, 9.3), (Button::NudgeUp, DVec2::NEG_Y, 5.8)]
    {
        let mut machine = sloped(0.0, "playfield_friction = 1e-9\n[[ball]]\nat = [250, 500]");
        machine.press(button);
        let speeds = Vec::from_iter((0..1200).map(|_| {
            machine.tick();
            machine.ball().unwrap().velocity.dot(way)
        }));
        let turns_back: Vec<_> =
            (1..600).filter(|&tick| speeds[tick - 1] >= 0.0 && speeds[tick] < 0.0).collect();
        assert_near(1000.0 * 2.0 / (turns_back[2] - turns_back[0]) as f64, hertz, 0.5);
        assert_near(speeds[1199], 0.0, 1e-3);
        assert_near(machine.ball().unwrap().position.distance(DVec2::new(250.0, 500.0)), 8.0, 2.0);
    }
}

#[test]
fn shots_spread_evenly_along_the_flipper() {
    let shot = |wait: u32| {
        let mut machine = Machine::new(&rolling_starter());
        crate::skills::cradle(&mut machine);
        machine.release(Button::Left);
        machine.run(f64::from(wait) / 1000.0);
        let along = (machine.ball().unwrap().position - DVec2::new(150.0, 950.0))
            .dot(DVec2::new(0.819, 0.574));
        machine.hold(Button::Left, 0.04);
        let velocity = machine.ball().unwrap().velocity;
        (along, libm::atan2(velocity.x, -velocity.y).to_degrees())
    };
    let shots: Vec<_> = (240..660).step_by(20).map(shot).collect();
    let degrees = |mm: f64| {
        let pair = shots.windows(2).find(|pair| pair[1].0 >= mm).unwrap();
        pair[0].1 + (pair[1].1 - pair[0].1) * (mm - pair[0].0) / (pair[1].0 - pair[0].0)
    };
    // No third of the flipper covers twice the angle of another.
    let thirds = [0.0, 20.0, 40.0].map(|from| degrees(from + 20.0) - degrees(from));
    let [least, most] = [f64::min, f64::max].map(|pick| thirds.into_iter().reduce(pick).unwrap());
    assert!(least > 8.0 && most < 2.0 * least, "{thirds:?}");
    assert_eq!(fans(&rolling_starter()).len(), 2);
}

#[test]
fn a_slope_with_a_gravity_or_below_zero_is_refused() {
    for (keys, cause) in [
        ("slope = 6\ngravity = [0, 1110]", "both `slope` and `gravity`"),
        ("slope = -1", "from 0 to 90"),
    ] {
        let error = Level::parse(level_text(&format!("[physics]\n{keys}"))).unwrap_err();
        assert!(error.to_string().contains(cause), "{error}");
    }
}
