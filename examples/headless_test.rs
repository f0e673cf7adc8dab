//! A test of the physics in a Bevy `App` with no window. `cargo test` runs it too.

use bevy::prelude::*;
use pinball::physics::{Ball, Hit, Position, TickPlugin, Wall};

/// The speed of each impact, in mm/s.
#[derive(Resource, Default)]
struct Impacts(Vec<f64>);

fn note_impacts(mut hits: MessageReader<Hit>, mut impacts: ResMut<Impacts>) {
    impacts.0.extend(hits.read().map(|hit| hit.speed));
}

#[cfg_attr(test, test)]
fn main() {
    let mut app = App::new();
    app.add_plugins(TickPlugin).init_resource::<Impacts>().add_systems(Update, note_impacts);
    let ball = app.world_mut().spawn((Ball { radius: 10.0 }, Position::new(50.0, 0.0))).id();
    app.world_mut().spawn(Wall::new([[0.0, 110.0], [100.0, 110.0]]));

    // With no `TimePlugin`, each update is a sixtieth of a second.
    for _ in 0..180 {
        app.update();
    }

    // It falls 100 mm at 1,110 mm/s², and a plain wall returns 0.46 of its speed.
    let Impacts(speeds) = app.world().resource();
    assert!((speeds[0] - f64::sqrt(2.0 * 1110.0 * 100.0)).abs() < 2.0);
    assert!((speeds[1] / speeds[0] - 0.46).abs() < 0.01);
    assert!((app.world().get::<Position>(ball).unwrap().y - 100.0).abs() < 1e-6);
    println!("The ball came to rest after impacts at {speeds:.0?} mm/s.");
}
