//! Between editing and playing, and out of the program.

use bevy::prelude::*;

use super::{
    files::{Note, OpenFile},
    state::{Editor, Leaving},
};
use crate::{
    format::ids::ModeId,
    game::{Game, Phase},
    level::{CurrentLevel, Level, LevelError, LevelSource},
    player::{
        Home, Notices, PlayerSystems, Screen, Session, Tell,
        debugging::ToggleMode,
        editor_link::{EditorLink, MediumGiven, ToggleEditor},
        opening::OpenLevel,
        session,
    },
    table::Table,
};

/// The editor stays here, with its history, while its table is played.
#[derive(Resource)]
pub(super) struct EditorSlot {
    pub editor: Option<Editor>,
    /// The resource that watched the level's file before the editor took it over.
    parked: Option<CurrentLevel>,
    /// Whether the key that switches has been pressed.
    wants_switch: bool,
    is_quitting: bool,
    /// The modes of the debugger's game, which the game that is about to start is to have.
    carried: Vec<ModeId>,
}

/// Opens a level in the editor, once any unsaved work has been asked about.
#[derive(Event)]
pub(crate) struct EditLevel(pub LevelSource);

/// Keeps the draft if the program ends with no `AppExit`, as it does at Cmd+Q on macOS.
impl Drop for EditorSlot {
    fn drop(&mut self) {
        self.editor.iter_mut().for_each(|editor| editor.work.keep_draft());
    }
}

pub(super) fn plugin(app: &mut App, first: Option<Editor>) {
    let wants_switch = first.is_some();
    app.init_resource::<EditorLink>()
        .insert_resource(EditorSlot {
            editor: first,
            parked: None,
            wants_switch,
            is_quitting: false,
            carried: Vec::new(),
        })
        .add_observer(|_: On<ToggleEditor>, mut slot: ResMut<EditorSlot>| slot.wants_switch = true)
        .add_observer(edit_level)
        .add_observer(edit_opened_level.run_if(in_state(Screen::Editor)))
        .add_observer(tell.run_if(in_state(Screen::Editor)))
        .add_observer(add_medium)
        .add_systems(PostStartup, switch)
        .add_systems(Update, start_carried_modes.run_if(in_state(Screen::Playfield)))
        .add_systems(PreUpdate, (poll_file, switch).chain().after(PlayerSystems))
        .add_systems(PostUpdate, guard_exit.run_if(on_message::<AppExit>));
}

fn edit_opened_level(level: On<OpenLevel>, mut commands: Commands) {
    commands.trigger(EditLevel(level.0.clone()));
}

fn edit_level(level: On<EditLevel>, mut commands: Commands) {
    let source = level.0.clone();
    commands.queue(move |world: &mut World| match &mut world.resource_mut::<EditorSlot>().editor {
        Some(editor) if editor.work.is_unsaved() => {
            editor.leave(Leaving::Open(source));
            take_over(world);
        }
        _ => open(world, &source),
    });
}

fn tell(words: On<Tell>, mut slot: ResMut<EditorSlot>) {
    if let Some(editor) = &mut slot.editor {
        editor.work.note = Some(Note::News(words.0.clone()));
    }
}

fn add_medium(given: On<MediumGiven>, mut slot: ResMut<EditorSlot>) {
    slot.editor.iter_mut().for_each(|editor| editor.add_medium(&given.name, &given.bytes));
}

fn start_carried_modes(world: &mut World) {
    for mode in std::mem::take(&mut world.resource_mut::<EditorSlot>().carried) {
        // An earlier one may have started it.
        if world.get_resource::<Game>().is_some_and(|game| !game.player().is_running(&mode.0)) {
            world.trigger(ToggleMode(mode));
            world.flush();
        }
    }
}

fn poll_file(mut slot: ResMut<EditorSlot>, mut link: ResMut<EditorLink>, time: Res<Time<Real>>) {
    link.has_unsaved_work = slot.editor.as_ref().is_some_and(|editor| editor.work.is_unsaved());
    if let Some(editor) = slot.editor.as_mut().filter(|editor| !editor.tools.is_pressed()) {
        editor.work.poll(time.elapsed());
    }
}

