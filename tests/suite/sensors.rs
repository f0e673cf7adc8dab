//! The parts that a ball rolls over or into: lanes, spinners, saucers, kickbacks, magnets and ramps.

use bevy::math::DVec2;
use pinball::{lab::Machine, level::Light, physics::Layer};

use crate::rig::{assert_at, assert_near, game, place, weightless};

fn score(machine: &Machine) -> u64 {
    machine.game().unwrap().score()
}

fn layer(machine: &Machine) -> Layer {
    *machine.world().get(machine.ball().unwrap().entity).unwrap()
}

#[test]
fn a_lane_fires_exactly_once_at_any_speed_and_tick_rate() {
    for rate in [30.0, 1000.0, 10_000.0] {
        for speed in [40.0, 1000.0, 9000.0, 100_000.0] {
            // The last two are on the joint between two lanes, and land on the line itself.
            for (x, y) in [(120.3, 199.0), (150.0, 199.0), (150.0, 200.0 - speed / rate)] {
                let mut machine = game(&format!(
                    "[physics]\ngravity = [0, 0]\nmax_speed = 1e5\ntick_rate = {rate}\n\
                     [[lane]]\npoints = [[100, 200], [200, 200]]\ncount = 2\nscore = 1"
                ));
                place(&mut machine, [x, y], [0.0, speed]);
                machine.run(0.1);
                assert_eq!(score(&machine), 1, "{rate} {speed} {x} {y}");
            }
        }
    }
}

#[test]
fn a_lane_follows_a_bounce_within_one_tick() {
    let parts = "[physics]\ngravity = [0, 0]\ntick_rate = 30\n[[wall]]\npoints = [[0, 230], [300, 230]]\nrestitution = 1\n\
                 [[lane]]\npoints = [[100, 200], [200, 200]]\nscore = 1\n\
                 [[lane]]\npoints = [[100, 205], [200, 205]]\nscore = 10\ndirection = -90";
    let mut machine = game(parts);
    place(&mut machine, [150.0, 190.0], [0.0, 3000.0]);
    machine.tick();
    assert_eq!(score(&machine), 12);
}

#[test]
fn a_spinner_turns_more_for_a_faster_ball_and_stops() {
    let turns = |speed: f64| {
        let mut machine = weightless(
            "[[spinner]]\npoints = [[100, 200], [150, 200]]\nscore = 1\n[[wall]]\npoints = [[0, 100], [300, 100]]\nrestitution = 0",
        );
        place(&mut machine, [125.0, 210.0], [0.0, -speed]);
        machine.run(5.0);
        let turns = score(&machine);
        machine.run(2.0);
        assert_eq!(score(&machine), turns);
        turns
    };
    assert!(turns(50.0) == 1 && turns(1000.0) > 3 && turns(2500.0) > 2 * turns(1000.0));
}

#[test]
fn a_saucer_holds_a_ball_before_it_kicks_it_out() {
    let saucer =
        "[[saucer]]\nat = [200, 200]\ndirection = 0\nspeed = 800\nhold = 0.5\ncatch_speed = 2000";
    let mut machine = game(saucer);
    place(&mut machine, [205.0, 150.0], [0.0, 1000.0]);
    machine.run(0.5);
    assert_eq!(
        (machine.ball().unwrap().position, layer(&machine)),
        (DVec2::splat(200.0), Layer::Sunk)
    );
    assert!(machine.run_until(0.06, |machine| layer(machine) == Layer::Playfield));
    assert_at(machine.ball().unwrap().velocity, [800.0, 0.0], 30.0);
    machine.run(0.1);
    assert_eq!(score(&machine), 1000);
}

#[test]
fn a_fast_ball_rolls_over_a_saucer() {
    let saucer =
        "[[saucer]]\nat = [200, 200]\ndirection = 0\nspeed = 800\nhold = 0.5\ncatch_speed = 2000";
    let mut machine = game(saucer);
    place(&mut machine, [205.0, 150.0], [0.0, 2100.0]);
    machine.run(0.1);
    assert_eq!(score(&machine), 0);
}

