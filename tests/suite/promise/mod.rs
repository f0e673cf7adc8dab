//! The promise, on scenes made from seeds: no ball crosses or sinks into a wall or a flipper,
//! no still wall, ramp or heap adds energy, and no part moves a ball where it could not go.
//!
//! `PINBALL_TICKS` sets how many ticks are run, and `PINBALL_SEED` the first seed.

mod heaps;
mod parts;
mod ramps;
mod referee;
mod scenes;
mod tables;
mod toys;

use pinball::physics::{Button, Controls, Velocity};

use self::{heaps::Heap, ramps::Ride, referee::Referee};
use crate::rig::towards;

const TICKS_PER_SCENE: u64 = 500;

fn setting(name: &str, usual: u64) -> u64 {
    std::env::var(name).map_or(usual, |value| value.parse().expect("a whole number"))
}

#[test]
fn no_ball_crosses_or_sinks_and_no_still_wall_adds_energy() {
    let (first, ticks) = (setting("PINBALL_SEED", 0), setting("PINBALL_TICKS", 150_000));
    let mut total = referee::Record::default();
    for seed in first..first + ticks.div_ceil(TICKS_PER_SCENE) {
        let mut rng = fastrand::Rng::with_seed(seed);
        let mut rig = scenes::scene(&mut rng);
        Referee::watch(&mut rig);
        let fidget = rng.u32(2..100);
        for tick in 0..TICKS_PER_SCENE {
            if rng.u32(..fidget) == 0 {
                let button = if rng.bool() { Button::Left } else { Button::Right };
                rig.0.world_mut().resource_mut::<Controls>().set(button, rng.bool());
            }
            if rng.u32(..40) == 0 {
                scenes::throw_a_ball(&mut rig, &mut rng);
            }
            rig.tick(1);
            if let Some(foul) = Referee::foul(&mut rig) {
                panic!("{foul} in tick {tick}; repeat it with PINBALL_SEED={seed} PINBALL_TICKS=1");
            }
        }
        total.add(&rig.0.world().resource::<Referee>().record);
    }
    println!("{ticks} ticks: {total:#?}");
    assert!(total.contacts > 0);
}

#[test]
fn no_part_takes_a_ball_through_a_wall_or_rises_through_one() {
    let (first, ticks) = (setting("PINBALL_SEED", 0), setting("PINBALL_TICKS", 75_000));
    let mut record = parts::Record::default();
    for seed in first..first + ticks.div_ceil(TICKS_PER_SCENE) {
        let mut rng = fastrand::Rng::with_seed(seed);
        let mut machine = parts::Referee::watch(tables::scene(&mut rng), record);
        for tick in 0..TICKS_PER_SCENE {
            for button in [Button::NudgeLeft, Button::NudgeRight, Button::NudgeUp] {
                machine.controls().set(button, rng.u32(..300) == 0);
            }
            if let Some(ball) = (rng.u32(..15) == 0).then(|| rng.choice(machine.balls())).flatten()
            {
                let speed = rng.choice([0.0, 400.0, 1500.0, 12_000.0]).unwrap();
                let velocity = Velocity(towards(rng.f64() * 6.3) * speed);
                machine.world_mut().entity_mut(ball.entity).insert(velocity);
            }
            machine.tick();
            if let Some(foul) = &machine.world().resource::<parts::Referee>().foul {
                panic!("{foul} in tick {tick}; repeat it with PINBALL_SEED={seed} PINBALL_TICKS=1");
            }
        }
        record = machine.world_mut().remove_resource::<parts::Referee>().unwrap().record;
    }
    println!("{ticks} ticks: {record:#?}");
    assert!(
        ticks < 75_000
            || record.catches * record.deliveries * record.rides * record.risen_under_a_ball > 0
    );
}

#[test]
fn no_toy_pushes_a_ball_into_a_wall() {
    let (first, ticks) = (setting("PINBALL_SEED", 0), setting("PINBALL_TICKS", 30_000));
    let mut total = referee::Record::default();
    for seed in first..first + ticks.div_ceil(TICKS_PER_SCENE) {
        let mut rig = toys::scene(&mut fastrand::Rng::with_seed(seed));
        for tick in 0..TICKS_PER_SCENE {
            rig.tick(1);
            if let Some(foul) = Referee::foul(&mut rig) {
                panic!("{foul} in tick {tick}; repeat it with PINBALL_SEED={seed} PINBALL_TICKS=1");
            }
        }
        total.add(&rig.0.world().resource::<Referee>().record);
    }
    println!("{ticks} ticks: {total:#?}");
    assert!(total.contacts > 0);
}

#[test]
fn no_heap_gains_energy_at_any_tick_rate() {
    let (first, ticks) = (setting("PINBALL_SEED", 0), setting("PINBALL_TICKS", 20_000));
    let mut greatest_rise = 0.0_f64;
    for seed in first..first + ticks.div_ceil(TICKS_PER_SCENE) {
        let mut heap = Heap::poured(&mut fastrand::Rng::with_seed(seed));
        let start = heap.energy();
        let mut least = start;
        for tick in 0..TICKS_PER_SCENE {
            heap.rig.tick(1);
            let energy = heap.energy();
            (greatest_rise, least) =
                (greatest_rise.max((energy - least) / start), least.min(energy));
            assert!(
                energy <= start && energy - least <= heap.one_bounce(),
                "{least} rose to {energy} in tick {tick}; repeat it with PINBALL_SEED={seed} PINBALL_TICKS=1"
            );
        }
    }
    println!(
        "{ticks} ticks: the greatest rise of a heap's energy was {greatest_rise} of its first"
    );
}

#[test]
fn no_ramp_gives_a_ball_energy() {
    let (first, ticks) = (setting("PINBALL_SEED", 0), setting("PINBALL_TICKS", 200_000));
    let (mut on_ramps, mut greatest_gain) = (0, 0.0_f64);
    for seed in first..first + ticks.div_ceil(4 * TICKS_PER_SCENE) {
        let mut ride = Ride::thrown(&mut fastrand::Rng::with_seed(seed));
        let [start, mut one_tick] = ride.energy().unwrap();
        for tick in 0..4 * TICKS_PER_SCENE {
            ride.0.tick();
            let Some([energy, tick_now]) = ride.energy() else { break };
            (one_tick, on_ramps) =
                (one_tick.max(tick_now), on_ramps + u64::from(ride.is_on_ramp()));
            greatest_gain = greatest_gain.max((energy - start) / (one_tick + 1.0));
            assert!(
                energy <= start + one_tick + 1e-3,
                "{start} rose to {energy} in tick {tick}; repeat it with PINBALL_SEED={seed} PINBALL_TICKS=1"
            );
        }
    }
    println!(
        "{on_ramps} ticks on ramps: the greatest gain was {greatest_gain} of a tick's gravity"
    );
    assert!(ticks < 200_000 || on_ramps > 10_000);
}
