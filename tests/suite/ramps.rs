//! A ramp's mouth, surface, heights and end.

use pinball::{
    lab::{Defect, Machine, examine},
    level::Level,
    physics::{Hit, Layer},
    table::Fired,
};

use crate::rig::{assert_at, assert_near, level, level_text};

/// The pull on a rolling ball, in mm/s².
const GRAVITY: f64 = 9810.0 * 5.0 / 7.0;

/// A ball that is thrown at a straight ramp, 700 mm long, on a level table.
fn thrown(keys: &str, x: f64, velocity: [f64; 2]) -> Machine {
    Machine::new(&level(&format!(
        "[physics]\ngravity = [0, 0]\n[[ball]]\nat = [{x}, 820]\nvelocity = {velocity:?}\n\
         [[ramp]]\npoints = [[100, 800], [100, 100]]\n{keys}"
    )))
}

fn scores(machine: &mut Machine) -> bool {
    machine.run_until(4.0, |machine| machine.messages::<Fired>().next().is_some())
}

fn speed(machine: &Machine) -> f64 {
    machine.ball().unwrap().velocity.length()
}

#[test]
fn a_flared_mouth_takes_a_ball_that_would_strike_a_plain_one() {
    let takes = |keys| scores(&mut thrown(keys, 114.0, [0.0, -2000.0]));
    assert_eq!([takes("rise = 120"), takes("rise = 120\nmouth = 60")], [false, true]);
}

#[test]
fn a_ball_that_comes_in_askew_rattles_and_rolls_back() {
    let mut machine =
        thrown("mouth = 60\nrestitution = 0.4\nfriction = 0.04\nrise = 80", 88.0, [800.0, -1150.0]);
    let mut sides = Vec::new();
    let is_back_out = machine.run_until(4.0, |machine| {
        sides.extend(machine.messages::<Hit>().map(|hit| hit.normal.x > 0.0));
        machine.ball().unwrap().position.y > 830.0
    });
    assert!(is_back_out && sides.contains(&true) && sides.contains(&false), "{sides:?}");
}

#[test]
fn friction_takes_its_share_of_the_speed_in_each_100_mm() {
    let mut machine = thrown("rise = 0\nend = 'open'\nfriction = 0.05", 100.0, [0.0, -2000.0]);
    assert!(scores(&mut machine));
    assert_near(speed(&machine), 2000.0 * libm::exp(-0.05 * 7.0), 15.0);
}

#[test]
fn a_ball_runs_off_an_open_end_with_the_speed_that_its_last_height_leaves_it() {
    let mut machine = thrown("heights = [30, 90, 60]\nend = 'open'", 100.0, [0.0, -2000.0]);
    assert!(scores(&mut machine));
    assert_near(speed(&machine), (4e6 - 2.0 * GRAVITY * 60.0).sqrt(), 0.01);
}

#[test]
fn a_ball_needs_the_speed_for_the_greatest_of_the_heights() {
    let least = (2.0 * GRAVITY * 90.0).sqrt();
    let makes = |speed: f64| scores(&mut thrown("heights = [30, 90, 60]", 100.0, [0.0, -speed]));
    assert_eq!([makes(0.97 * least), makes(1.03 * least)], [false, true]);
}

#[test]
fn at_a_hole_the_ball_strikes_the_pad_and_then_drops_straight_down() {
    for entry in [900.0, 2000.0, 9000.0] {
        let mut machine = thrown("end = 'hole'", 103.0, [0.0, -entry]);
        let mut has_struck = false;
        assert!(machine.run_until(4.0, |machine| {
            has_struck |= machine.messages::<Hit>().any(|hit| hit.normal.y > 0.99);
            machine.messages::<Fired>().next().is_some()
        }));
        let ball = machine.ball().unwrap();
        assert_at(ball.position, [100.0, 100.0], 1e-9);
        assert!(
            has_struck
                && speed(&machine) == 0.0
                && machine.world().get(ball.entity) == Some(&Layer::Playfield)
        );
    }
}

#[test]
fn two_balls_that_reach_a_hole_together_both_drop_through() {
    let second = "end = 'hole'\n[[ball]]\nat = [100, 850]\nvelocity = [0, -2050]";
    let (mut machine, mut drops) = (thrown(second, 100.0, [0.0, -2000.0]), 0);
    assert!(machine.run_until(8.0, |machine| {
        drops += machine.messages::<Fired>().count();
        drops == 2
    }));
}

#[test]
fn a_dip_in_the_heights_is_a_finding() {
    let has_pocket = |heights| {
        let ramp = format!(
            "[[plunger]]\nat = [480, 900]\n[[ramp]]\nid = 'r'\npoints = [[100, 800], [100, 100]]\nheights = {heights}"
        );
        examine(&level(&ramp)).iter().any(|finding| {
            finding.defect == Defect::Pocket && finding.problem.cause.contains("dips")
        })
    };
    assert_eq!([has_pocket("[50, 20, 40, 10]"), has_pocket("[20, 50, 40, 10]")], [true, false]);
}

#[test]
fn a_mouth_that_is_narrower_than_its_ramp_is_refused() {
    let error = Level::parse(level_text("[[ramp]]\npoints = [[100, 800], [100, 100]]\nmouth = 30"))
        .unwrap_err();
    assert_eq!(error.problems()[0].cause, "this ramp's `mouth` is narrower than the ramp");
}
