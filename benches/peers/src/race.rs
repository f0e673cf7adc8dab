//! The engines side by side.

use std::time::{Duration, Instant};

use crate::{engines::Entry, leaks, scene::Scene};

/// A run is repeated from the start until this much time has gone, and the quickest counts.
const PATIENCE: Duration = Duration::from_secs(3);

/// The game time for which leaks are looked for, with every ball thrown at the speed limit.
const LEAK_SECONDS: f64 = 2.0;

pub fn report(scenes: impl Iterator<Item = Scene>, engines: &[&Entry], seconds: f64) {
    println!(
        "| Scene | Engine | ns a tick | Ratio | Escapes | Deepest sinking, mm |\n|---|---|--:|--:|--:|--:|"
    );
    for scene in scenes {
        let mut first = None;
        for entry in engines {
            let time = nanoseconds_a_tick(entry, &scene, seconds);
            let ratio = time / *first.get_or_insert(time);
            let leaks =
                leaks::measure(entry, &scene.at_top_speed(), scene.settings.ticks_in(LEAK_SECONDS));
            println!(
                "| {} | {} | {time:.0} | {ratio:.1} | {} | {:.3} |",
                scene.name, entry.name, leaks.escapes, leaks.deepest
            );
        }
    }
}

pub fn nanoseconds_a_tick(entry: &Entry, scene: &Scene, seconds: f64) -> f64 {
    let ticks = scene.settings.ticks_in(seconds).max(1);
    let (began, mut quickest) = (Instant::now(), Duration::MAX);
    while began.elapsed() < PATIENCE {
        let mut engine = (entry.build)(scene);
        // Every engine builds its index in its first tick.
        engine.run(1);
        let start = Instant::now();
        engine.run(ticks);
        quickest = quickest.min(start.elapsed());
    }
    quickest.as_secs_f64() * 1e9 / ticks as f64
}
