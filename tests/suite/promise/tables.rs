//! Tables of every part that moves a ball or gets in its way, placed at random.
//!
//! A wall down the middle makes two sealed chambers, and only a ramp or the subway leads from one to the other.

use std::fmt::Write;

use bevy::math::{DVec2, dvec2};
use fastrand::Rng;
use pinball::level::Level;

use crate::rig::{level, towards};

pub const DIVIDER: f64 = 250.0;

pub struct Scene {
    pub level: Level,
    pub saucers: Vec<DVec2>,
    /// The place of the saucer that has an exit, and that exit.
    pub subway: [DVec2; 2],
    /// The mouth of each ramp, and its end.
    pub ramps: Vec<[DVec2; 2]>,
    /// The way that the gate lets a ball through.
    pub gate: DVec2,
}

fn pick(rng: &mut Rng, choices: &[f64]) -> f64 {
    choices[rng.usize(..choices.len())]
}

fn anywhere(rng: &mut Rng) -> DVec2 {
    dvec2(60.0 + 380.0 * rng.f64(), 60.0 + 280.0 * rng.f64())
}

/// A short line, with a fixed wall beside it that leaves too little room for a ball or just enough.
fn line_and_wall(rng: &mut Rng) -> (String, String) {
    let (start, along) = (anywhere(rng), towards(rng.f64() * 6.3) * 70.0);
    let beside = start + along.perp() / 70.0 * pick(rng, &[10.0, 20.0, 29.0, 31.0, 60.0]);
    let wall = format!("[[wall]]\npoints = [{beside}, {}]", beside + along);
    (format!("points = [{start}, {}]", start + along), wall)
}

pub fn scene(rng: &mut Rng) -> Scene {
    let mut text = format!(
        "[physics]\ntick_rate = {}\n{}\n[game]\ntilt_warnings = {}\n\
         [[plunger]]\nat = [480, 900]\n\
         [[wall]]\npoints = [[10, 10], [490, 10], [490, 390], [10, 390]]\nclosed = true\nrestitution = 0.9\n\
         [[wall]]\npoints = [[{DIVIDER}, 10], [{DIVIDER}, 390]]\n\
         [[lane]]\nid = 'lane'\npoints = [[10, 200], [490, 200]]\ncount = 2\n",
        pick(rng, &[30.0, 60.0, 250.0, 250.0, 1000.0]),
        rng.choice(["gravity = [0, 100]", "gravity = [0, 1110]", "slope = 6.5"]).unwrap(),
        pick(rng, &[0.0, 9.0, 9.0]),
    );
    let mut add = |table: String| writeln!(text, "{table}").unwrap();

    let beside_divider = dvec2(DIVIDER + pick(rng, &[-15.0, -5.0, 14.0]), anywhere(rng).y);
    let saucers = vec![beside_divider, anywhere(rng)];
    for at in &saucers {
        let (radius, speed) = (pick(rng, &[5.0, 14.0, 40.0]), pick(rng, &[50.0, 700.0, 4000.0]));
        add(format!(
            "[[saucer]]\nat = {at}\nradius = {radius}\nhold = 0.1\nspeed = {speed}\ndirection = {}",
            rng.i32(-180..180)
        ));
    }
    let subway = [anywhere(rng), anywhere(rng)];
    add(format!("[[saucer]]\nat = {}\nexit = {}\nhold = 0.05", subway[0], subway[1]));
    add(format!("[[turntable]]\nat = {}", anywhere(rng)));
    let ramps: Vec<_> = (0..2)
        .map(|_| {
            let mouth = anywhere(rng);
            let end = std::iter::repeat_with(|| anywhere(rng))
                .find(|place| place.distance(mouth) > 100.0);
            [mouth, end.unwrap()]
        })
        .collect();
    for [mouth, end] in &ramps {
        add(format!(
            "[[ramp]]\npoints = [{mouth}, {end}]\nrise = {}",
            pick(rng, &[0.0, 10.0, 50.0])
        ));
    }
    let (middle, degrees) = (anywhere(rng), f64::from(rng.i32(-180..180)));
    let gate = towards(degrees.to_radians());
    let ends = [-60.0, 60.0].map(|side| middle + gate.perp() * side);
    add(format!("[[gate]]\npoints = [{}, {}]\ndirection = {degrees}", ends[0], ends[1]));
    let (line, wall) = line_and_wall(rng);
    add(format!(
        "[[target]]\nid = 'drop'\n{line}\ndrops = true\ncount = 2\n{wall}\n[[bank]]\nid = 'bank'\nparts = 'drop'"
    ));
    let (line, wall) = line_and_wall(rng);
    add(format!("[[wall]]\nid = 'guard'\n{line}\nthickness = {}\n{wall}", pick(rng, &[0.0, 12.0])));
    add("[[rule]]\nwhen.hit = 'lane-1'\ndo = { on = 'guard', reset = 'bank' }".into());
    add("[[rule]]\nwhen.hit = 'lane-2'\ndo.off = 'guard'".into());
    add(format!("[[magnet]]\nat = {}\nhold = 0.3", anywhere(rng)));
    add(format!("[[bumper]]\nat = {}\n[[kickback]]\nat = {}", anywhere(rng), anywhere(rng)));
    (0..rng.u32(2..7)).for_each(|_| add(format!("[[ball]]\nat = {}", anywhere(rng))));
    Scene { level: level(&text), saucers: [saucers, vec![subway[0]]].concat(), subway, ramps, gate }
}