#[test]
fn a_kickback_kicks_once_and_the_ball_then_drains_through_it() {
    let mut machine = game("[[kickback]]\nid = 'it'\nat = [100, 900]\nspeed = 600");
    place(&mut machine, [100.0, 850.0], [0.0, 0.0]);
    assert_eq!(machine.light("it"), Light::On);
    assert!(machine.run_until(1.0, |machine| machine.ball().unwrap().velocity.y < -590.0));
    assert!(machine.run_until(2.0, |machine| machine.ball().is_none()));
    assert_eq!((score(&machine), machine.light("it")), (100, Light::Off));
}

#[test]
fn a_magnet_holds_a_ball_for_its_time_and_lets_go() {
    let held = |keys: &str| {
        let mut machine = game(&format!("[[magnet]]\nat = [200, 300]\nhold = 2\n{keys}"));
        place(&mut machine, [220.0, 230.0], [0.0, 300.0]);
        machine.run(1.9);
        let is_held = machine
            .ball()
            .is_some_and(|ball| ball.position.distance(DVec2::new(200.0, 300.0)) < 5.0);
        assert!(machine.run_until(4.0, |machine| machine.game().unwrap().player().balls_left == 2));
        is_held
    };
    assert!(held("") && !held("on = false"));
}

const RAMP: &str = "[[ramp]]\npath = 'M 100 700 V 300 A 100 100 0 0 1 300 300 V 600'\nrise = 50\nexit_speed = 200\n\
                    [[bumper]]\nat = [100, 450]\n[[wall]]\npoints = [[0, 380], [400, 390]]";

#[test]
fn a_good_shot_rides_a_ramp_over_the_playfield_and_drops_off_its_end() {
    for speed in [1800.0, 12_000.0] {
        let mut machine = game(RAMP);
        place(&mut machine, [103.0, 730.0], [0.0, -speed]);
        assert!(machine.run_until(0.1, |machine| layer(machine) == Layer::Ramp(0)));
        assert!(machine.run_until(2.0, |machine| layer(machine) == Layer::Playfield));
        assert_at(machine.ball().unwrap().position, [300.0, 600.0], 1e-9);
        assert_at(machine.ball().unwrap().velocity, [0.0, 200.0], 1e-9);
        assert_eq!(score(&machine), 2500);
    }
}

#[test]
fn a_weak_shot_rolls_back_down_a_ramp() {
    let mut machine = game(RAMP);
    place(&mut machine, [100.0, 701.0], [0.0, -800.0]);
    machine.run(0.2);
    assert_eq!(layer(&machine), Layer::Ramp(0));
    assert!(machine.run_until(2.0, |machine| layer(machine) == Layer::Playfield));
    assert_at(machine.ball().unwrap().position, [100.0, 700.0], 0.01);
    assert_near(machine.ball().unwrap().velocity.y, 800.0, 20.0);
    assert_eq!(score(&machine), 0);
}

#[test]
fn a_ball_on_the_playfield_passes_under_a_ramp_but_not_through_its_mouth() {
    let mut machine = weightless(RAMP);
    place(&mut machine, [40.0, 560.0], [1000.0, 0.0]);
    machine.run(0.35);
    assert_at(machine.ball().unwrap().position, [390.0, 560.0], 1e-6);

    place(&mut machine, [100.0, 560.0], [0.0, 1000.0]);
    machine.run(0.3);
    assert!(machine.ball().unwrap().position.y < 650.0);
}

#[test]
fn balls_on_different_layers_pass_each_other() {
    let mut machine = weightless(&format!("{RAMP}\n[[ball]]\nat = [100, 550]"));
    let ball = machine.balls()[1].entity;
    machine.world_mut().entity_mut(ball).insert((
        pinball::physics::Position::new(100.0, 720.0),
        pinball::physics::Velocity::new(0.0, -2000.0),
    ));
    machine.run(0.2);
    assert!(machine.balls()[1].position.y < 450.0);
    assert_eq!(machine.balls()[0].velocity, DVec2::ZERO);
}

