//! Toys in a sealed box that is too small for them, on the playfield or on a deck.

use std::fmt::Write;

use bevy::math::dvec2;
use fastrand::Rng;
use pinball::{lab::Machine, physics::Layer};

use super::referee::Referee;
use crate::rig::{Rig, level};

/// The toys run right through the box's walls, and so try to push the balls through them too.
pub fn scene(rng: &mut Rng) -> Rig {
    let mut text = format!(
        "[physics]\ntick_rate = {}\n{}\n",
        rng.choice([30, 250, 1000, 1000]).unwrap(),
        rng.choice(["slope = 6.5", "gravity = [0, 1110]", "slope = 0"]).unwrap(),
    );
    let is_raised = rng.bool();
    let layer = if is_raised { "layer = 'deck'" } else { "" };
    writeln!(
        text,
        "[[deck]]\nid = 'deck'\npoints = [[0, 0], [500, 0], [500, 500], [0, 500]]\n\
         [[wall]]\n{layer}\npoints = [[100, 100], [300, 100], [300, 220], [200, 300], [100, 220]]\n\
         closed = true\nrestitution = {}\nfriction = {}",
        rng.choice([0.0, 0.5, 1.0]).unwrap(),
        rng.choice([0.0, 0.6]).unwrap(),
    )
    .unwrap();
    for _ in 0..rng.u32(1..4) {
        // Each starts clear of the balls.
        let from = dvec2(rng.choice([20.0, 380.0]).unwrap(), 400.0 * rng.f64());
        let to = from.lerp(dvec2(150.0 + 100.0 * rng.f64(), 120.0 + 160.0 * rng.f64()), 1.7);
        let mut pick = |choices: &[f64]| choices[rng.usize(..choices.len())];
        writeln!(
            text,
            "[[toy]]\n{layer}\npoints = [{from}, {to}]\nspeed = {}\nradius = {}\nlength = {}\ntail = {}\n\
             spin = {}\nswing = {}\nrestitution = {}",
            pick(&[600.0, 3000.0, 20_000.0]),
            pick(&[0.5, 10.0, 30.0]),
            pick(&[0.0, 40.0]),
            pick(&[0.0, 40.0]),
            pick(&[0.0, 0.0, 300.0, -7200.0]),
            pick(&[0.0, 60.0]),
            pick(&[0.0, 0.5, 1.0]),
        )
        .unwrap();
    }
    for place in 0..rng.u32(1..7) {
        writeln!(text, "[[ball]]\nat = [{}, {}]", 125 + 30 * place, rng.u32(120..220)).unwrap();
    }
    let (mut machine, mut rig) = (Machine::new(&level(&text)), Rig::new());
    for ball in machine.balls().into_iter().filter(|_| is_raised) {
        machine.world_mut().entity_mut(ball.entity).insert(Layer::Deck(0));
    }
    std::mem::swap(rig.0.world_mut(), machine.world_mut());
    Referee::watch(&mut rig);
    rig
}
