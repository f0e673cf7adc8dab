//! The sprites of a table, with no GPU.

use std::time::Duration;

use bevy::{
    math::DVec2,
    prelude::*,
    time::{TimePlugin, TimeUpdateStrategy},
};

use super::{
    Pose, TableView, TableViewPlugin, balls::BallSprite, lights::Backdrop, pieces::PieceSprite,
    sparks::Spark,
};
use crate::{game, level::Level, physics::TickPlugin};

/// An app that shows a weightless table with these parts, in frames of 7 ms.
fn showing(parts: &str, reduced_flashing: bool) -> App {
    let mut app = App::new();
    app.add_plugins((TimePlugin, WindowPlugin::default(), TickPlugin, TableViewPlugin))
        .init_resource::<Assets<Image>>()
        .insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_millis(7)));
    // The table is small enough that its first picture is its last.
    let area = Some(Rect::new(0.0, 0.0, 200.0, 400.0));
    app.insert_resource(TableView { area, reduced_flashing, ..default() });
    let text =
        format!("format = 1\nname = ''\nsize = [500, 1000]\nphysics.gravity = [0, 0]\n{parts}");
    game::start(app.world_mut(), &Level::parse(text).unwrap());
    app
}

/// What `read` finds after each of so many frames.
fn film<T>(mut app: App, frames: usize, mut read: impl FnMut(&mut World) -> T) -> Vec<T> {
    let frame = |_| {
        app.update();
        read(app.world_mut())
    };
    (0..frames).map(frame).collect()
}

/// How far the only piece is from its posture at rest, in mm.
fn recoil(world: &mut World) -> f32 {
    world.query::<&PieceSprite>().single(world).unwrap().distance_from_rest()
}

/// A plunger, without which a table is a sandbox and has no rules.
const GAME: &str = "plunger = [{ at = [50, 900] }]\n";
const BALL: &str = "[[ball]]\nat = [250, 560]\nvelocity = [0, -1000]\n";

#[test]
fn a_ball_moves_evenly_when_frames_and_ticks_do_not_line_up() {
    let app =
        showing("physics.tick_rate = 50\n[[ball]]\nat = [50, 500]\nvelocity = [1000, 0]", false);
    // The trail ends at the ball's centre.
    let places: Vec<DVec2> = film(app, 30, |world| {
        world
            .query_filtered::<&Pose, (Without<BallSprite>, Without<Backdrop>)>()
            .single(world)
            .unwrap()
            .at
    });
    assert!(
        places[4..].windows(2).all(|pair| (pair[1].x - pair[0].x - 7.0).abs() < 1e-3),
        "{places:?}"
    );
}

/// Parts that lie in the way of the `BALL`.
const STRUCK: [&str; 4] = [
    "[[bumper]]\nat = [250, 480]",
    "[[target]]\npoints = [[230, 500], [270, 500]]",
    "[[rubber]]\npoints = [[200, 500], [300, 500]]",
    "[[slingshot]]\npoints = [[200, 500], [300, 500], [250, 450]]",
];

#[test]
fn a_part_gives_way_to_a_hit_and_settles_again() {
    for part in STRUCK {
        let moved = film(showing(&format!("{BALL}{part}"), false), 60, recoil);
        assert!(moved[0] == 0.0 && moved[59] == 0.0, "{part}");
        assert!(moved.iter().any(|&distance| distance > 2.0), "{part}: {moved:?}");
    }
}

#[test]
fn reduced_flashing_tames_every_hit() {
    for part in STRUCK {
        let moved = |is_calm| film(showing(&format!("{BALL}{part}"), is_calm), 20, recoil);
        let [calm, usual] =
            [true, false].map(|is_calm| moved(is_calm).into_iter().fold(0.0, f32::max));
        assert!(calm < usual / 2.0, "{part}");
    }
}

#[test]
fn a_drop_target_goes_down_out_of_sight() {
    let target = format!("{GAME}{BALL}[[target]]\npoints = [[230, 500], [270, 500]]\ndrops = true");
    let is_seen = |world: &mut World| {
        let mut pieces = world.query_filtered::<&Visibility, With<PieceSprite>>();
        // The plunger is the other piece.
        pieces.iter(world).filter(|visibility| **visibility != Visibility::Hidden).count() == 2
    };
    let seen = film(showing(&target, false), 30, is_seen);
    assert!(seen[0] && !seen[29], "{seen:?}");
}

#[test]
fn only_a_big_shot_throws_sparks_and_none_with_reduced_flashing() {
    let sparks = |score: u32, is_calm| {
        let parts = format!("{GAME}{BALL}[[bumper]]\nat = [250, 480]\nscore = {score}");
        let counts =
            film(showing(&parts, is_calm), 80, |world| world.query::<&Spark>().iter(world).count());
        assert_eq!(counts[79], 0);
        counts.into_iter().max() > Some(0)
    };
    assert_eq!([sparks(5000, false), sparks(100, false), sparks(5000, true)], [true, false, false]);
}