/// The place where the first ball is caught within a second, if it is.
fn caught_at(machine: &mut Machine) -> Option<[f64; 2]> {
    let is_caught =
        machine.run_until(1.0, |machine| machine.ball().is_some() && layer(machine) == Layer::Sunk);
    is_caught.then(|| machine.ball().unwrap().position.to_array())
}

#[test]
fn a_saucer_draws_a_ball_round_a_post_but_through_no_wall_gate_or_narrow_gap() {
    for (barrier, is_caught) in [
        ("[[wall]]\npoints = [[200, 0], [200, 1000]]", false),
        ("[[wall]]\npath = 'M 200 0 V 387 M 200 413 V 1000'", false),
        ("[[gate]]\npoints = [[200, 0], [200, 1000]]\ndirection = 180", false),
        ("[[gate]]\npoints = [[200, 0], [200, 1000]]\ndirection = 0", true),
        ("[[wall]]\npath = 'M 200 0 V 385 M 200 415 V 1000'", true),
        ("[[wall]]\npoints = [[200, 388]]\nthickness = 1", true),
    ] {
        let mut machine = Machine::new(&crate::rig::level(&format!(
            "[[ball]]\nat = [185, 300]\n[[saucer]]\nat = [215, 400]\nradius = 40\n{barrier}"
        )));
        assert_eq!(caught_at(&mut machine), is_caught.then_some([215.0, 400.0]), "{barrier}");
    }
}

#[test]
fn a_saucer_catches_a_ball_that_is_put_in_it_dropped_in_it_or_slowed_in_it() {
    let saucer = "[[saucer]]\nat = [100, 200]";
    for (parts, at, velocity) in [
        ("", [103.0, 200.0], [0.0, 0.0]),
        (
            "[[ramp]]\npoints = [[100, 500], [100, 200]]\nexit_speed = 3000",
            [100.0, 520.0],
            [0.0, -3500.0],
        ),
        (
            "catch_speed = 500\n[[wall]]\npoints = [[50, 220], [150, 220]]",
            [100.0, 170.0],
            [0.0, 800.0],
        ),
    ] {
        let mut machine = weightless(&format!("{saucer}\n{parts}"));
        place(&mut machine, at, velocity);
        assert_eq!(caught_at(&mut machine), Some([100.0, 200.0]), "{parts}");
    }
}

#[test]
fn a_saucer_that_comes_free_catches_the_ball_that_lies_in_it_and_not_the_one_it_kicked() {
    let mut machine = Machine::new(&crate::rig::level(
        "[physics]\ngravity = [0, 0]\n[[saucer]]\nat = [100, 200]\nradius = 40\nspeed = 100\n\
         [[ball]]\nat = [100, 200]\n[[ball]]\nat = [100, 165]",
    ));
    machine.run(1.05);
    let [kicked, caught] = machine.balls()[..] else { panic!() };
    assert!(kicked.velocity.y > 99.0 && caught.position.to_array() == [100.0, 200.0]);
}

#[test]
fn a_ball_that_backs_out_of_a_ramp_is_not_taken_to_an_end_beside_the_mouth() {
    let mut machine = weightless(
        "[[ramp]]\nwidth = 90\nrise = 0\npath = 'M 100 500 V 300 A 100 100 0 0 1 300 300 V 405 A 100 100 0 0 1 200 505 H 145'",
    );
    place(&mut machine, [128.0, 510.0], [0.0, -200.0]);
    machine.run(0.1);
    assert_eq!(layer(&machine), Layer::Ramp(0));
    place(&mut machine, [128.0, 490.0], [0.0, 200.0]);
    machine.run(0.2);
    assert_eq!((score(&machine), machine.ball().unwrap().position.x), (0, 128.0));
}

#[test]
fn a_ball_that_starts_inside_a_wall_is_not_caught_on_its_other_side() {
    let mut machine =
        weightless("[[wall]]\npoints = [[250, 0], [250, 400]]\n[[saucer]]\nat = [245, 200]");
    place(&mut machine, [252.0, 200.0], [0.0, 0.0]);
    assert_eq!(caught_at(&mut machine), None);
}
