//! A ball among walls, in an `App` with nothing but the physics.

use bevy::math::{DVec2, dvec2};
use pinball::physics::{Ball, Position, Surface, Velocity, Wall};

use crate::rig::{RADIUS, Rig, assert_at, assert_near, towards};

fn floor(y: f64) -> Wall {
    Wall::new([[-1000.0, y], [1000.0, y]])
}

/// A straight wall in `pieces` segments.
fn cut(from: DVec2, to: DVec2, pieces: u32) -> Wall {
    Wall::new((0..=pieces).map(|piece| from.lerp(to, f64::from(piece) / f64::from(pieces))))
}

#[test]
fn the_fastest_ball_at_the_slowest_tick_bounces_off_either_side() {
    for side in [1.0, -1.0] {
        let mut rig = Rig::weightless();
        (rig.settings().tick_rate, rig.settings().max_speed) = (30.0, 1e5);
        rig.spawn(floor(0.0));
        let ball = rig.ball([0.0, 1000.0 * side], [0.0, -1e5 * side]);
        rig.tick(1);
        let after_bounce = 1e5 / 30.0 - (1000.0 - RADIUS);
        assert_at(rig.position(ball), [0.0, (RADIUS + 0.46 * after_bounce) * side], 1e-6);
    }
}

#[test]
fn the_end_of_a_wall_is_round() {
    let mut rig = Rig::weightless();
    rig.spawn(floor(0.0).with_surface(Surface::frictionless(1.0)));
    // It meets the end at 45°, which turns it through a right angle.
    let ball = rig.ball([1000.0 + RADIUS * 0.5f64.sqrt(), -50.0], [0.0, 1000.0]);
    rig.tick(100);
    assert_at(rig.velocity(ball), [1000.0, 0.0], 1e-6);
}

#[test]
fn several_bounces_fall_in_one_tick() {
    let mut rig = Rig::weightless();
    for y in [-RADIUS - 1.0, RADIUS + 1.0] {
        rig.spawn(floor(y).with_surface(Surface::frictionless(1.0)));
    }
    let ball = rig.ball([0.0, 0.0], [0.0, 9500.0]);
    assert_eq!(rig.tick(1).len(), 5);
    assert_at(rig.position(ball), [0.0, 0.5], 1e-9);
}

#[test]
fn a_ball_whose_repeats_run_out_stays_between_its_walls_and_keeps_its_speed() {
    let mut rig = Rig::weightless();
    for y in [-RADIUS - 0.005, RADIUS + 0.005] {
        rig.spawn(floor(y).with_surface(Surface::frictionless(1.0)));
    }
    let ball = rig.ball([0.0, 0.0], [0.0, 12_000.0]);
    rig.tick(3);
    assert_at(rig.position(ball), [0.0, 0.0], 0.005 + 1e-9);
    assert_near(rig.velocity(ball).length(), 12_000.0, 1e-6);
}

#[test]
fn a_ball_that_is_leaving_is_not_reflected() {
    let mut rig = Rig::weightless();
    rig.spawn(floor(0.0));
    let ball = rig.ball([0.0, -5.0], [40.0, -300.0]);
    assert_eq!(rig.tick(100), []);
    assert_eq!(rig.velocity(ball), dvec2(40.0, -300.0));
}

#[test]
fn a_ball_in_overlap_is_eased_out_to_the_nearer_side_without_gaining_speed() {
    for pieces in [1, 500] {
        for (start, end) in [(-0.1, -RADIUS), (0.1, RADIUS), (13.0, RADIUS), (0.0, -RADIUS)] {
            let mut rig = Rig::weightless();
            rig.spawn(cut(dvec2(100.0, 0.0), dvec2(-100.0, 0.0), pieces));
            let ball = rig.ball([0.1, start], [0.0, 0.0]);
            rig.tick(1);
            assert_at(rig.position(ball), [0.1, start], 1.0);
            rig.tick(50);
            assert_at(rig.position(ball), [0.1, end], 1e-6);
            assert_eq!(rig.velocity(ball), DVec2::ZERO);
        }
    }
}

