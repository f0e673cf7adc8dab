//! The lamps and the doors of the debugger's game, and the lights of a show that is being previewed.

use bevy::color::{ColorToPacked, Srgba};
use bevy_egui::egui::{Align2, Color32, Shape, Stroke};

use super::TablePainter;
use crate::{
    editor::{
        debugging::Debugger,
        state::{Editor, Tab},
        theme::{CYAN, ROOM},
    },
    level::{Level, Light},
    parts::kind::{Part, Switching},
    view::sprites::patterns,
};

/// Blinks a second.
const BLINKS: f64 = 1.5;

pub(super) fn draw(pencil: &TablePainter, editor: &Editor) {
    let now = pencil.painter.ctx().input(|input| input.time);
    if let Some(debugger) = editor.debugger.as_ref().filter(|_| editor.tab == Tab::Rules) {
        game(pencil, debugger, now);
    } else if let Some((preview, level)) = editor.preview.zip(editor.analysis.valid_level()) {
        show(pencil, level, &editor.snapshot().name(preview.item), now - preview.since);
    }
}

fn game(pencil: &TablePainter, debugger: &Debugger, now: f64) {
    let (Some(game), level) = (debugger.rig.game(), &debugger.rig.level) else { return };
    for part in level.parts() {
        let sinks = matches!(part.kind.switching(), Switching::Sinks | Switching::DownWhenHit);
        if sinks && !game.is_powered(part) {
            gone(pencil, part);
            continue;
        }
        let brightness = match game.light(level, &part.id) {
            Light::Off => continue,
            Light::Blinking if (BLINKS * now).fract() > 0.5 => 0.35,
            Light::On | Light::Blinking => 1.0,
        };
        let colors = game.colors(level, &part.id);
        let color = ((BLINKS * now) as usize).checked_rem(colors.len()).map(|turn| colors[turn]);
        shine(pencil, part, brightness, color);
    }
}

/// Marks the place of a part that is down.
fn gone(pencil: &TablePainter, part: &Part) {
    if let Some(wall) = part.wall() {
        let points = Vec::from_iter(wall.points().iter().map(|&at| pencil.viewport.to_screen(at)));
        pencil.painter.extend(Shape::dashed_line(&points, Stroke::new(1.5, CYAN), 4.0, 3.0));
    }
    let word = if part.score.is_some() { "down" } else { "open" };
    pencil.label(pencil.viewport.to_screen(part.middle()), Align2::CENTER_TOP, word.into(), CYAN);
}

/// Draws the show of this `id`, which repeats, so many seconds after it first started.
fn show(pencil: &TablePainter, level: &Level, id: &str, seconds: f64) {
    let Some(show) = level.shows().named(id).map(|index| &level.shows().0[index]) else { return };
    let table = pencil.viewport.rect([Default::default(), level.size()]);
    pencil.painter.rect_filled(table, 0.0, ROOM.gamma_multiply(show.dim as f32));
    let lights = patterns(level, [(show, seconds % show.seconds)].into_iter(), false);
    for (part, (brightness, color)) in
        level.parts().iter().zip(lights).filter_map(|(part, lit)| Some((part, lit?)))
    {
        shine(pencil, part, brightness as f32, color);
    }
    pencil.painter.ctx().request_repaint();
}

fn shine(pencil: &TablePainter, part: &Part, brightness: f32, color: Option<Srgba>) {
    let Some(glow) = part.light() else { return };
    let [red, green, blue] = color.unwrap_or(glow.color).to_u8_array_no_alpha();
    let (at, color) =
        (pencil.viewport.to_screen(glow.at.truncate()), Color32::from_rgb(red, green, blue));
    let radius = ((glow.radius * pencil.viewport.scale()) as f32).max(3.0);
    for (size, opacity) in [(2.0, 0.15), (1.4, 0.3), (0.9, 0.9)] {
        pencil.painter.circle_filled(at, size * radius, color.gamma_multiply(opacity * brightness));
    }
    pencil.painter.circle_filled(at, 0.4 * radius, Color32::WHITE.gamma_multiply(0.7 * brightness));
}
