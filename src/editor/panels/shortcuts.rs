//! The editor's keys.

use bevy::math::DVec2;
use bevy_egui::egui::{Event, Key, Modifiers, Ui};

use crate::editor::{
    schema::Kind,
    shapes::copied,
    state::Editor,
    tools::{Command, Tool},
};

const NONE: Modifiers = Modifiers::NONE;
const SHIFT: Modifiers = Modifiers::SHIFT;
const CTRL: Modifiers = Modifiers::COMMAND;

/// The shortcuts that also work while typing. Those with Shift come first, since the others match
/// with it too.
const ALWAYS: [(Modifiers, Key, Command); 3] = [
    (CTRL.plus(SHIFT), Key::Z, Command::Redo),
    (CTRL, Key::Y, Command::Redo),
    (CTRL, Key::Z, Command::Undo),
];

const ON_THE_TABLE: [(Modifiers, Key, Command); 12] = [
    (SHIFT, Key::R, Command::turn(-15.0)),
    (NONE, Key::R, Command::turn(15.0)),
    (SHIFT, Key::G, Command::scale(1.0 / 1.1)),
    (NONE, Key::G, Command::scale(1.1)),
    (CTRL, Key::A, Command::SelectAll),
    (CTRL, Key::D, Command::Duplicate),
    (SHIFT, Key::M, Command::MirroredCopy),
    (NONE, Key::M, Command::Mirror),
    (NONE, Key::Delete, Command::Delete),
    (NONE, Key::Backspace, Command::Delete),
    (NONE, Key::Enter, Command::Finish),
    (NONE, Key::Escape, Command::Cancel),
];

const ARROWS: [(Key, DVec2); 4] = [
    (Key::ArrowLeft, DVec2::NEG_X),
    (Key::ArrowRight, DVec2::X),
    (Key::ArrowUp, DVec2::NEG_Y),
    (Key::ArrowDown, DVec2::Y),
];

/// The tools that have a button and a key: each with its name and what it is for.
pub(super) fn tools() -> impl Iterator<Item = (Tool, Key, &'static str, &'static str)> {
    let wall = Kind::named("wall")
        .map(|kind| (Tool::Pen(kind), Key::W, "Wall", "Draw a wall, point by point"));
    [(Tool::Select, Key::V, "Select", "Select, move and reshape")].into_iter().chain(wall).chain([
        (Tool::Arc, Key::A, "Arc", "Draw a wall that is one arc"),
        (Tool::Throw, Key::T, "Throw", "Throw a test ball"),
    ])
}

/// A hint, with the name that this platform has for Ctrl.
pub(super) fn on_this_keyboard(hint: &str) -> String {
    #[cfg(target_family = "wasm")]
    let is_mac = crate::platform::page::is_mac();
    #[cfg(not(target_family = "wasm"))]
    let is_mac = cfg!(target_os = "macos");
    hint.replace("Ctrl", if is_mac { "Cmd" } else { "Ctrl" })
}

pub(super) fn read(ui: &Ui, editor: &mut Editor) {
    let presses = |held, key| 0..ui.input_mut(|input| input.count_and_consume_key(held, key));
    presses(CTRL.plus(SHIFT), Key::S).for_each(|_| editor.ask_for_name());
    presses(CTRL, Key::S).for_each(|_| editor.save(None));
    for (held, key, command) in ALWAYS {
        for _ in presses(held, key) {
            // A box that is being typed in would keep showing what was typed.
            ui.memory_mut(|memory| memory.stop_text_input());
            editor.execute(command);
        }
    }
    if ui.egui_wants_keyboard_input() {
        return;
    }
    for event in ui.input(|input| input.events.clone()) {
        use_clipboard(ui, editor, event);
    }
    for (held, key, command) in ON_THE_TABLE {
        presses(held, key).for_each(|_| editor.execute(command));
    }
    for (key, way) in ARROWS {
        for (held, mm) in [(SHIFT, 10.0), (CTRL, 0.1), (NONE, 1.0)] {
            presses(held, key).for_each(|_| editor.execute(Command::Nudge(way * mm)));
        }
    }
    for (tool, key, ..) in tools() {
        presses(NONE, key).for_each(|_| editor.tools.take_up(tool));
    }
    presses(NONE, Key::F).for_each(|_| editor.viewport.is_fitted = true);
}

fn use_clipboard(ui: &Ui, editor: &mut Editor, event: Event) {
    let items = editor.tools.items();
    match event {
        Event::Copy | Event::Cut if !items.is_empty() => {
            ui.copy_text(copied(editor.snapshot(), &items));
            if event == Event::Cut {
                editor.delete(false);
            }
        }
        Event::Paste(text) => {
            let outcome = editor.tools.paste(&mut editor.work.document, &text);
            editor.report(outcome);
        }
        _ => {}
    }
}
