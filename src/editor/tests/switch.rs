//! Between editing and playing.

use std::{fs, time::Duration};

use bevy::{
    input::{
        ButtonState,
        keyboard::{Key, KeyboardInput},
    },
    math::DVec2,
    prelude::*,
    window::WindowEvent,
};
use tempfile::TempDir;

use super::{STARTER, level, named};
use crate::{
    editor::{
        shapes,
        state::{Dialog, Editor, Leaving},
        switch::{self, EditorSlot},
    },
    game::Game,
    level::{Level, LevelSource, LevelSourcePlugin},
    player::{Home, Opening, Pace, PlayerPlugin, Screen},
    table::Table,
};

struct Program {
    app: App,
    file: std::path::PathBuf,
    _folder: TempDir,
}

impl Program {
    fn playing() -> Self {
        let folder = TempDir::new().unwrap();
        let (file, mut app) = (folder.path().join("table.toml"), App::new());
        fs::write(&file, STARTER).unwrap();
        app.add_plugins((
            MinimalPlugins,
            LevelSourcePlugin,
            AssetPlugin::default(),
            WindowPlugin::default(),
        ))
        .add_plugins(PlayerPlugin(Opening::Level(LevelSource::File(file.clone()))));
        switch::plugin(&mut app, None);
        let mut program = Self { app, file, _folder: folder };
        program.until(|world| world.contains_resource::<Table>());
        program
    }

    #[track_caller]
    fn until(&mut self, done: impl Fn(&World) -> bool) {
        let is_done = (0..6000).any(|_| {
            self.app.update();
            std::thread::sleep(Duration::from_millis(5));
            done(self.app.world())
        });
        assert!(is_done);
    }

    fn tap(&mut self, key_code: KeyCode) {
        for state in [ButtonState::Pressed, ButtonState::Released] {
            let (logical_key, window) = (Key::F4, Entity::PLACEHOLDER);
            let input =
                KeyboardInput { key_code, logical_key, state, text: None, repeat: false, window };
            self.app.world_mut().write_message(WindowEvent::from(input));
            self.app.update();
        }
    }

    fn editor(&mut self) -> &mut Editor {
        self.app.world_mut().resource_mut::<EditorSlot>().into_inner().editor.as_mut().unwrap()
    }

    fn move_bumper(&mut self) -> Level {
        let snapshot = self.editor().snapshot().clone();
        let moved =
            shapes::shift(&snapshot, &[named(&snapshot, "low-bumper").into()], DVec2::Y).unwrap();
        self.editor().work.document.step(moved.clone());
        level(&moved)
    }

    fn is_editing(&self) -> bool {
        *self.app.world().resource::<State<Screen>>() == Screen::Editor
    }

    fn played(&self) -> &Level {
        self.app.world().resource::<Table>().level()
    }
}

#[test]
fn one_key_switches_between_editing_and_playing_with_nothing_saved() {
    let mut program = Program::playing();
    program.tap(KeyCode::F4);
    program.tap(KeyCode::KeyZ);
    assert!(program.is_editing() && !program.app.world().contains_resource::<State<Pace>>());
    let edited = program.move_bumper();
    program.tap(KeyCode::F4);
    assert!(
        !program.is_editing() && *program.app.world().resource::<State<Pace>>() == Pace::Running
    );
    assert_eq!(*program.played(), edited);
    assert!(!program.app.world().resource::<Game>().ranks);
    assert_eq!(fs::read_to_string(&program.file).unwrap(), STARTER);

    program.tap(KeyCode::F4);
    program.editor().work.document.undo();
    assert_eq!(program.editor().snapshot().text(), STARTER);
}

#[test]
fn a_look_at_the_editor_starts_no_new_game() {
    let mut program = Program::playing();
    program.app.world_mut().resource_mut::<Game>().ranks = false;
    (0..2).for_each(|_| program.tap(KeyCode::F4));
    fs::write(&program.file, STARTER.replace("\"Starter\"", "\"Saved\"")).unwrap();
    assert!(!program.app.world().resource::<Game>().ranks);
}

