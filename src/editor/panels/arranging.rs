//! The controls that turn, scale, mirror, align and space the selection.

use bevy_egui::egui::{Button, DragValue, Id, Ui};

use crate::editor::{
    shapes::{Axis, Similarity, transform},
    state::Editor,
    theme::DIM,
    tools::Command,
};

/// Each command of the menu, with the fewest items that it has a use for.
const COMMANDS: [(&str, &str, usize, Command); 14] = [
    ("Mirror", "M", 1, Command::Mirror),
    ("Mirror a copy", "Shift+M", 1, Command::MirroredCopy),
    ("Turn 15° clockwise", "R", 1, Command::turn(15.0)),
    ("Turn 15° back", "Shift+R", 1, Command::turn(-15.0)),
    ("Enlarge", "G", 1, Command::scale(1.1)),
    ("Shrink", "Shift+G", 1, Command::scale(1.0 / 1.1)),
    ("Align left edges", "", 2, Command::Align(Axis::Across, 0.0)),
    ("Align in a column", "", 2, Command::Align(Axis::Across, 0.5)),
    ("Align right edges", "", 2, Command::Align(Axis::Across, 1.0)),
    ("Align top edges", "", 2, Command::Align(Axis::Down, 0.0)),
    ("Align in a row", "", 2, Command::Align(Axis::Down, 0.5)),
    ("Align bottom edges", "", 2, Command::Align(Axis::Down, 1.0)),
    ("Space evenly across", "", 3, Command::Distribute(Axis::Across)),
    ("Space evenly down", "", 3, Command::Distribute(Axis::Down)),
];

pub(super) fn menu(ui: &mut Ui, editor: &mut Editor) {
    for (name, key, fewest, command) in COMMANDS {
        let button = Button::new(name).shortcut_text(key);
        if ui.add_enabled(editor.tools.selection.len() >= fewest, button).clicked() {
            editor.execute(command);
        }
    }
}

/// Shows two numbers that turn and scale the selection as they are dragged or typed. Each starts again
/// from nothing once it is let go.
pub(super) fn strip(ui: &mut Ui, editor: &mut Editor) {
    let id = Id::new("similarity");
    let [mut degrees, mut percent] = ui.data(|data| data.get_temp(id)).unwrap_or([0.0, 100.0]);
    let row = ui.horizontal(|ui| {
        ui.colored_label(DIM, "Turn by");
        let turn = ui.add(
            DragValue::new(&mut degrees)
                .range(-360.0..=360.0)
                .speed(0.5)
                .suffix("°")
                .max_decimals(1),
        );
        ui.colored_label(DIM, "Scale to");
        turn | ui.add(
            DragValue::new(&mut percent)
                .range(10.0..=1000.0)
                .speed(0.5)
                .suffix("%")
                .max_decimals(1),
        )
    });
    let is_held = row.inner.dragged()
        || ui.memory(|memory| memory.focused()).is_some() && !row.inner.lost_focus();
    if row.inner.changed() && is_held {
        let (document, by) =
            (&mut editor.work.document, Similarity { degrees, scale: percent / 100.0 });
        let outcome = transform(document.settled(), &editor.tools.selection, by)
            .map(|new| document.change(new));
        editor.report(outcome);
    }
    let is_under_way =
        is_held && editor.work.document.settled() != editor.snapshot() || row.inner.dragged();
    ui.data_mut(|data| {
        data.insert_temp(id, if is_under_way { [degrees, percent] } else { [0.0, 100.0] })
    });
}
