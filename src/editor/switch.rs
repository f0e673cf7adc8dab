//! Between editing and playing, and out of the program.

use bevy::prelude::*;

use super::{
    files::{Note, Work},
    state::{Editor, Leaving},
};
use crate::{
    game::{Game, Phase},
    level::{CurrentLevel, Level, LevelError, LevelSource},
    player::{Menu, Notice, Pace, session, workbench::Workbench},
    storage::Home,
    table::Table,
};

/// The editor stays here, with its history, while its table is played.
#[derive(Resource)]
pub(super) struct Desk {
    pub editor: Option<Editor>,
    /// What watched the level's file before the editor took that over.
    parked: Option<CurrentLevel>,
    is_quitting: bool,
}

#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct Switching;

pub(super) fn plugin(app: &mut App, first: Option<Editor>) {
    app.insert_resource(Workbench { wants_switch: first.is_some(), ..default() })
        .insert_resource(Desk { editor: first, parked: None, is_quitting: false })
        .add_systems(PostStartup, switch)
        .add_systems(Update, (tend, switch).chain().in_set(Switching))
        .add_systems(PostUpdate, guard_exit.run_if(on_message::<AppExit>));
}

fn tend(mut desk: ResMut<Desk>, time: Res<Time<Real>>) {
    if let Some(editor) = desk.editor.as_mut().filter(|it| !it.bench.is_pressed()) {
        editor.work.tend(time.elapsed());
    }
}

fn switch(world: &mut World) {
    let Workbench { is_open, wants_switch, .. } = *world.resource();
    world.resource_mut::<Workbench>().wants_switch = false;
    let mut desk = world.resource_mut::<Desk>();
    let leaving = desk.editor.as_mut().and_then(|editor| {
        let may_play = wants_switch && is_open && !editor.is_asking() && !editor.bench.is_pressed();
        editor.leaving.take().or(may_play.then_some(Leaving::Play))
    });
    match leaving {
        Some(Leaving::Play) => play(world),
        Some(Leaving::Open(source)) => open(world, &source),
        Some(Leaving::Quit) => {
            desk.is_quitting = true;
            world.write_message(AppExit::Success);
        }
        None if wants_switch && !is_open => edit(world),
        None => {}
    }
}

/// Edits the table that is being played.
fn edit(world: &mut World) {
    let played = world.get_resource::<CurrentLevel>().map(|current| current.source().clone());
    let replayed = world.get_resource::<Table>().map(|table| table.level().clone());
    let home = world.get_resource::<Home>().cloned();
    match (&mut world.resource_mut::<Desk>().editor, played) {
        (Some(editor), Some(source))
            if *editor.work.source() != source && editor.work.is_unsaved() =>
        {
            editor.leave(Leaving::Open(source))
        }
        (Some(editor), played) if played.as_ref().is_none_or(|it| it == editor.work.source()) => {}
        (_, Some(source)) => return open(world, &source),
        (_, None) => {
            let text = replayed.as_ref().map_or("", Level::text);
            return install(world, Work::of_replay(text, home).map(Editor::new));
        }
    }
    take_over(world);
}

fn open(world: &mut World, source: &LevelSource) {
    install(world, Editor::open(source, world.get_resource::<Home>().cloned()));
}

fn install(world: &mut World, opened: Result<Editor, LevelError>) {
    match opened {
        Ok(editor) => {
            let old = world.resource_mut::<Desk>().editor.replace(editor);
            old.into_iter().for_each(|mut old| old.work.keep_draft());
            take_over(world);
        }
        Err(error) => {
            let words = format!("{} cannot be edited: {}", error.file(), error.problems()[0].cause);
            if let Some(editor) = &mut world.resource_mut::<Desk>().editor {
                editor.work.note = Some(Note::Trouble(words.clone()));
            }
            world.insert_resource(Notice(Some(words)));
        }
    }
}

fn take_over(world: &mut World) {
    world.resource_mut::<Workbench>().is_open = true;
    world.insert_resource(Pace::Paused);
    world.remove_resource::<Menu>();
    if let Some(current) = world.remove_resource::<CurrentLevel>() {
        world.resource_mut::<Desk>().parked = Some(current);
    }
}

/// The game that was paused goes on if it is on this table, as it does when a file is saved.
fn play(world: &mut World) {
    let desk = world.resource_mut::<Desk>().into_inner();
    let Some(editor) = &mut desk.editor else { return };
    editor.work.document.settle();
    let Ok(level) = Level::parse(editor.sheet().text()) else {
        let words = "The table cannot be played until its errors are mended.";
        return editor.work.note = Some(Note::Trouble(words.into()));
    };
    let (source, is_saved) = (editor.work.source().clone(), editor.work.matches_source());
    let was_other = desk.parked.as_ref().is_some_and(|it| *it.source() != source && !is_saved);
    // The file is watched only while it has what is being played.
    let watcher = is_saved.then(|| {
        let parked = desk.parked.take().filter(|it| *it.source() == source && it.error().is_none());
        parked.unwrap_or_else(|| CurrentLevel::new(source))
    });
    desk.parked.take_if(|_| was_other);

    let is_on = world.get_resource::<Game>().is_some_and(|game| game.phase != Phase::Over);
    if is_on && !was_other && matches!(world.resource(), session::Session::Person(_)) {
        session::swap(world, &level);
    } else {
        session::start(world, &level);
    }
    watcher.into_iter().for_each(|current| world.insert_resource(current));
    world.resource_mut::<Workbench>().is_open = false;
    world.insert_resource(Pace::Running);
}

/// Any way out asks about unsaved work first. Ctrl+C cannot wait for an answer, and leaves a draft.
fn guard_exit(world: &mut World) {
    let is_polite = world
        .resource::<Messages<AppExit>>()
        .iter_current_update_messages()
        .all(AppExit::is_success);
    let desk = world.resource_mut::<Desk>().into_inner();
    let Some(editor) = &mut desk.editor else { return };
    editor.work.keep_draft();
    if is_polite && !desk.is_quitting && editor.work.is_unsaved() {
        editor.leave(Leaving::Quit);
        world.resource_mut::<Messages<AppExit>>().clear();
        take_over(world);
    }
}
