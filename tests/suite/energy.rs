//! A ball loses energy only where the level says so, and never gains it.

use bevy::math::{DVec2, dvec2};
use pinball::{
    lab::Machine,
    physics::{Surface, Wall},
};

use crate::rig::{GRAVITY, Rig, assert_near, level};

fn lossless_box(rig: &mut Rig) {
    let lossless = Surface::frictionless(1.0);
    let corners = [[0.0, 0.0], [400.0, 0.0], [400.0, 300.0], [0.0, 300.0]];
    rig.spawn(Wall::new(corners).closed().with_surface(lossless));
    rig.spawn(Wall::new([[230.0, 220.0]]).with_thickness(70.0).with_surface(lossless));
}

#[test]
fn a_lossless_box_keeps_its_speed_to_one_part_in_a_billion() {
    // The second goes straight into a corner.
    for velocity in [dvec2(9000.0, 4321.0), dvec2(-5000.0, -5000.0)] {
        let mut rig = Rig::weightless();
        lossless_box(&mut rig);
        let ball = rig.ball([100.0, 100.0], velocity);
        assert!(rig.tick(60_000).len() > 1000);
        assert_near(rig.velocity(ball).length() / velocity.length(), 1.0, 1e-9);
    }
}

#[test]
fn under_gravity_energy_is_right_to_a_tick_at_each_bounce_and_does_not_drift_upward() {
    for rate in [30.0, 60.0, 1000.0] {
        for start in [60.0, 101.0, 333.0] {
            let mut rig = Rig::new();
            rig.settings().tick_rate = rate;
            lossless_box(&mut rig);
            let ball = rig.ball([start, 100.0], [700.0, 0.0]);
            // Between ticks a ball's velocity is half a tick behind its position.
            let energy = |rig: &Rig| {
                let velocity = rig.velocity(ball) + DVec2::Y * GRAVITY / rate / 2.0;
                velocity.length_squared() / 2.0 + GRAVITY * (300.0 - rig.position(ball).y)
            };
            let first = energy(&rig);
            let one_tick = GRAVITY / rate * (2.0 * first).sqrt();
            let mut last = first;
            for _ in 0..40_000 {
                let bounces = rig.tick(1).len() as f64;
                let now = energy(&rig);
                // A landing too slow to bounce is no hit, and is worth at most two ticks' fall.
                let landing = 2.0 * (GRAVITY / rate) * (GRAVITY / rate);
                assert!(now - last <= (bounces * one_tick).max(landing), "{now} after {last}");
                assert!(last - now <= bounces.max(1.0) * one_tick, "{now} after {last}");
                assert!(
                    now <= first + 1.1 * one_tick,
                    "{now} from {first} at {rate} ticks a second"
                );
                last = now;
            }
        }
    }
}

#[test]
fn a_ball_rounds_a_frictionless_curve_with_over_nine_tenths_of_its_speed() {
    for radius in [16.0, 25.0, 60.0, 240.0] {
        for (restitution, speed) in [(0.0, 300.0), (0.0, 12_000.0), (0.46, 3000.0)] {
            let (left, right) = (250.0 - radius, 250.0 + radius);
            let mut machine = Machine::new(&level(&format!(
                "[physics]\ngravity = [0, 0]\n[[ball]]\nat = [{}, 310]\nvelocity = [0, -{speed}]\n\
                 [[wall]]\npath = 'M {left} 900 V 300 A {radius} {radius} 0 0 1 {right} 300 V 900'\n\
                 restitution = {restitution}",
                left + 13.5
            )));
            assert!(machine.run_until(5.0, |machine| machine.ball().unwrap().position.y > 311.0));
            let kept = machine.ball().unwrap().velocity.y / speed;
            assert!((0.9..=1.0).contains(&kept), "{kept} kept on a radius of {radius}");
        }
    }
}

#[test]
fn a_heap_in_a_funnel_never_gains_energy_and_settles_at_any_tick_rate() {
    for rate in [30, 60, 250] {
        let mut rig = Rig::new();
        rig.settings().tick_rate = f64::from(rate);
        rig.spawn(Wall::new([[-260.0, -650.0], [0.0, 0.0], [260.0, -650.0]]));
        let rows = [1, 2, 3, 3, 4, 5, 6, 7].into_iter().zip(0..);
        let places = rows.flat_map(|(count, row)| {
            (0..count).map(move |column| {
                dvec2(
                    f64::from(2 * column + 1 - count) * 14.5 + 0.1 * f64::from(row),
                    -78.0 - 29.0 * f64::from(row),
                )
            })
        });
        let balls: Vec<_> = places.map(|at| rig.ball(at, [0.0, 0.0])).collect();
        let energy = |rig: &Rig| -> f64 {
            balls
                .iter()
                .map(|&ball| {
                    rig.velocity(ball).length_squared() / 2.0 - GRAVITY * rig.position(ball).y
                })
                .sum()
        };
        let mut least = energy(&rig);
        for _ in 0..15 * rate {
            rig.tick(1);
            assert!(energy(&rig) <= least * 1.001, "{} after {least} at {rate}", energy(&rig));
            least = least.min(energy(&rig));
        }
        assert!(balls.iter().all(|&ball| rig.velocity(ball).length() < 1.0), "{rate}");
    }
}