#[test]
fn a_dropped_ball_comes_to_true_rest_at_any_tick_rate() {
    for rate in [30, 60, 1000, 10_000] {
        for restitution in [0.0, 0.46, 0.95] {
            let mut rig = Rig::new();
            rig.settings().tick_rate = f64::from(rate);
            rig.spawn(floor(0.0).with_surface(Surface::frictionless(restitution)));
            let ball = rig.ball([0.0, -25.0], [0.0, 0.0]);
            rig.tick(8 * rate);
            assert_eq!(
                rig.velocity(ball),
                DVec2::ZERO,
                "{rate} ticks a second, restitution {restitution}"
            );
            assert_at(rig.position(ball), [0.0, -RADIUS], 1e-6);
        }
    }
}

#[test]
fn a_ball_comes_to_true_rest_in_a_wedge_of_any_angle() {
    for degrees in [0.5f64, 5.0, 30.0, 80.0] {
        for friction in [0.0, 0.6] {
            let (mut rig, side) = (Rig::new(), towards(degrees.to_radians()).perp() * -3000.0);
            let wedge = Wall::new([side * dvec2(-1.0, 1.0), DVec2::ZERO, side]);
            rig.spawn(wedge.with_surface(Surface { friction, ..Surface::PLAIN }));
            let seat = -RADIUS / libm::sin(degrees.to_radians());
            let ball = rig.ball([0.3, seat - 60.0], [0.0, 0.0]);
            rig.tick(if degrees > 45.0 { 30_000 } else { 5000 });
            assert_eq!(
                (rig.velocity(ball), rig.spin(ball)),
                (DVec2::ZERO, 0.0),
                "{degrees}°, {friction}"
            );
            assert_near(rig.position(ball).x, 0.0, 0.01);
        }
    }
}

#[test]
fn walls_that_are_spawned_changed_or_despawned_later_take_effect() {
    let mut rig = Rig::new();
    let ball = rig.ball([0.0, 0.0], [0.0, 0.0]);
    rig.tick(10);

    let wall = rig.spawn(floor(50.0));
    rig.tick(2000);
    assert_near(rig.position(ball).y, 50.0 - RADIUS, 1e-6);

    rig.0.world_mut().entity_mut(wall).insert(floor(100.0));
    rig.tick(2000);
    assert_near(rig.position(ball).y, 100.0 - RADIUS, 1e-6);

    rig.0.world_mut().despawn(wall);
    rig.tick(1000);
    assert_near(rig.velocity(ball).y, 1110.0, 1e-6);
}

#[test]
fn a_wall_that_appears_on_a_resting_ball_neither_flings_nor_traps_it() {
    let mut rig = Rig::new();
    rig.spawn(floor(0.0));
    let ball = rig.ball([0.0, -RADIUS], [0.0, 0.0]);
    let wall = rig.spawn(Wall::new([[3.0, 0.0], [3.0, -50.0]]));
    for _ in 0..100 {
        rig.tick(1);
        assert_eq!(rig.velocity(ball), DVec2::ZERO);
    }
    assert_at(rig.position(ball), [3.0 - RADIUS, -RADIUS], 1e-6);

    rig.0.world_mut().despawn(wall);
    rig.0.world_mut().entity_mut(ball).insert(Velocity::new(100.0, 0.0));
    rig.tick(1000);
    assert_at(rig.position(ball), [103.0 - RADIUS, -RADIUS], 1e-6);
}