#[test]
fn after_a_look_at_the_editor_the_file_is_still_watched() {
    let mut program = Program::playing();
    (0..2).for_each(|_| program.tap(KeyCode::F4));
    fs::write(&program.file, STARTER.replace("\"Starter\"", "\"Saved\"")).unwrap();
    program.until(|world| world.resource::<Table>().level().name() == "Saved");
    program.tap(KeyCode::F4);
    program.until(|world| {
        world.resource::<EditorSlot>().editor.as_ref().unwrap().snapshot().text().contains("Saved")
    });
}

#[test]
fn a_table_with_errors_is_not_played() {
    let mut program = Program::playing();
    program.tap(KeyCode::F4);
    program.editor().work.document.step(super::snapshot("format = 1"));
    program.tap(KeyCode::F4);
    assert!(program.is_editing() && program.editor().work.note.is_some());
}

#[test]
fn quitting_a_game_or_editing_another_table_asks_about_unsaved_work() {
    let mut program = Program::playing();
    program.tap(KeyCode::F4);
    program.move_bumper();
    program.tap(KeyCode::F4);
    program.app.world_mut().write_message(AppExit::Success);
    program.app.update();
    assert!(program.app.should_exit().is_none());
    program.app.update();
    assert!(program.is_editing());
    assert_eq!(program.editor().dialog.take(), Some(Dialog::Unsaved(Leaving::Quit)));

    [KeyCode::F4, KeyCode::KeyL, KeyCode::KeyL, KeyCode::KeyL, KeyCode::F4]
        .into_iter()
        .for_each(|key| program.tap(key));
    assert!(matches!(
        program.editor().dialog,
        Some(Dialog::Unsaved(Leaving::Open(LevelSource::BuiltIn(_))))
    ));
    program.editor().save(Some(Leaving::Quit));
    program.app.update();
    assert!(program.app.should_exit().is_some());
}

#[test]
fn work_that_was_let_go_for_an_open_that_fails_can_still_be_saved() {
    let mut program = Program::playing();
    program.tap(KeyCode::F4);
    program.move_bumper();
    let nowhere = LevelSource::File(program.file.join("no folder/a.toml"));
    program.editor().leaving = Some(Leaving::Open(nowhere));
    (0..2).for_each(|_| program.app.update());
    assert!(program.editor().work.is_unsaved());
    program.editor().work.save().unwrap();
    assert_ne!(fs::read_to_string(&program.file).unwrap(), STARTER);
}

#[test]
fn unsaved_work_is_left_as_a_draft_when_the_world_is_cleared() {
    let folder = TempDir::new().unwrap();
    let (source, home) =
        (LevelSource::File(folder.path().join("new.toml")), Home::at(folder.path()));
    let mut editor = Editor::open(&source, Some(home.clone())).unwrap();
    editor.work.document.step(editor.snapshot().retyped("# unsaved words"));
    let mut app = App::new();
    switch::plugin(&mut app, Some(editor));
    app.world_mut().clear_all();
    let drafts =
        fs::read_dir(home.drafts()).unwrap().map(|entry| fs::read_to_string(entry.unwrap().path()));
    assert!(drafts.flatten().any(|draft| draft.contains("# unsaved words")));
}

#[test]
fn a_mode_that_the_debugger_starts_carries_on_into_play() {
    let mut program = Program::playing();
    program.tap(KeyCode::F4);
    let editor = program.editor();
    editor
        .work
        .document
        .step(editor.snapshot().retyped(&format!("{STARTER}\n[[mode]]\nid = 'storm'\n")));
    let mut debugger = crate::editor::debugging::Debugger::new(&level(editor.snapshot()));
    debugger.toggle_mode(&crate::format::ids::ModeId("storm".into()));
    editor.debugger = Some(debugger);
    program.tap(KeyCode::F4);
    program.until(|world| world.resource::<Game>().player().is_running("storm"));
    assert!(!program.app.world().resource::<Game>().ranks);
}
