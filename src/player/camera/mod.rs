//! What part of the table is shown, and how large.

mod choice;
mod storeys;
mod tracking;

use bevy::{prelude::*, window::PrimaryWindow};

pub(super) use self::choice::View;
use self::{
    storeys::Storeys,
    tracking::{Scene, Subject, Tracking},
};
use super::{
    debug_aids::DebugAids,
    input::Device,
    layout::{Glass, Layout},
    menu::{Menu, Page},
    preferences::Preferences,
    state::Session,
};
use crate::{
    level::{
        Level,
        picture::{Cabinet, Vantage},
    },
    parts::cabinet::Origin,
    physics::{Dragging, Flipper, Position, TickSystems, Velocity},
    table::Table,
    view::{TableView, Viewpoint},
};

/// A following camera shows the table this many times as large, or more.
const CLOSER: f64 = 2.05;

/// The least and the most of the table's length that a following camera shows, in ball radii.
const SHOWN: [f64; 2] = [30.0, 44.0];

/// How much of a table must be in view.
#[derive(Clone, Copy, PartialEq)]
enum Framing {
    /// The part that the ball is in.
    Play,
    Playfield,
    /// The whole machine, for the chooser.
    Machine,
}

#[derive(Resource)]
pub(super) enum Camera {
    /// It looks from above, and follows the balls once it has found them.
    Above(Option<Tracking>),
    /// It shows this part of the player's picture, which was drawn to be seen at `closest`.
    Player { frame: Rect, closest: f32 },
    /// It moves up a long table, at whose foot it shows this part of the player's picture.
    Storeys(Rect, Storeys),
}

impl Camera {
    /// Moves the `view` to where the camera looks.
    fn aim(&self, view: &mut ResMut<TableView>, layout: &Layout, level: &Level) {
        let viewpoint =
            if matches!(self, Self::Above(_)) { Viewpoint::Above } else { Viewpoint::Player };
        let aimed =
            TableView { viewpoint, area: Some(layout.table), screen: layout.window, ..**view }
                .of(level);
        let (corner, pixels_per_mm, closest) = match self {
            Self::Above(tracking) => {
                let size = level.size();
                let (middle, height) =
                    tracking.as_ref().map_or((size.y / 2.0, 0.0), Tracking::frame);
                let scale = layout.pixels_per_mm.min(layout.table.height() / height as f32);
                // The frame may be cut off by an end of the table, and is never left empty there.
                let half = f64::from(layout.table.height() / scale).min(size.y) / 2.0;
                let middle = (size / 2.0).with_y(middle.min(size.y - half).max(half)).as_vec2();
                (
                    layout.table.center() - middle * scale,
                    scale,
                    layout.is_following.then_some(layout.pixels_per_mm),
                )
            }
            &Self::Player { frame, closest } => (
                corner_for(frame, layout.pixels_per_mm, layout),
                layout.pixels_per_mm,
                Some(closest),
            ),
            Self::Storeys(frame, storeys) => {
                let scale_at = |near: f64| layout.pixels_per_mm / aimed.eye.scale_at(near as f32);
                let (frame, scale) =
                    (aimed.eye.moved_up(*frame, storeys.near() as f32), scale_at(storeys.near()));
                (corner_for(frame, scale, layout), scale, Some(scale_at(storeys.top())))
            }
        };
        if pixels_per_mm.is_normal() && pixels_per_mm > 0.0 {
            view.set_if_neq(TableView { corner, pixels_per_mm, closest, ..aimed });
        }
    }
}

