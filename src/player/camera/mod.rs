//! What part of the table is shown, and how large.

mod tracking;

use bevy::{math::DVec2, prelude::*, window::PrimaryWindow};

use self::tracking::{Scene, Subject, Tracking};
use super::{
    debug_aids::DebugAids,
    input::Touchscreen,
    layout::Layout,
    menu::{Menu, Page},
    preferences::Preferences,
    state::Session,
};
use crate::{
    level::Level,
    parts::cabinet::Origin,
    physics::{Dragging, Flipper, Position, TickSystems, Velocity},
    table::Table,
    view::TableView,
};

/// A following camera shows the table this many times as large, or more.
const CLOSER: f64 = 2.05;

/// The least and the most of the table's length that a following camera shows, in ball radii.
const SHOWN: [f64; 2] = [30.0, 44.0];

/// How the camera follows the balls, or `None` while the whole table is shown.
#[derive(Resource, Default)]
pub(super) struct Camera(Option<Tracking>);

impl Camera {
    /// Moves the `view` to where the camera looks, at a table of this `size`.
    fn aim(&self, view: &mut ResMut<TableView>, layout: &Layout, size: DVec2) {
        let (middle, height) = self.0.as_ref().map_or((size.y / 2.0, 0.0), Tracking::frame);
        let pixels_per_mm = layout.pixels_per_mm.min(layout.table.height() / height as f32);
        // The frame may be cut off by an end of the table, and is never left empty there.
        let half = f64::from(layout.table.height() / pixels_per_mm).min(size.y) / 2.0;
        let middle = DVec2::new(size.x / 2.0, middle.min(size.y - half).max(half));
        if pixels_per_mm.is_normal() && pixels_per_mm > 0.0 {
            view.set_if_neq(TableView {
                area: Some(layout.table),
                screen: layout.window,
                corner: layout.table.center() - middle.as_vec2() * pixels_per_mm,
                pixels_per_mm,
                closest: layout.is_following.then_some(layout.pixels_per_mm),
                ..**view
            });
        }
    }
}

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Layout>()
        .insert_resource(TableView { has_camera: true, ..default() })
        .init_resource::<Camera>()
        .add_systems(RunFixedMainLoop, follow.after(TickSystems));
}

/// The length of the table that a following camera shows.
fn framed_length(level: &Level) -> f64 {
    let ([least, most], length) =
        (SHOWN.map(|radii| radii * level.settings().ball_radius), level.size().y);
    (length / CLOSER).clamp(least, most).min(length)
}

pub(super) fn fit_to_window(
    window: Single<&Window, With<PrimaryWindow>>,
    (table, touchscreen, preferences): (If<Res<Table>>, Res<Touchscreen>, Res<Preferences>),
    (session, menu, aids): (Res<State<Session>>, Option<Res<Menu>>, Res<DebugAids>),
    (mut layout, mut view, mut camera): (ResMut<Layout>, ResMut<TableView>, ResMut<Camera>),
) {
    // A minimised window has no size.
    if window.size().min_element() <= 0.0 {
        return;
    }
    let level = table.level();
    let page = menu.map(|menu| menu.page());
    let needs_all = matches!(session.get(), Session::Attract | Session::Practice)
        || aids.rules
        || matches!(page, Some(Page::Rules | Page::Tables));
    let follows = preferences.follows_ball && level.is_game() && !needs_all;
    let (size, length) = (level.size().as_vec2(), follows.then(|| framed_length(level) as f32));
    let picture = preferences.rotation.upright(window.size());
    let fitted = match page {
        Some(Page::Tables) => Layout::choosing(picture, size, touchscreen.is_in_use),
        _ => Layout::fit(picture, size, length, touchscreen.is_in_use),
    };
    layout.set_if_neq(Layout { rotation: preferences.rotation, ..fitted });
    camera.0.take_if(|_| !follows);
    let (reduced_flashing, is_attracting) =
        (preferences.reduced_flashing, *session == Session::Attract);
    view.set_if_neq(TableView { reduced_flashing, is_attracting, ..*view });
    camera.aim(&mut view, &layout, level.size());
}

fn follow(
    (table, layout, time): (If<Res<Table>>, Res<Layout>, Res<Time<Virtual>>),
    balls: Query<(&Origin, &Position, &Velocity, Has<Dragging>)>,
    flippers: Query<&Flipper>,
    (mut view, mut camera): (ResMut<TableView>, ResMut<Camera>),
) {
    if !layout.is_following {
        return;
    }
    let balls =
        balls.iter().filter(|&(origin, .., is_dragged)| is_dragged || *origin == Origin::Plunger);
    let subject = |(_, at, velocity, is_dragged): (_, &Position, &Velocity, _)| Subject {
        y: at.y,
        speed: velocity.y,
        is_dragged,
    };
    let scene = Scene {
        length: table.level().size().y,
        closest: (layout.table.height() / layout.pixels_per_mm).into(),
        balls: balls.map(subject).collect(),
        flippers: flippers.iter().map(|flipper| flipper.pivot.y + flipper.length).collect(),
    };
    let tracking = camera.0.get_or_insert_with(|| Tracking::settled_on(&scene));
    tracking.advance(&scene, time.delta_secs_f64());
    camera.aim(&mut view, &layout, table.level().size());
}
