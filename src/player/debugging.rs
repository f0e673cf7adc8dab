//! The rules debugger in the game: its log, and what a click does.

use bevy::prelude::*;

use super::{
    debug_aids::DebugAids,
    games::recordings,
    input::{PointerAction, PointerInput},
    latch::Latch,
    layout::Layout,
    state::{Screen, Session},
};
use crate::{
    format::ids::ModeId,
    game::{Journal, practice},
    physics::{Ball, Position},
    table::Table,
    view::TableView,
};

/// A press within this many radii of a ball's centre drags it instead.
const BALL_RADII: f64 = 2.0;

/// Asks to start a mode, or to stop it.
#[derive(Event)]
pub(crate) struct ToggleMode(pub ModeId);

pub(super) fn plugin(app: &mut App) {
    let is_open = |aids: Res<DebugAids>| aids.rules;
    let may_meddle = || in_state(Session::Play).and_then(in_state(Screen::Playfield));
    app.add_systems(Update, keep_log)
        .add_observer(hit_part.run_if(may_meddle().and_then(is_open)))
        .add_observer(toggle_mode.run_if(may_meddle()));
}

fn keep_log(aids: Res<DebugAids>, journal: Option<Res<Journal>>, mut commands: Commands) {
    match (aids.rules, journal) {
        (true, None) => commands.insert_resource(Journal::with_log()),
        (false, Some(_)) => commands.remove_resource::<Journal>(),
        _ => {}
    }
}

fn hit_part(
    input: On<PointerInput>,
    (view, layout, table): (Res<TableView>, Res<Layout>, If<Res<Table>>),
    balls: Query<(&Ball, &Position)>,
    mut commands: Commands,
) {
    let at = view.to_table(input.pixel);
    if input.action == PointerAction::Press
        && layout.table.contains(input.pixel)
        && !layout.debugger().contains(input.pixel)
        && balls.iter().all(|(ball, position)| position.distance(at) > BALL_RADII * ball.radius)
        && let Some(part) = practice::part_near(table.level(), at).cloned()
    {
        meddle(&mut commands, move |world| {
            // A saucer brings the ball under the pointer.
            world.resource_mut::<Latch>().cancel_grab();
            practice::hit(world, &part);
        });
    }
}

fn toggle_mode(toggle: On<ToggleMode>, mut commands: Commands) {
    let mode = toggle.0.clone();
    meddle(&mut commands, move |world| practice::toggle_mode(world, &mode));
}

/// Changes the game from outside. A replay holds only the controls, so the recording ends here.
fn meddle(commands: &mut Commands, change: impl FnOnce(&mut World) + Send + 'static) {
    commands.queue(|world: &mut World| {
        recordings::close(world);
        change(world);
    });
}
