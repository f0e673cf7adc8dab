//! The same level and inputs give the same bits.

use std::collections::BTreeSet;

use pinball::{
    lab::{Machine, Replay},
    level::{Level, PartId},
    physics::Button,
    table::Fired,
};

const ROLLING: &str = include_str!("../levels/rolling.toml");

/// Works the buttons in a fixed rhythm. Returns FNV-1a over every ball at every hundredth of a
/// second, and the parts that were hit.
fn play(level: &Level) -> (u64, BTreeSet<String>) {
    let mut hit = BTreeSet::new();
    let mut machine = Machine::new(level);
    let mut hash = 0xcbf2_9ce4_8422_2325_u64;
    for step in 0..6000 {
        for (button, period, held) in [
            (Button::Left, 37, 9),
            (Button::Right, 53, 20),
            (Button::Plunger, 300, 100),
            (Button::NudgeUp, 170, 3),
        ] {
            machine.controls().set(button, step % period < held);
        }
        for _ in 0..level.settings().ticks_in(0.01) {
            machine.tick();
            let parts = machine.messages::<Fired>().map(|fired| machine.world().get(fired.part));
            hit.extend(parts.flatten().map(PartId::to_string));
        }
        for ball in machine.balls() {
            for value in
                [ball.position.x, ball.position.y, ball.velocity.x, ball.velocity.y, ball.spin]
            {
                hash = (hash ^ value.to_bits()).wrapping_mul(0x0100_0000_01b3);
            }
        }
    }
    (hash ^ machine.game().unwrap().score(), hit)
}

#[test]
fn the_hash_covers_every_mechanism_of_the_rolling_level() {
    let (_, hit) = play(&Level::parse(ROLLING).unwrap());
    for part in ["main", "branch", "lift", "pop", "slider", "rotor", "captive"] {
        assert!(hit.contains(part), "{part} is not in {hit:?}");
    }
}

#[test]
fn a_chaotic_game_has_the_same_bits_on_every_platform_and_in_every_profile() {
    let levels =
        [include_str!("../levels/determinism.toml"), include_str!("../levels/heap.toml"), ROLLING];
    let hash = levels.iter().fold(0, |hash, text| hash ^ play(&Level::parse(text).unwrap()).0);
    assert!(
        format!("{hash:016x}") == Replay::PHYSICS,
        "the hash is {hash:016x}. If play was changed on purpose, make that `Replay::PHYSICS` and \
         check it with --release too. If not, something depends on the platform or the build."
    );
}
