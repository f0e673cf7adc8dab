//! The promise, on scenes made from seeds: no ball crosses or sinks into a wall or a flipper, and
//! no still wall adds energy.
//!
//! `PINBALL_TICKS` sets how many ticks are run, and `PINBALL_SEED` the first seed.

mod referee;
mod scenes;

use pinball::physics::{Button, Controls};

use self::referee::Referee;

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
