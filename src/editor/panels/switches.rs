//! The menu of what is shown, and of what points snap to.

use bevy_egui::egui::Ui;

use super::widgets::caption;
use crate::editor::{analysis::GAMES, layers::Layer, state::Editor};

pub(super) fn show(ui: &mut Ui, Editor { tools, analysis, shows_grid, .. }: &mut Editor) {
    ui.menu_button("View…", |ui| {
        caption(ui, "Show");
        for layer in Layer::ALL {
            let mut is_shown = !tools.hidden.has(layer);
            ui.checkbox(&mut is_shown, format!("{layer:?}"));
            tools.hidden.set(layer, !is_shown);
        }
        ui.checkbox(shows_grid, "Grid");
        let mut shows_shots = !analysis.hides_shots;
        ui.checkbox(&mut shows_shots, "Shots")
            .on_hover_text("The shots of the flipper or the part that was last selected");
        analysis.hides_shots = !shows_shots;
        let help = format!("Where the ball spends its time in {GAMES} games by the autoplayer");
        ui.checkbox(&mut analysis.shows_heat, "Heat map").on_hover_text(help);
        caption(ui, "Snap to");
        ui.checkbox(&mut tools.snaps.grid, "Grid lines");
        ui.checkbox(&mut tools.snaps.points, "Points");
        ui.checkbox(&mut tools.snaps.centre, "Centre line");
    });
}
