//! The editor's screen.

mod arranging;
mod debugger;
mod dialogs;
mod display;
mod form;
mod inspector;
mod outline;
mod palette;
mod problems;
mod shortcuts;
mod source;
mod status;
mod switches;
mod toolbar;
mod widgets;

use bevy_egui::egui::{CentralPanel, Frame, Id, Panel, ScrollArea, Ui};

use super::{canvas, state::Editor};

/// The height that the palette leaves for the list of parts.
const LIST: f32 = 250.0;

/// Shows the whole editor. `switch_key` is the cap of the key that goes back to playing.
pub(super) fn show(ui: &mut Ui, editor: &mut Editor, switch_key: &str) {
    let (typed_in, pointer) = (ui.memory(|memory| memory.focused()), Id::new("pointer"));
    // A key that shuts a menu does nothing else.
    let had_menu = ui.data(|data| data.get_temp(Id::new("menu"))).unwrap_or(false);
    if !editor.is_asking() && !had_menu {
        shortcuts::read(ui, editor);
    }
    editor.follow();
    let revision = editor.work.document.revision();

    Panel::top("toolbar").show(ui, |ui| toolbar::show(ui, editor, switch_key));
    let hover = ui.data(|data| data.get_temp(pointer)).flatten();
    Panel::bottom("status").show(ui, |ui| status::show(ui, editor, hover));
    let side = ui.available_width() / 3.0;
    Panel::left("palette").default_size(284.0).size_range(120.0..=side.max(120.0)).show(ui, |ui| {
        let height = (ui.available_height() - LIST).max(ui.available_height() / 3.0);
        ScrollArea::vertical()
            .id_salt("palette")
            .max_height(height)
            .show(ui, |ui| palette::show(ui, editor));
        outline::show(ui, editor);
    });
    Panel::right("inspector").default_size(372.0).size_range(200.0..=(2.0 * side).max(200.0)).show(
        ui,
        |ui| {
            Panel::bottom("problems")
                .frame(Frame::NONE)
                .exact_size((ui.available_height() / 5.0).round())
                .show(ui, |ui| problems::show(ui, editor));
            inspector::show(ui, editor);
        },
    );
    let hover = CentralPanel::no_frame().show(ui, |ui| canvas::show(ui, editor));
    ui.data_mut(|data| data.insert_temp(pointer, hover.inner));
    dialogs::show(ui, editor);
    let has_menu = ui.any_popup_open();
    ui.data_mut(|data| data.insert_temp(Id::new("menu"), has_menu));

    // One drag of a number, or one spell of typing in a box, is one step to undo.
    let is_typing = typed_in.is_some() && typed_in == ui.memory(|memory| memory.focused());
    if !is_typing && !ui.input(|input| input.pointer.any_down()) && !editor.tools.is_pressed() {
        editor.work.document.settle();
    }
    if revision != editor.work.document.revision() || editor.leaving.is_some() {
        ui.request_repaint();
    }
}
