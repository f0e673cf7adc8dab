//! The flipper's stroke, and the shots that it makes.

use bevy::{math::DVec2, prelude::Entity};
use pinball::physics::{Button, Controls, Flipper, Swing, Wall};

use crate::rig::{RADIUS, Rig, assert_near, towards};

/// A left flipper that pivots at the origin.
struct Bench {
    rig: Rig,
    flipper: Entity,
}

impl Bench {
    fn new(mut rig: Rig) -> Self {
        let flipper = rig.spawn(Flipper::new(Button::Left, [0.0, 0.0]));
        Self { rig, flipper }
    }

    fn set(&mut self, held: bool) {
        self.rig.0.world_mut().resource_mut::<Controls>().set(Button::Left, held);
    }

    fn degrees(&self) -> f64 {
        self.rig
            .get::<Flipper>(self.flipper)
            .angle(self.rig.get::<Swing>(self.flipper))
            .to_degrees()
    }

    fn ticks_to(&mut self, degrees: f64) -> u32 {
        let arrived = |_: &u32| {
            self.rig.tick(1);
            (self.degrees() - degrees).abs() < 1e-9
        };
        (1..1000).find(arrived).unwrap()
    }

    /// Lays a ball on the resting flipper, `along` mm from the pivot, rolling at `speed`.
    fn lay_ball(&mut self, along: f64, speed: f64) -> Entity {
        let face = towards(31f64.to_radians() + libm::asin(4.5 / 70.0));
        self.rig.ball(face * along - face.perp() * (11.5 + RADIUS), face * speed)
    }

    fn shoot(&mut self, ball: Entity) -> DVec2 {
        self.set(true);
        self.rig.tick(50);
        self.rig.velocity(ball)
    }
}

/// Degrees to the right of straight up the table.
fn aim(shot: DVec2) -> f64 {
    libm::atan2(shot.x, -shot.y).to_degrees()
}

#[test]
fn a_flipper_rises_in_20_to_35_ms() {
    let mut bench = Bench::new(Rig::new());
    bench.set(true);
    assert!((20..=35).contains(&bench.ticks_to(-20.0)));
}

#[test]
fn a_flipper_falls_in_about_90_ms() {
    let mut bench = Bench::new(Rig::new());
    bench.set(true);
    assert!((20..=35).contains(&bench.ticks_to(-20.0)));
    bench.rig.tick(100);
    bench.set(false);
    assert!((85..=95).contains(&bench.ticks_to(31.0)));
}

#[test]
fn a_flipper_reverses_in_mid_stroke_either_way() {
    let mut bench = Bench::new(Rig::new());
    bench.set(true);
    bench.rig.tick(7);
    bench.set(false);
    let highest = (0..200).map(|_| (bench.rig.tick(1), bench.degrees()).1).fold(31.0, f64::min);
    assert!((-10.0..25.0).contains(&highest), "{highest}");
    assert_near(bench.degrees(), 31.0, 1e-9);

    bench.set(true);
    bench.rig.tick(100);
    bench.set(false);
    bench.rig.tick(45);
    bench.set(true);
    let lowest = (0..100).map(|_| (bench.rig.tick(1), bench.degrees()).1).fold(-20.0, f64::max);
    assert!((-10.0..25.0).contains(&lowest), "{lowest}");
    assert_near(bench.degrees(), -20.0, 1e-9);
}

#[test]
fn a_ball_slows_a_rising_flipper() {
    let (mut empty, mut loaded) = (Bench::new(Rig::new()), Bench::new(Rig::new()));
    loaded.lay_ball(55.0, 0.0);
    empty.set(true);
    loaded.set(true);
    assert!(loaded.ticks_to(-20.0) > empty.ticks_to(-20.0));
}

#[test]
fn a_ball_knocks_a_raised_flipper_back() {
    let (mut empty, mut loaded) = (Bench::new(Rig::new()), Bench::new(Rig::new()));
    loaded.lay_ball(55.0, 0.0);
    empty.set(true);
    loaded.set(true);
    assert!(loaded.ticks_to(-20.0) > empty.ticks_to(-20.0));
    empty.rig.ball([60.0, -100.0], [0.0, 5000.0]);
    let lowest = (0..30).map(|_| (empty.rig.tick(1), empty.degrees()).1).fold(-20.0, f64::max);
    assert!(lowest > -19.0, "{lowest}");
    assert_near(empty.degrees(), -20.0, 1e-9);
}

