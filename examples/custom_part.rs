//! A new kind of part, made outside the crate: a fan that blows balls up the table, and scores each
//! one that it catches. `cargo test` runs it too.

use bevy::{math::DVec2, prelude::*};
use pinball::{
    game::{self, Game, GamePlugin},
    level::Level,
    physics::{Dragging, Position, Settings, Stage, Tick, TickPlugin, Velocity},
    table::{FireSwitch, Switch},
};

#[derive(Component)]
#[require(Switch::new(750))]
struct Fan {
    at: DVec2,
    radius: f64,
    /// The acceleration that it gives a ball, in mm/s².
    thrust: DVec2,
    /// The balls that were in its draught in the last tick.
    caught: Vec<Entity>,
}

/// Blows the balls. It changes only velocities, so the sweep still keeps every ball out of the walls.
fn blow(
    settings: Res<Settings>,
    mut fans: Query<(Entity, &mut Fan)>,
    mut balls: Query<(Entity, &Position, &mut Velocity), Without<Dragging>>,
    mut switches: MessageWriter<FireSwitch>,
) {
    for (part, mut fan) in &mut fans {
        let before = std::mem::take(&mut fan.caught);
        for (ball, position, mut velocity) in &mut balls {
            if position.distance(fan.at) < fan.radius {
                velocity.0 += fan.thrust * settings.tick_seconds();
                fan.caught.push(ball);
                if !before.contains(&ball) {
                    switches.write(FireSwitch::new(part).by(ball));
                }
            }
        }
    }
}

const LEVEL: &str = "
    format = 1
    name = 'Updraught'
    size = [300, 600]
    plunger = [{ at = [280, 550] }]
    ball = [{ id = 'dropped', at = [100, 100] }]
";

#[cfg_attr(test, test)]
fn main() -> Result {
    let mut app = App::new();
    app.add_plugins((GamePlugin, TickPlugin)).add_systems(Tick, blow.in_set(Stage::Parts));
    game::start(app.world_mut(), &Level::parse(LEVEL)?);
    let (at, thrust) = (DVec2::new(100.0, 400.0), DVec2::new(0.0, -9000.0));
    app.world_mut().spawn(Fan { at, radius: 50.0, thrust, caught: Vec::new() });

    for _ in 0..180 {
        app.update();
    }

    // The ball falls into the draught after 0.7 s, and is thrown back for a second fall.
    let score = app.world().resource::<Game>().score();
    assert_eq!(score, 2 * 750);
    println!("In three seconds the fan scored {score}.");
    Ok(())
}
