//! What part of the table is shown, and how large.

mod tracking;

use bevy::{math::DVec2, prelude::*, window::PrimaryWindow};

use self::tracking::{Scene, Subject, Tracking};
use super::{
    input::Touchscreen,
    layout::Layout,
    menu::{Menu, Page},
    pace::Study,
    preferences::Preferences,
    state::Session,
};
use crate::{
    cabinet::Origin,
    level::Level,
    physics::{Dragging, Flipper, Position, TickSystems, Velocity},
    table::Table,
};

/// A following camera shows the table this many times as large, or more.
const CLOSER: f64 = 2.05;

/// It shows no more of the table's length than the second of these many ball radii, nor less than the
/// first.
const SHOWN: [f64; 2] = [30.0, 44.0];

/// Where the table and the menu are, in logical pixels from the picture's top left corner. The
/// pointer is reported in the same pixels, so it finds the ball at any scale factor. The table moves
/// while the camera follows a ball.
#[derive(Resource, Clone, Copy, Debug, PartialEq)]
pub struct View {
    pub(crate) layout: Layout,
    pub(crate) corner: Vec2,
    pub(crate) pixels_per_mm: f32,
}

/// The systems in `RunFixedMainLoop` that move the [`View`].
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct CameraSystems;

/// There is no tracking while the whole table is shown.
#[derive(Resource, Default)]
pub(super) struct Camera(Option<Tracking>);

impl Default for View {
    fn default() -> Self {
        let layout = Layout::default();
        Self { layout, corner: layout.table.min, pixels_per_mm: layout.pixels_per_mm }
    }
}

impl View {
    /// The place on the table, in mm, that is under a point of the window.
    pub fn to_table(&self, pixel: Vec2) -> DVec2 {
        ((pixel - self.corner) / self.pixels_per_mm).as_dvec2()
    }

    /// The point of the window that shows a place on the table.
    pub fn to_window(&self, place: DVec2) -> Vec2 {
        self.corner + place.as_vec2() * self.pixels_per_mm
    }

    /// The place in the window of the menu row that is shown this far down.
    pub fn menu_row(&self, shown: usize) -> Rect {
        self.layout.menu_row(shown)
    }

    fn new(layout: Layout, size: DVec2, tracking: Option<&Tracking>) -> Self {
        let (middle, height) = tracking.map_or((size.y / 2.0, 0.0), Tracking::frame);
        let pixels_per_mm = layout.pixels_per_mm.min(layout.table.height() / height as f32);
        // The frame may be cut off by an end of the table, and is never left empty there.
        let half = f64::from(layout.table.height() / pixels_per_mm).min(size.y) / 2.0;
        let middle = DVec2::new(size.x / 2.0, middle.min(size.y - half).max(half));
        Self {
            layout,
            corner: layout.table.center() - middle.as_vec2() * pixels_per_mm,
            pixels_per_mm,
        }
    }
}

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Layout>()
        .init_resource::<View>()
        .init_resource::<Camera>()
        .add_systems(RunFixedMainLoop, follow.in_set(CameraSystems).after(TickSystems));
}

/// The length of the table that a following camera shows.
fn framed_length(level: &Level) -> f64 {
    let ([least, most], length) =
        (SHOWN.map(|it| it * level.settings().ball_radius), level.size().y);
    (length / CLOSER).clamp(least, most).min(length)
}

pub(super) fn fit_to_window(
    window: Single<&Window, With<PrimaryWindow>>,
    (table, touchscreen, preferences): (If<Res<Table>>, Res<Touchscreen>, Res<Preferences>),
    (session, menu, study): (Res<State<Session>>, Option<Res<Menu>>, Res<Study>),
    (mut layout, mut view, mut camera): (ResMut<Layout>, ResMut<View>, ResMut<Camera>),
) {
    // A minimised window has no size.
    if window.size().min_element() <= 0.0 {
        return;
    }
    let level = table.level();
    let page = menu.map(|menu| menu.page());
    let needs_all = *session == Session::Attract
        || study.rules
        || matches!(page, Some(Page::Rules | Page::Tables));
    let follows = preferences.follows_ball == Some(true) && level.is_game() && !needs_all;
    let (size, length) = (level.size().as_vec2(), follows.then(|| framed_length(level) as f32));
    let picture = preferences.rotation.upright(window.size());
    let fitted = match page {
        Some(Page::Tables) => Layout::choosing(picture, size, touchscreen.is_in_use),
        _ => Layout::fit(picture, size, length, touchscreen.is_in_use),
    };
    layout.set_if_neq(Layout { rotation: preferences.rotation, ..fitted });
    camera.0.take_if(|_| !follows);
    view.set_if_neq(View::new(*layout, level.size(), camera.0.as_ref()));
}

fn follow(
    (table, layout, time): (If<Res<Table>>, Res<Layout>, Res<Time<Virtual>>),
    balls: Query<(&Origin, &Position, &Velocity, Has<Dragging>)>,
    flippers: Query<&Flipper>,
    (mut view, mut camera): (ResMut<View>, ResMut<Camera>),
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
        flippers: flippers.iter().map(|it| it.pivot.y + it.length).collect(),
    };
    let tracking = camera.0.get_or_insert_with(|| Tracking::settled_on(&scene));
    tracking.advance(&scene, time.delta_secs_f64());
    view.set_if_neq(View::new(*layout, table.level().size(), Some(tracking)));
}