#[test]
fn a_shot_from_the_outer_half_leaves_at_2_to_7_metres_a_second() {
    for along in [35.0, 45.0, 55.0, 65.0] {
        for rolling in [0.0, 400.0] {
            let mut bench = Bench::new(Rig::new());
            let ball = bench.lay_ball(along, rolling);
            let speed = bench.shoot(ball).length();
            assert!(
                (2000.0..7000.0).contains(&speed),
                "{speed} mm/s from {along} mm at {rolling} mm/s"
            );
        }
    }
}

#[test]
fn later_flips_aim_steadily_further_across_the_table() {
    for rolling in [0.0, 400.0] {
        let shots = (0..).step_by(10).map_while(|wait| {
            let mut bench = Bench::new(Rig::new());
            let ball = bench.lay_ball(10.0, rolling);
            bench.rig.tick(wait);
            (bench.rig.position(ball).length() < 70.0).then(|| aim(bench.shoot(ball)))
        });
        let aims: Vec<_> = shots.collect();
        assert!(
            aims.windows(2).all(|pair| (0.0..6.0).contains(&(pair[1] - pair[0]))),
            "{aims:.1?}"
        );
        assert!(aims[aims.len() - 1] - aims[0] > 30.0, "{aims:.1?}");
    }
}

#[test]
fn a_very_late_flip_throws_the_ball_no_faster_than_a_good_one() {
    for along in (0..200).map(|step| 60.0 + f64::from(step) * 0.15) {
        let mut bench = Bench::new(Rig::new());
        let ball = bench.lay_ball(along, 300.0);
        assert!(bench.shoot(ball).length() < 7000.0, "from {along} mm");
    }
}

#[test]
fn the_fastest_ball_does_not_cross_a_swinging_flipper() {
    for rate in [30.0, 1000.0] {
        for height in (0..60).map(|step| 100.0 + f64::from(step) * 40.0) {
            let mut bench = Bench::new(Rig::new());
            (bench.rig.settings().tick_rate, bench.rig.settings().max_speed) = (rate, 1e5);
            bench.rig.ball([40.0, -height], [0.0, 1e5]);
            bench.set(true);
            let hits = bench.rig.tick(30);
            assert!(hits.first().is_some_and(|hit| hit.normal.y < -0.8), "from {height} mm");
        }
    }
}

#[test]
fn a_stalled_flipper_stays_where_it_stalled() {
    let mut bench = Bench::new(Rig::new());
    // Parallel to the flipper's face at 10°, so that the ball cannot be squeezed out.
    let face = towards(10f64.to_radians() + libm::asin(4.5 / 70.0));
    let seat = face * 45.0 - face.perp() * (11.5 + RADIUS);
    let ceiling = seat - face.perp() * RADIUS;
    bench.rig.spawn(Wall::new([ceiling - face * 20.0, ceiling + face * 20.0]));
    bench.rig.settings().gravity = DVec2::ZERO;
    bench.rig.ball(seat, [0.0, 0.0]);
    bench.set(true);
    bench.rig.tick(50);
    for _ in 0..50 {
        bench.rig.tick(1);
        assert_near(bench.degrees(), 10.0, 0.01);
    }
}

/// A flipper that has been pressing a ball against a wall for a second.
fn pinching() -> (Bench, Entity) {
    let mut bench = Bench::new(Rig::new());
    let ceiling = Wall::new([[20.0, -20.0], [90.0, -20.0]]);
    bench.rig.spawn(ceiling.with_surface(pinball::physics::Surface::FLIPPER));
    let ball = bench.lay_ball(45.0, 0.0);
    bench.set(true);
    bench.rig.tick(1000);
    (bench, ball)
}

#[test]
fn a_ball_pinched_against_a_wall_stalls_the_flipper() {
    let (bench, ball) = pinching();
    assert!(bench.degrees() > 10.0, "{}", bench.degrees());
    assert!(bench.rig.velocity(ball).length() < 1.0, "{}", bench.rig.velocity(ball));
    assert_near(bench.rig.position(ball).y, -20.0 + RADIUS, 0.01);
}

#[test]
fn a_pinched_ball_is_freed_with_its_flipper() {
    let (mut bench, ball) = pinching();
    bench.set(false);
    bench.rig.tick(1500);
    assert!(bench.rig.position(ball).y > 100.0);
}
