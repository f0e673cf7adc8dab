//! The same level and inputs give the same bits.

use pinball::{
    lab::{Machine, Replay},
    level::Level,
    physics::Button,
};

/// FNV-1a over every ball at every tenth tick, while the buttons are worked in a fixed rhythm.
fn hash_of_play(level: &Level) -> u64 {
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
        machine.run(0.01);
        for ball in machine.balls() {
            for value in
                [ball.position.x, ball.position.y, ball.velocity.x, ball.velocity.y, ball.spin]
            {
                hash = (hash ^ value.to_bits()).wrapping_mul(0x0100_0000_01b3);
            }
        }
    }
    hash ^ machine.game().unwrap().score()
}

#[test]
fn a_chaotic_game_has_the_same_bits_on_every_platform_and_in_every_profile() {
    let levels = [include_str!("../levels/determinism.toml"), include_str!("../levels/heap.toml")];
    let hash =
        levels.iter().fold(0, |hash, text| hash ^ hash_of_play(&Level::parse(text).unwrap()));
    assert!(
        format!("{hash:016x}") == Replay::PHYSICS,
        "the hash is {hash:016x}. If play was changed on purpose, make that `Replay::PHYSICS` and \
         check it with --release too. If not, something depends on the platform or the build."
    );
}
