//! How well an engine keeps balls out of walls, judged with geometry of the benchmark's own.

use std::collections::HashMap;

use bevy::math::{DVec2, I64Vec2};

use crate::{
    engines::Entry,
    scene::{Scene, encloses},
};

const CELL: f64 = 50.0;

#[derive(Default)]
pub struct Leaks {
    /// Balls that ended on the other side of a closed wall.
    pub escapes: usize,
    /// In mm, at the end of any tick.
    pub deepest: f64,
}

pub fn measure(entry: &Entry, scene: &Scene, ticks: u64) -> Leaks {
    let radius = scene.settings.ball_radius;
    let cell = |point: DVec2| (point / CELL).floor().as_i64vec2();
    let mut near: HashMap<I64Vec2, Vec<(DVec2, DVec2, f64)>> = HashMap::new();
    for wall in &scene.walls {
        let reach = radius + wall.thickness() / 2.0;
        for (a, b) in wall.segments() {
            let (low, high) = (cell(a.min(b) - reach), cell(a.max(b) + reach));
            for key in
                (low.x..=high.x).flat_map(|x| (low.y..=high.y).map(move |y| I64Vec2::new(x, y)))
            {
                near.entry(key).or_default().push((a, b, reach));
            }
        }
    }

    let (mut engine, mut deepest) = ((entry.build)(scene), 0.0f64);
    for _ in 0..ticks {
        engine.run(1);
        for at in engine.positions() {
            for &(a, b, reach) in near.get(&cell(at)).into_iter().flatten() {
                let share = ((at - a).dot(b - a) / a.distance_squared(b).max(f64::MIN_POSITIVE))
                    .clamp(0.0, 1.0);
                deepest = deepest.max(reach - at.distance(a.lerp(b, share)));
            }
        }
    }
    let escaped = |&(&(start, _), end): &(&(DVec2, DVec2), DVec2)| {
        scene.walls.iter().any(|wall| encloses(wall, start) != encloses(wall, end))
    };
    Leaks { escapes: scene.balls.iter().zip(engine.positions()).filter(escaped).count(), deepest }
}
