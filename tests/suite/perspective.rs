//! The player's view: what it shows of a table, and the mouse in it.

use bevy::{
    math::{DVec2, dvec2},
    prelude::*,
};
use pinball::{
    level::BuiltIn,
    physics::{Dragging, Flipper, Layer, Position, Velocity},
    table::Table,
    view::{TableView, Viewpoint},
};

use crate::seat::Seat;

const WINDOW: Rect = Rect { min: Vec2::ZERO, max: Vec2::new(1280.0, 720.0) };

fn seat(level: &str) -> Seat {
    Seat::at(level, 60.0).with_default_settings()
}

/// The pixels that a length across the table covers, at this `y`.
fn across(seat: &Seat, length: f64, y: f64) -> f32 {
    let view = seat.get::<TableView>();
    view.to_window(dvec2(length, y)).x - view.to_window(dvec2(0.0, y)).x
}

fn is_shown(seat: &Seat, place: DVec2) -> bool {
    WINDOW.contains(seat.get::<TableView>().to_window(place))
}

fn put_ball(seat: &mut Seat, at: DVec2) {
    let world = seat.app.world_mut();
    let (mut position, mut velocity) =
        world.query::<(&mut Position, &mut Velocity)>().single_mut(world).unwrap();
    (position.0, velocity.0) = (at, DVec2::ZERO);
}

#[test]
fn every_game_is_shown_large_with_a_far_ball_that_can_be_seen() {
    for table in BuiltIn::ALL {
        let seat = seat(table.name);
        let level = seat.get::<Table>().level();
        let (size, ball) = (level.size(), 2.0 * level.settings().ball_radius);
        let far = seat.get::<TableView>().to_table(Vec2::new(400.0, 0.0)).y.max(0.0);
        assert!(across(&seat, size.x, size.y) >= 0.45 * WINDOW.width(), "{}", table.name);
        assert!(!level.is_game() || across(&seat, ball, far) >= 16.0, "{}", table.name);
    }
}

#[test]
fn a_table_of_one_storey_is_shown_whole() {
    for table in BuiltIn::ALL.iter().filter(|table| table.name != "spire") {
        let seat = seat(table.name);
        let size = seat.get::<Table>().level().size();
        let corners = [DVec2::ZERO, size, size.with_x(0.0), size.with_y(0.0)];
        assert!(corners.into_iter().all(|corner| is_shown(&seat, corner)), "{}", table.name);
    }
}

#[test]
fn a_long_table_shows_each_storey_as_large_as_the_first_with_all_that_its_flippers_shoot() {
    let mut seat = seat("spire");
    let foot = across(&seat, 520.0, 2300.0);
    let mut pivots = Vec::from_iter(seat.all::<Flipper>().iter().map(|flipper| flipper.pivot));
    pivots.sort_by(|a, b| b.y.total_cmp(&a.y));
    for &pivot in pivots.iter().chain(pivots.iter().rev()) {
        for _ in 0..60 {
            put_ball(&mut seat, pivot.with_x(240.0) - DVec2::Y * 90.0);
            seat.frame();
        }
        assert!(is_shown(&seat, pivot + DVec2::Y * 60.0), "{pivot}");
        assert!(is_shown(&seat, (pivot - DVec2::Y * 680.0).max(DVec2::ZERO)), "{pivot}");
        assert!(across(&seat, 520.0, pivot.y) > 0.9 * foot, "{pivot}");
    }
}

#[test]
fn one_key_goes_through_the_three_views_and_back() {
    let mut seat = seat("abyss");
    let views = Vec::from_iter((0..4).map(|_| {
        let view = (seat.get::<TableView>().viewpoint, is_shown(&seat, DVec2::ZERO));
        seat.tap(KeyCode::KeyC);
        seat.frame();
        view
    }));
    let [player, above] = [Viewpoint::Player, Viewpoint::Above];
    assert_eq!(views, [(player, true), (above, true), (above, false), (player, true)]);
}

#[test]
fn an_upright_window_looks_from_above_until_it_is_turned() {
    let mut seat = seat("abyss");
    for (size, viewpoint) in
        [([390.0, 844.0], Viewpoint::Above), ([844.0, 390.0], Viewpoint::Player)]
    {
        seat.app
            .world_mut()
            .get_mut::<Window>(seat.window)
            .unwrap()
            .resolution
            .set(size[0], size[1]);
        seat.frame();
        assert_eq!(seat.get::<TableView>().viewpoint, viewpoint);
    }
}

#[test]
fn the_mouse_drags_a_ball_to_the_place_that_it_points_at() {
    let mut seat = seat("starter");
    seat.wait(0.5);
    seat.grab();
    seat.point_at([240.0, 480.0]);
    seat.wait(0.2);
    assert!(seat.ball().0.distance(dvec2(240.0, 480.0)) < 0.1, "{}", seat.ball().0);
}

#[test]
fn the_mouse_picks_a_ball_off_a_deck_where_that_is_seen() {
    let level = crate::seat::Scratch::level(
        "physics.gravity = [0, 0]\n[[deck]]\npoints = [[0, 0], [500, 0], [500, 600], [0, 600]]\nheight = 80\n[[ball]]\nat = [250, 400]",
    );
    let mut seat = seat(level.path.to_str().unwrap());
    let world = seat.app.world_mut();
    let ball = world.query_filtered::<Entity, With<Velocity>>().single(world).unwrap();
    world.entity_mut(ball).insert(Layer::Deck(0));
    seat.frame();
    // It is drawn about as far up the picture as a ball on the playfield that is 90 mm further off.
    seat.point_at([250.0, 310.0]);
    seat.mouse(true);
    seat.wait(0.1);
    assert!(seat.app.world().entity(ball).contains::<Dragging>());
}