fn switch(world: &mut World) {
    let is_open = *world.resource::<State<Screen>>() == Screen::Editor;
    let mut slot = world.resource_mut::<EditorSlot>();
    let wants_switch = std::mem::take(&mut slot.wants_switch);
    let leaving = slot.editor.as_mut().and_then(|editor| {
        let may_play = wants_switch && is_open && !editor.is_asking() && !editor.tools.is_pressed();
        editor.leaving.take().or(may_play.then_some(Leaving::Play))
    });
    match leaving {
        Some(Leaving::Play) => play(world),
        Some(Leaving::Open(source)) => open(world, &source),
        Some(Leaving::New(layout)) => {
            let work = OpenFile::of_layout(layout, world.get_resource::<Home>().cloned());
            install(world, work.map(Editor::new));
        }
        Some(Leaving::Quit) => {
            slot.is_quitting = true;
            slot.editor.iter_mut().for_each(|editor| editor.work.abandon());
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
    match (&mut world.resource_mut::<EditorSlot>().editor, played) {
        (Some(editor), Some(source))
            if *editor.work.source() != source && editor.work.is_unsaved() =>
        {
            editor.leave(Leaving::Open(source))
        }
        (Some(editor), played)
            if played.as_ref().is_none_or(|played| played == editor.work.source()) => {}
        (_, Some(source)) => return open(world, &source),
        (_, None) => {
            let text = replayed.as_ref().map_or("", Level::text);
            return install(world, OpenFile::of_replay(text, home).map(Editor::new));
        }
    }
    take_over(world);
}

/// Opens a level in place of the current one, whose unsaved work has been asked about. That stays
/// if the level cannot be opened.
fn open(world: &mut World, source: &LevelSource) {
    install(world, Editor::open(source, world.get_resource::<Home>().cloned()));
}

fn install(world: &mut World, opened: Result<Editor, LevelError>) {
    match opened {
        Ok(editor) => {
            let old = world.resource_mut::<EditorSlot>().editor.replace(editor);
            old.into_iter().for_each(|mut old| old.work.abandon());
            take_over(world);
        }
        Err(error) => {
            let words = format!("{} cannot be edited: {}", error.file(), error.problems()[0].cause);
            if let Some(editor) = &mut world.resource_mut::<EditorSlot>().editor {
                editor.work.note = Some(Note::Trouble(words.clone()));
            }
            world.resource_mut::<Notices>().add(&words);
        }
    }
}

fn take_over(world: &mut World) {
    world.resource_mut::<NextState<Screen>>().into_inner().set_if_neq(Screen::Editor);
    if let Some(current) = world.remove_resource::<CurrentLevel>() {
        world.resource_mut::<EditorSlot>().parked = Some(current);
    }
}

/// Plays the edited table. The game that was paused goes on if it is on this table, unless the debugger
/// has started modes.
fn play(world: &mut World) {
    let slot = world.resource_mut::<EditorSlot>().into_inner();
    let Some(editor) = &mut slot.editor else { return };
    editor.work.document.settle();
    let Ok(level) = Level::parse_in(editor.snapshot().text().as_bytes(), editor.work.folder())
    else {
        let words = "The table cannot be played until its errors are mended.";
        return editor.work.note = Some(Note::Trouble(words.into()));
    };
    slot.carried = editor.debugger.take().map(|debugger| debugger.started()).unwrap_or_default();
    let is_fresh = !slot.carried.is_empty();
    let (source, is_saved) = (editor.work.source().clone(), editor.work.matches_source());
    let was_other =
        slot.parked.as_ref().is_some_and(|parked| *parked.source() != source && !is_saved);
    // The file is watched only while it has what is being played.
    let watcher = is_saved.then(|| {
        let parked = slot
            .parked
            .take()
            .filter(|parked| *parked.source() == source && parked.error().is_none());
        parked.unwrap_or_else(|| CurrentLevel::new(source))
    });
    slot.parked.take_if(|_| was_other);

    let is_on = world.get_resource::<Game>().is_some_and(|game| game.phase != Phase::Over);
    if is_on && !was_other && !is_fresh && *world.resource::<State<Session>>() == Session::Play {
        session::swap(world, &level);
    } else {
        session::start(world, &level, Session::Play);
    }
    watcher.into_iter().for_each(|current| world.insert_resource(current));
    world.resource_mut::<NextState<Screen>>().set(Screen::Playfield);
}

/// Holds an exit back to ask about unsaved work. Ctrl+C cannot wait for an answer, and leaves a
/// draft.
fn guard_exit(world: &mut World) {
    let is_polite = world
        .resource::<Messages<AppExit>>()
        .iter_current_update_messages()
        .all(AppExit::is_success);
    let slot = world.resource_mut::<EditorSlot>().into_inner();
    let Some(editor) = &mut slot.editor else { return };
    editor.work.keep_draft();
    if is_polite && !slot.is_quitting && editor.work.is_unsaved() {
        editor.leave(Leaving::Quit);
        world.resource_mut::<Messages<AppExit>>().clear();
        take_over(world);
    }
}
