//! The plunger, bumpers, slingshots and targets.

use bevy::math::DVec2;
use pinball::{lab::Machine, physics::Button};

use crate::rig::{assert_at, assert_near, level, place, starter};

/// The velocity and the score after a weightless ball is thrown at a dead `part`.
fn throw_at(part: &str, from: [f64; 2], velocity: [f64; 2]) -> (DVec2, u64) {
    let text = format!(
        "[physics]\ngravity = [0, 0]\n[[plunger]]\nat = [480, 900]\n{part}\nrestitution = 0\nfriction = 0"
    );
    let mut machine = Machine::new(&level(&text));
    place(&mut machine, from, velocity);
    machine.run(0.1);
    (machine.ball().unwrap().velocity, machine.game().unwrap().score())
}

#[test]
fn the_plungers_strength_follows_the_pull() {
    for (pull, speed) in [(0.01, 20.0), (0.25, 500.0), (1.0, 2000.0), (3.0, 2000.0)] {
        let mut machine = Machine::new(&level("[[plunger]]\nat = [480, 900]\nspeed = 2000"));
        machine.hold(Button::Plunger, pull);
        assert_eq!(machine.ball().unwrap().velocity, DVec2::ZERO);
        machine.tick();
        assert_at(machine.ball().unwrap().velocity, [0.0, 1.11 - speed], 1e-6);
    }
}

#[test]
fn a_weak_plunge_falls_back_for_another() {
    let mut machine = starter();
    machine.hold(Button::Plunger, 0.2);
    machine.run(3.0);
    assert_at(machine.ball().unwrap().position, [491.0, 985.0], 1e-6);
}

#[test]
fn a_full_plunge_is_kept_out_by_the_gate() {
    let mut machine = starter();
    machine.hold(Button::Plunger, 1.0);
    assert!(machine.run_until(1.0, |machine| machine.ball().unwrap().position.x < 400.0));
    place(&mut machine, [491.0, 220.0], [0.0, 3000.0]);
    assert!(machine.run_until(3.0, |machine| machine.ball().unwrap().position.y > 400.0));
    assert!(machine.ball().unwrap().position.x < 471.0);
}

#[test]
fn the_plunger_leaves_a_ball_in_play_alone() {
    let mut machine = starter();
    machine.hold(Button::Plunger, 1.0);
    place(&mut machine, [240.0, 600.0], [0.0, 0.0]);
    machine.tick();
    assert_near(machine.ball().unwrap().velocity.y, 1.11, 1e-9);
}

#[test]
fn a_bumper_kicks_and_scores_unless_it_is_only_brushed() {
    let bumper = "[[bumper]]\nat = [200, 200]\nkick = 600\nscore = 70";
    assert_eq!(throw_at(bumper, [200.0, 162.0], [0.0, 60.0]), (DVec2::new(0.0, -600.0), 70));
    assert_eq!(throw_at(bumper, [200.0, 162.0], [0.0, 40.0]), (DVec2::ZERO, 0));
}

#[test]
fn a_slingshot_kicks_hardest_in_the_middle() {
    let slingshot = "[[slingshot]]\npoints = [[100, 200], [200, 200], [200, 300]]\nkick = 1000";
    assert_at(throw_at(slingshot, [150.0, 180.0], [0.0, 200.0]).0, [0.0, -1000.0], 1e-9);
    assert_at(throw_at(slingshot, [110.0, 180.0], [0.0, 200.0]).0, [0.0, -360.0], 1e-9);
}

#[test]
fn a_slingshot_ignores_a_soft_hit() {
    let slingshot = "[[slingshot]]\npoints = [[100, 200], [200, 200], [200, 300]]\nkick = 1000";
    assert_eq!(throw_at(slingshot, [150.0, 180.0], [0.0, 150.0]), (DVec2::ZERO, 0));
}

#[test]
fn a_slingshot_kicks_only_from_its_face() {
    let slingshot = "[[slingshot]]\npoints = [[100, 200], [200, 200], [200, 300]]\nkick = 1000";
    assert_eq!(throw_at(slingshot, [220.0, 250.0], [-500.0, 0.0]), (DVec2::ZERO, 0));
}

#[test]
fn a_target_scores_without_kicking() {
    let target = "[[target]]\npoints = [[100, 200], [130, 200]]";
    assert_eq!(throw_at(target, [115.0, 230.0], [0.0, -900.0]), (DVec2::ZERO, 500));
}

#[test]
fn a_post_and_a_rubber_score_only_if_they_are_worth_something() {
    for (part, score) in [
        ("[[post]]\nat = [150, 200]", 0),
        ("[[post]]\nat = [150, 200]\nscore = 3", 3),
        ("[[rubber]]\npoints = [[100, 200], [200, 200], [150, 100]]\nscore = 4", 4),
    ] {
        assert_eq!(throw_at(part, [150.0, 230.0], [0.0, -900.0]), (DVec2::ZERO, score));
    }
}

#[test]
fn an_upper_flipper_rises_with_the_lower_one_of_its_button() {
    use pinball::physics::{Flipper, Swing};

    let mut machine = Machine::new(&pinball::level::Level::load("caldera").unwrap());
    machine.hold(Button::Right, 0.05);
    let degrees = ["upper-flipper", "right-flipper", "left-flipper"].map(|id| {
        let part = machine.world().entity(machine.part(id).unwrap());
        part.get::<Flipper>().unwrap().angle(part.get::<Swing>().unwrap()).to_degrees().round()
    });
    assert_eq!(degrees, [170.0, 200.0, 31.0]);
}
