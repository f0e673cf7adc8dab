//! The frames of a show that is being previewed, as the display's dots.

use bevy_egui::egui::{Sense, Ui, vec2};

use crate::{
    editor::{
        state::{Editor, Preview},
        theme::{AMBER, ROOM},
    },
    format::limits::DOTS,
};

pub(super) fn show(ui: &mut Ui, editor: &Editor, Preview { item, since }: Preview) {
    let Some(shows) = editor.analysis.valid_level().map(|level| level.shows()) else { return };
    let Some(show) = shows.named(&editor.snapshot().name(item)).map(|index| &shows.0[index]) else {
        return;
    };
    let frame = (ui.input(|input| input.time) - since) % show.seconds / show.frame_time;
    let Some(frame) = (frame as usize).checked_rem(show.frames.len()) else { return };
    let [columns, rows] = DOTS.map(|dots| dots as f32);
    let pitch = ui.available_width() / columns;
    let (area, _) = ui.allocate_exact_size(vec2(columns, rows) * pitch, Sense::hover());
    ui.painter().rect_filled(area, 2.0, ROOM);
    for (row, line) in show.frames[frame].lines().enumerate() {
        for (column, dot) in line.chars().enumerate().filter(|(_, dot)| "#+".contains(*dot)) {
            let at = area.min + vec2(column as f32 + 0.5, row as f32 + 0.5) * pitch;
            ui.painter().circle_filled(
                at,
                0.45 * pitch,
                AMBER.gamma_multiply(if dot == '#' { 1.0 } else { 0.4 }),
            );
        }
    }
}
