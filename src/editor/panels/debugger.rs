//! The Rules tab: a game in which a click stands for the ball.

use std::time::Duration;

use bevy_egui::egui::{Button, Label, RichText, ScrollArea, Sense, Ui};

use super::{form::gist, widgets::caption};
use crate::{
    editor::{
        debugging::Debugger,
        schema::Kind,
        shapes::add_with,
        state::{Editor, Tab},
        text::{Item, Snapshot},
        theme::{AMBER, BRIGHT, DIM, GREEN, RED, prose},
    },
    format::{literal::Literal, values::Named},
    game::{Journal, Tone},
    level::rules::{Press, TestStep},
};

/// The time between two updates of the timers that are shown.
const REFRESH: Duration = Duration::from_millis(100);
/// The most seconds that the game advances by in one frame.
const LONGEST_FRAME: f32 = 0.5;

pub(super) fn show(ui: &mut Ui, editor: &mut Editor) {
    let Some(level) = editor.analysis.valid_level().filter(|level| level.is_game()) else {
        return drop(ui.weak("Rules run only in a level that has a plunger."));
    };
    let debugger = editor.debugger.get_or_insert_with(|| Debugger::new(level));
    debugger.rig.swap_level(level);
    debugger.pass_time(ui.input(|input| input.unstable_dt).min(LONGEST_FRAME).into());
    ui.request_repaint_after(REFRESH);

    controls(ui, debugger);
    if let Some(steps) = recorder(ui, debugger) {
        return add_test(editor, steps);
    }
    let (Some(game), level) = (debugger.rig.game().cloned(), debugger.rig.level.clone()) else {
        return;
    };
    let area = ScrollArea::vertical().id_salt("state").max_height(ui.available_height() / 2.0);
    area.auto_shrink(false).min_scrolled_height(0.0).show(ui, |ui| {
        caption(ui, "Modes: click to start or stop");
        ui.horizontal_wrapped(|ui| {
            for mode in &level.rules().modes {
                let is_running = game.player().is_running(&mode.id.0);
                if ui.add(Button::new(game.mode_status(mode)).selected(is_running)).clicked() {
                    debugger.toggle_mode(&mode.id);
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
    caption(ui, "Log: click a rule to see it");
    let (snapshot, mut chosen) = (editor.work.document.snapshot().clone(), None);
    let area = ScrollArea::vertical().id_salt("log").stick_to_bottom(true);
    area.auto_shrink(false).min_scrolled_height(0.0).show(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        for line in debugger.rig.world.resource::<Journal>().log.iter().flatten() {
            let (indent, color) = match line.tone {
                Tone::Event => ("", BRIGHT),
                Tone::Fired => ("    ", GREEN),
                Tone::Stopped => ("    ", RED),
                Tone::Said => ("    ", AMBER),
            };
            let words =
                RichText::new(format!("{indent}{}", prose(&line.words))).small().color(color);
            let label = ui.add(Label::new(words).sense(Sense::click()));
            let rule = label.hovered().then(|| rule_of(&snapshot, &line.words)).flatten();
            if let Some(rule) = rule {
                let label = label
                    .on_hover_text(gist(&snapshot, rule).unwrap_or_else(|| snapshot.name(rule)));
                chosen = label.clicked().then_some(rule);
            }
        }
    });
    chosen.into_iter().for_each(|rule| editor.go_to(rule));
}

/// The rule that a line of the log is about, or the mode that this is in.
fn rule_of(snapshot: &Snapshot, line: &str) -> Option<Item> {
    let name = line.split([' ', ':']).next()?.split(".rule#").next()?;
    snapshot
        .items()
        .find(|&item| matches!(item.kind.name(), "rule" | "mode") && snapshot.name(item) == name)
}

fn controls(ui: &mut Ui, debugger: &mut Debugger) {
    ui.horizontal_wrapped(|ui| {
        let presses = Press::NAMES.iter().map(|&(name, press)| (name, TestStep::Press(press)));
        for (name, step) in
            presses.chain([("drain", TestStep::Drain), ("wait 5 s", TestStep::Wait(5.0))])
        {
            if ui.button(name).clicked() {
                debugger.take(&step);
            }
        }
        if ui.button("New game").clicked() {
            debugger.restart(false);
        }
    });
}

/// Shows the buttons that record a test. Returns its steps once it is kept.
fn recorder(ui: &mut Ui, debugger: &mut Debugger) -> Option<Vec<Literal>> {
    let row = ui.horizontal_wrapped(|ui| {
        let Some(steps) = debugger.steps() else {
            let help = "Start a new game, and keep your clicks as a test";
            if ui.button("Record a test").on_hover_text(help).clicked() {
                debugger.restart(true);
            }
            return None;
        };
        ui.colored_label(RED, format!("Steps recorded: {steps}"));
        if ui
            .button("Expect this")
            .on_hover_text("The score, the counters and the modes, as they are now")
            .clicked()
        {
            debugger.expect();
        }
        ui.button("Keep the test").clicked().then(|| debugger.finish())
    });
    row.inner
}

fn add_test(editor: &mut Editor, steps: Vec<Literal>) {
    let Some(kind) = Kind::named("test") else { return };
    let added = add_with(
        editor.snapshot(),
        kind,
        Default::default(),
        vec![("name".into(), "A recorded test".into()), ("steps".into(), Literal::List(steps))],
    );
    let outcome = added
        .map(|(snapshot, item)| editor.tools.adopt(&mut editor.work.document, snapshot, [item]));
    editor.report(outcome);
    (editor.tab, editor.debugger) = (Tab::Selection, None);
}
