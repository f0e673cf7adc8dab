//! What can be added.

use bevy_egui::egui::{Button, Ui};

use super::widgets::caption;
use crate::editor::{
    schema::SCHEMA,
    shapes::Assembly,
    state::Editor,
    theme::prose,
    tools::{Command, Tool},
};

pub(super) fn show(ui: &mut Ui, editor: &mut Editor) {
    ui.spacing_mut().item_spacing = (3.0, 3.0).into();
    ui.spacing_mut().button_padding.x = 2.0;
    for (title, is_placed) in [("Add a part", true), ("Add to the rules", false)] {
        caption(ui, title);
        let kinds: Vec<_> = SCHEMA.kinds().filter(|kind| kind.is_placed() == is_placed).collect();
        let across = ((ui.available_width() / 63.0) as usize).max(1);
        let width = (ui.available_width() + ui.spacing().item_spacing.x) / across as f32
            - ui.spacing().item_spacing.x;
        for row in kinds.chunks(across) {
            ui.horizontal(|ui| {
                for &kind in row {
                    let is_held =
                        [Tool::Place(kind), Tool::Pen(kind)].contains(&editor.tools.tool());
                    let button = Button::new(kind.name()).selected(is_held).truncate();
                    if ui
                        .add_sized([width.floor(), 20.0], button)
                        .on_hover_text(prose(kind.help()))
                        .clicked()
                    {
                        editor.execute(Command::Add(kind));
                    }
                }
            });
        }
    }
    ui.menu_button("Add an assembly…", |ui| {
        for assembly in Assembly::ALL {
            if ui.button(assembly.name).on_hover_text(assembly.help()).clicked() {
                editor.execute(Command::Assemble(assembly));
            }
        }
    });
}