/// Where the origin of the player's picture goes, for a `frame` of it to stand on the window's bottom edge.
fn corner_for(frame: Rect, pixels_per_mm: f32, layout: &Layout) -> Vec2 {
    layout.table.center().with_y(layout.table.max.y)
        - frame.center().with_y(frame.max.y) * pixels_per_mm
}

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Layout>()
        .insert_resource(TableView { has_camera: true, ..default() })
        .insert_resource(Camera::Above(None))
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
    (table, device, preferences): (If<Res<Table>>, Res<Device>, Res<Preferences>),
    (session, menu, aids): (Res<State<Session>>, Option<Res<Menu>>, Res<DebugAids>),
    (mut layout, mut view, mut camera): (ResMut<Layout>, ResMut<TableView>, ResMut<Camera>),
) {
    // A minimised window has no size.
    if window.size().min_element() <= 0.0 {
        return;
    }
    let level = table.level();
    let framing = match menu.map(|menu| menu.page()) {
        Some(Page::Tables | Page::Table) => Framing::Machine,
        Some(Page::Rules) => Framing::Playfield,
        _ if aids.rules || matches!(session.get(), Session::Attract | Session::Practice) => {
            Framing::Playfield
        }
        _ => Framing::Play,
    };
    let (picture, is_touch) =
        (preferences.rotation.upright(window.size()), *device == Device::Touch);
    let fitted = match View::chosen(&preferences, &Layout { window: picture, ..*layout }) {
        View::Player => stand_at(level, picture, is_touch, framing, &mut camera),
        chosen => {
            let follows = chosen == View::Follow && level.is_game() && framing == Framing::Play;
            if !follows || !matches!(*camera, Camera::Above(_)) {
                *camera = Camera::Above(None);
            }
            let (size, length) =
                (level.size().as_vec2(), follows.then(|| framed_length(level) as f32));
            match framing == Framing::Machine {
                true => Layout::choosing(picture, size, is_touch),
                false => Layout::fit(picture, size, length, is_touch),
            }
        }
    };
    layout.set_if_neq(Layout { rotation: preferences.rotation, ..fitted });
    let Preferences { reduced_flashing, marked_ball, .. } = *preferences;
    let is_attracting = *session == Session::Attract;
    view.set_if_neq(TableView { reduced_flashing, marked_ball, is_attracting, ..*view });
    camera.aim(&mut view, &layout, level);
}

/// Sets the `camera` to the player's view of a level, and returns the layout for that. The chooser stands
/// back, to show the whole machine.
fn stand_at(
    level: &Level,
    window: Vec2,
    is_touch: bool,
    framing: Framing,
    camera: &mut Camera,
) -> Layout {
    let cabinet = Cabinet::new(level, Vantage::Player);
    let fit = |frame: Rect| Layout::of_machine(window, frame.size(), is_touch);
    let has_room = fit(cabinet.playfield()).glass_form == Glass::Tall;
    let in_play = if has_room && !cabinet.has_storeys() {
        cabinet.playfield_and_display()
    } else {
        cabinet.playfield()
    };
    if cabinet.has_storeys() && framing == Framing::Play {
        let storeys = Storeys::of(level);
        match camera {
            Camera::Storeys(frame, own) if own.has_same_stops(&storeys) => *frame = in_play,
            _ => *camera = Camera::Storeys(in_play, storeys),
        }
        return fit(in_play);
    }
    let is_choosing = framing == Framing::Machine;
    let frame = if is_choosing || cabinet.has_storeys() { cabinet.machine() } else { in_play };
    let layout =
        if is_choosing { Layout::choosing(window, frame.size(), is_touch) } else { fit(frame) };
    let closest =
        if cabinet.has_storeys() { layout.pixels_per_mm } else { fit(in_play).pixels_per_mm };
    *camera = Camera::Player { frame, closest };
    let shown = |point: Vec2| {
        corner_for(frame, layout.pixels_per_mm, &layout) + point * layout.pixels_per_mm
    };
    let display = Rect::from_corners(shown(cabinet.display().min), shown(cabinet.display().max));
    Layout {
        display: (has_room && (is_choosing || !cabinet.has_storeys())).then_some(display),
        ..layout
    }
}

fn follow(
    (table, layout, time): (If<Res<Table>>, Res<Layout>, Res<Time<Virtual>>),
    balls: Query<(&Origin, &Position, &Velocity, Has<Dragging>)>,
    flippers: Query<&Flipper>,
    (mut view, mut camera): (ResMut<TableView>, ResMut<Camera>),
) {
    let balls =
        balls.iter().filter(|&(origin, .., is_dragged)| is_dragged || *origin == Origin::Plunger);
    let subject = |(_, at, velocity, is_dragged): (_, &Position, &Velocity, _)| Subject {
        y: at.y,
        speed: velocity.y,
        is_dragged,
    };
    let (balls, seconds) = (balls.map(subject), time.delta_secs_f64());
    match &mut *camera {
        Camera::Above(tracking) if layout.is_following => {
            let scene = Scene {
                length: table.level().size().y,
                closest: (layout.table.height() / layout.pixels_per_mm).into(),
                balls: balls.collect(),
                flippers: flippers.iter().map(|flipper| flipper.pivot.y + flipper.length).collect(),
            };
            tracking.get_or_insert_with(|| Tracking::settled_on(&scene)).advance(&scene, seconds);
        }
        Camera::Storeys(_, storeys) => {
            storeys.advance(Subject::most_urgent(&Vec::from_iter(balls)), seconds)
        }
        Camera::Above(_) | Camera::Player { .. } => return,
    }
    camera.aim(&mut view, &layout, table.level());
}
