//! The Rules tab: a game in which a click stands for the ball.

use std::time::Duration;

use bevy_egui::egui::{Button, RichText, ScrollArea, Ui};

use super::widgets::caption;
use crate::{
    editor::{
        state::Editor,
        theme::{AMBER, BRIGHT, DIM, GREEN, RED, prose},
    },
    format::values::Named,
    game::{Journal, Tone, practice},
    lab::RulesRig,
    level::rules::{Press, TestStep},
};

/// The time between two updates of the timers that are shown.
const REFRESH: Duration = Duration::from_millis(100);
/// The most seconds that the game advances by in one frame.
const LONGEST_FRAME: f32 = 0.5;

pub(super) fn show(ui: &mut Ui, editor: &mut Editor) {
    let Some(level) = editor.analysis.valid_level().filter(|level| level.is_game()) else {
        return drop(ui.weak("Rules run only in a level that has a plunger, and no errors."));
    };
    let rig = editor.rig.get_or_insert_with(|| RulesRig::new(level));
    rig.swap_level(level);
    rig.run(ui.input(|input| input.unstable_dt).min(LONGEST_FRAME).into());
    ui.request_repaint_after(REFRESH);

    controls(ui, rig);
    let (Some(game), level) = (rig.game().cloned(), rig.level.clone()) else { return };
    let area = ScrollArea::vertical().id_salt("state").max_height(ui.available_height() / 2.0);
    area.auto_shrink(false).min_scrolled_height(0.0).show(ui, |ui| {
        caption(ui, "Modes: click to start or stop");
        ui.horizontal_wrapped(|ui| {
            for mode in &level.rules().modes {
                let is_running = game.player().is_running(&mode.id.0);
                if ui.add(Button::new(game.mode_status(&mode.id)).selected(is_running)).clicked() {
                    practice::toggle_mode(&mut rig.world, &mode.id);
                }
            }
        });
        caption(ui, "Counters and timers");
        for row in game.status(&level).chunks(2) {
            ui.columns(2, |columns| {
                for (ui, (name, value)) in columns.iter_mut().zip(row) {
                    ui.horizontal(|ui| (ui.colored_label(DIM, name), ui.label(value)));
                }
            });
        }
    });
    caption(ui, "Log");
    let area = ScrollArea::vertical().id_salt("log").stick_to_bottom(true);
    area.auto_shrink(false).min_scrolled_height(0.0).show(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        for line in rig.world.resource::<Journal>().log.iter().flatten() {
            let (indent, color) = match line.tone {
                Tone::Event => ("", BRIGHT),
                Tone::Fired => ("    ", GREEN),
                Tone::Stopped => ("    ", RED),
                Tone::Said => ("    ", AMBER),
            };
            ui.label(RichText::new(format!("{indent}{}", prose(&line.words))).small().color(color));
        }
    });
}

fn controls(ui: &mut Ui, rig: &mut RulesRig) {
    ui.horizontal_wrapped(|ui| {
        let presses = Press::NAMES.iter().map(|&(name, press)| (name, TestStep::Press(press)));
        for (name, step) in presses.chain([("drain", TestStep::Drain)]) {
            if ui.button(name).clicked() {
                // Once the game is over there is no ball to drain.
                let _ = rig.take(&step);
            }
        }
        if ui.button("New game").clicked() {
            rig.restart();
        }
    });
}
