//! Friction, spin, restitution that falls with speed, and rolling drag.

use pinball::physics::{Spin, Surface, Wall};

use crate::rig::{GRAVITY, RADIUS, Rig, assert_at, assert_near, towards};

fn with_floor(mut rig: Rig, surface: Surface) -> Rig {
    rig.spawn(Wall::new([[-5000.0, RADIUS], [5000.0, RADIUS]]).with_surface(surface));
    rig
}

fn rough(friction: f64) -> Surface {
    Surface { friction, ..Surface::PLAIN }
}

#[test]
fn restitution_falls_as_the_impact_hardens() {
    for (speed, restitution) in [(100.0, 0.8 / 1.05), (2000.0, 0.4), (6000.0, 0.2)] {
        let mut rig = with_floor(
            Rig::weightless(),
            Surface { restitution: 0.8, falloff: 0.5, friction: 0.0 },
        );
        let ball = rig.ball([0.0, 0.0], [0.0, speed]);
        rig.tick(1);
        assert_near(rig.velocity(ball).y, -restitution * speed, 1e-9);
    }
}

#[test]
fn a_sliding_ball_slows_by_its_friction_until_it_rolls_at_five_sevenths() {
    let mut rig = with_floor(Rig::new(), rough(0.3));
    let ball = rig.ball([0.0, 0.0], [700.0, 0.0]);
    rig.tick(100);
    assert_near(rig.velocity(ball).x, 700.0 - 0.3 * GRAVITY * 0.1, 1e-6);
    rig.tick(1000);
    assert_near(rig.velocity(ball).x, 500.0, 1e-6);
    assert_near(rig.spin(ball), 500.0 / RADIUS, 1e-6);
}

#[test]
fn a_ball_rolls_down_a_slope_at_five_sevenths_of_a_slide() {
    for (friction, share) in [(0.0, 1.0), (0.6, 5.0 / 7.0)] {
        let (mut rig, down) = (Rig::new(), towards(30f64.to_radians()));
        rig.spawn(Wall::new([-down * 100.0, down * 1000.0]).with_surface(rough(friction)));
        let ball = rig.ball(-down.perp() * RADIUS, [0.0, 0.0]);
        rig.tick(1000);
        assert_at(rig.velocity(ball), down * GRAVITY * 0.5 * share, 1e-6);
    }
}

#[test]
fn a_spinning_ball_bounces_sideways() {
    let mut rig = with_floor(Rig::weightless(), rough(0.6));
    let ball = rig.ball([0.0, 0.0], [0.0, 1000.0]);
    rig.0.world_mut().entity_mut(ball).insert(Spin(700.0 / RADIUS));
    rig.tick(1);
    assert_at(rig.velocity(ball), [200.0, -460.0], 1e-9);
}

#[test]
fn rolling_drag_slows_a_ball_exponentially() {
    let mut rig = Rig::weightless();
    rig.settings().rolling_drag = 0.5;
    let ball = rig.ball([0.0, 0.0], [1000.0, 0.0]);
    rig.tick(2000);
    assert_near(rig.velocity(ball).x, 1000.0 / std::f64::consts::E, 0.1);
}