#[test]
fn a_wall_cut_into_many_pieces_acts_as_one() {
    let slope = dvec2(3000.0, 700.0);
    for (start, velocity) in [
        ([30.0, -7.0], [0.0, 0.0]),
        ([20.0, -60.0], [900.0, 700.0]),
        ([30.0, -7.0], [3000.0, 700.0]),
    ] {
        let path = |pieces| {
            let mut rig = Rig::new();
            rig.spawn(
                cut(DVec2::ZERO, slope, pieces)
                    .with_surface(Surface { friction: 0.3, ..Surface::PLAIN }),
            );
            let ball = rig.ball(start, velocity);
            let hits = rig.tick(900).len();
            (rig.position(ball), rig.velocity(ball), hits)
        };
        let (whole, pieces) = (path(1), path(7919));
        assert_at(pieces.0, whole.0, 1e-3);
        assert_at(pieces.1, whole.1, 1e-2);
        assert_eq!(pieces.2, whole.2);
    }
}

#[test]
fn a_ball_runs_freely_down_a_lane_a_hair_wider_than_itself() {
    let (mut rig, along) = (Rig::weightless(), towards(1.0));
    for side in [-1.0, 1.0] {
        let edge = along.perp() * side * (RADIUS + 1e-4);
        rig.spawn(cut(edge - along * 50.0, edge + along * 2000.0, 300));
    }
    let ball = rig.ball([0.0, 0.0], along * 1000.0 + along.perp() * 400.0);
    rig.tick(1000);
    assert_at(rig.position(ball), along * 1000.0, 0.01);
}

#[test]
fn a_ball_larger_than_the_levels_own_is_stopped_at_its_own_radius() {
    let mut rig = Rig::new();
    rig.spawn(floor(300.0));
    let ball = rig.spawn((Ball { radius: 200.0 }, Position::new(0.0, 0.0)));
    rig.tick(3000);
    assert_near(rig.position(ball).y, 100.0, 1e-6);
}

#[test]
fn a_gate_lets_a_ball_through_and_not_back() {
    let mut rig = Rig::new();
    rig.spawn(floor(0.0).one_way([0.0, -1.0]));
    let through = rig.ball([0.0, 50.0], [0.0, -600.0]);
    let half_way = rig.ball([100.0, 50.0], [0.0, -350.0]);
    rig.tick(3000);
    assert_at(rig.position(through), [0.0, -RADIUS], 1e-6);
    assert!(rig.position(half_way).y > 1000.0);
}

#[test]
fn a_ball_that_crosses_a_gate_of_many_segments_at_a_slant_is_not_tripped_by_their_ends() {
    let mut rig = Rig::new();
    rig.settings().gravity = [0.0; 2].into();
    let line = (-40..=40).map(|step| [5.0 * f64::from(step), 0.0]);
    rig.spawn(Wall::new(line).one_way([0.0, -1.0]));
    let through = rig.ball([-150.0, 30.0], [1000.0, -200.0]);
    let back = rig.ball([-150.0, -130.0], [0.0, 600.0]);
    rig.tick(300);
    assert_at(rig.velocity(through), [1000.0, -200.0], 1e-9);
    assert!(rig.velocity(back).y < 0.0);
}

#[test]
fn a_ball_that_rattles_in_a_tight_lane_falls_freely_and_keeps_rattling() {
    for (rate, play, speed) in [(30, 0.01, 5000.0), (1000, 0.005, 12_000.0), (60, 0.3, 12_000.0)] {
        let mut rig = Rig::new();
        rig.settings().tick_rate = f64::from(rate);
        for x in [-1.0, 1.0].map(|side| side * (RADIUS + play / 2.0)) {
            rig.spawn(Wall::new([[x, -50.0], [x, 900.0]]).with_surface(Surface::frictionless(1.0)));
        }
        let ball = rig.ball([0.0, 0.0], [speed, 0.0]);
        rig.tick(rate);
        assert_near(rig.position(ball).y, 555.0 * (1.0 + 1.0 / f64::from(rate)), 3.0);
        assert_near(rig.velocity(ball).x.abs(), speed, speed / 100.0);
    }
}
