//! Balls against each other.

use bevy::{math::DVec2, prelude::Entity};
use pinball::{
    lab::Machine,
    physics::{Dragging, Surface, Wall},
};

use crate::rig::{RADIUS, Rig, assert_at, assert_near, level};

fn closest_pair(rig: &Rig, balls: &[Entity]) -> f64 {
    let pairs = balls
        .iter()
        .enumerate()
        .flat_map(|(index, &a)| balls[..index].iter().map(move |&b| (a, b)));
    pairs.map(|(a, b)| rig.position(a).distance(rig.position(b))).fold(f64::INFINITY, f64::min)
}

#[test]
fn a_head_on_hit_has_a_restitution_of_nine_tenths() {
    let mut rig = Rig::weightless();
    let (a, b) = (rig.ball([0.0, 0.0], [1000.0, 0.0]), rig.ball([100.5, 0.0], [0.0, 0.0]));
    assert_eq!(rig.tick(200).len(), 1);
    assert_at(rig.velocity(a), [50.0, 0.0], 1e-9);
    assert_at(rig.velocity(b), [950.0, 0.0], 1e-9);
}

#[test]
fn a_level_can_set_the_restitution() {
    let mut machine = Machine::new(&level(
        "[physics]\ngravity = [0, 0]\nball_restitution = 0\n\
         [[ball]]\nat = [100, 100]\nvelocity = [100, 0]\n[[ball]]\nat = [150, 100]",
    ));
    machine.run(1.0);
    machine.balls().iter().for_each(|ball| assert_at(ball.velocity, [50.0, 0.0], 1e-9));
}

#[test]
fn balls_that_would_swap_places_within_a_tick_collide() {
    let mut rig = Rig::weightless();
    (rig.settings().tick_rate, rig.settings().max_speed) = (30.0, 1e5);
    let (a, b) = (rig.ball([-500.0, 0.0], [1e5, 0.0]), rig.ball([500.0, 0.0], [-1e5, 0.0]));
    rig.tick(1);
    assert_at(rig.velocity(a), [-9e4, 0.0], 1e-6);
    assert_near(rig.position(b).x, RADIUS + 0.9 * (1e5 / 30.0 - 500.0 + RADIUS), 1e-6);
}

#[test]
fn a_hit_passes_down_a_row_of_balls_within_one_tick() {
    for gap in [0.0, 0.1] {
        let mut rig = Rig::weightless();
        rig.settings().ball_restitution = 1.0;
        let first = rig.ball([-30.0, 0.0], [12_000.0, 0.0]);
        let row: Vec<_> = (0..12)
            .map(|place| rig.ball([f64::from(place) * (27.0 + gap), 0.0], [0.0, 0.0]))
            .collect();
        rig.tick(1);
        assert_at(rig.velocity(row[11]), [12_000.0, 0.0], 1e-6);
        row[..11]
            .iter()
            .chain([&first])
            .for_each(|&ball| assert_at(rig.velocity(ball), [0.0, 0.0], 1e-6));
    }
}

#[test]
fn one_ball_never_pushes_another_through_a_wall() {
    let mut rig = Rig::new();
    rig.settings().max_speed = 1e5;
    rig.spawn(Wall::new([[-100.0, RADIUS], [100.0, RADIUS]]));
    let resting = rig.ball([0.0, 0.0], [0.0, 0.0]);
    rig.ball([0.0, -300.0], [0.0, 1e5]);
    for _ in 0..100 {
        rig.tick(1);
        assert!(rig.position(resting).y < 1e-6);
    }
}

#[test]
fn balls_in_the_same_place_part_without_gaining_speed() {
    let mut rig = Rig::weightless();
    let balls = [(); 4].map(|()| rig.ball([0.0, 0.0], [0.0, 0.0]));
    rig.tick(500);
    assert!(closest_pair(&rig, &balls) > 2.0 * RADIUS - 0.01);
    assert_eq!(balls.map(|ball| rig.velocity(ball)), [DVec2::ZERO; 4]);
}

#[test]
fn a_dragged_ball_is_no_obstacle() {
    let mut rig = Rig::weightless();
    let held = rig.ball([0.0, 0.0], [0.0, 0.0]);
    rig.0.world_mut().entity_mut(held).insert(Dragging::default());
    let free = rig.ball([-100.0, 0.0], [1000.0, 0.0]);
    rig.tick(200);
    assert_at(rig.position(free), [100.0, 0.0], 1e-9);
}

#[test]
fn in_a_fast_crowd_no_ball_gets_inside_another() {
    for rate in [60, 1000] {
        let (mut rig, mut rng) = (Rig::weightless(), fastrand::Rng::with_seed(3));
        (rig.settings().tick_rate, rig.settings().ball_restitution) = (f64::from(rate), 1.0);
        let walls = Wall::new([[-400.0, -400.0], [400.0, -400.0], [400.0, 400.0], [-400.0, 400.0]]);
        rig.spawn(walls.closed().with_surface(Surface::frictionless(1.0)));
        let balls: Vec<_> = (0..64)
            .map(|n| {
                let at = DVec2::new(f64::from(n % 8), f64::from(n / 8)) * 90.0 - 315.0;
                rig.ball(
                    at,
                    DVec2::new(rng.f64() - 0.5, rng.f64() - 0.5)
                        * if n % 4 == 0 { 9000.0 } else { 0.0 },
                )
            })
            .collect();
        let mut hits = 0;
        for _ in 0..rate {
            hits += rig.tick(1).len();
            assert!(closest_pair(&rig, &balls) > 2.0 * RADIUS - 0.01);
        }
        assert!(hits > 300);
    }
}

#[test]
fn a_heap_settles() {
    for (rate, friction) in [(1000, 0.0), (1000, 0.3), (60, 0.0)] {
        let mut rig = Rig::new();
        rig.settings().tick_rate = f64::from(rate);
        let bin =
            Wall::new([[0.0, -900.0], [0.0, -60.0], [90.0, 0.0], [200.0, -40.0], [200.0, -900.0]]);
        rig.spawn(bin.with_surface(Surface { friction, ..Surface::PLAIN }));
        let place =
            |n: u32| [20.0 + f64::from(n % 5 * 36 + n / 5 % 3 * 5), -100.0 - f64::from(n / 5 * 30)];
        let balls: Vec<_> = (0..50).map(|n| rig.ball(place(n), [0.0, 0.0])).collect();

        rig.tick(12 * rate);

        let before: Vec<_> = balls.iter().map(|&ball| rig.position(ball)).collect();
        assert_eq!(rig.tick(rate), [], "{rate}, {friction}");
        for (&ball, before) in balls.iter().zip(before) {
            assert!(
                rig.velocity(ball).length() < 1.0,
                "{} at {rate}, {friction}",
                rig.velocity(ball)
            );
            assert_at(rig.position(ball), before, 0.1);
        }
        assert!(closest_pair(&rig, &balls) > 2.0 * RADIUS - 0.01);
    }
}
