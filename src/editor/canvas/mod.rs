//! The table in the middle of the editor, and the pointer on it.

mod backdrop;
mod lights;
mod marks;
mod pencil;
mod shots;

use std::time::Duration;

use bevy_egui::egui::{
    ColorImage, CursorIcon, Event, Key, Modifiers, PointerButton, Pos2, Response, Sense,
    TextureOptions, Ui,
};

use self::pencil::TablePainter;
use super::{
    analysis::Painting,
    debugging::Debugger,
    shapes::table_size,
    state::{Editor, Tab},
    tools::{Command, Pointer, Tool},
};
use crate::{
    game::practice, level::rules::TestStep, media::drawing::Pixels, platform::background::Effort,
};

/// The wheel doubles the zoom in this many points of scrolling.
const WHEEL: f64 = 160.0;

/// The panels' edges can be dragged from this far inside the canvas.
const EDGE: f32 = 5.0;

/// Shows the canvas. Returns where the pointer is, if it is over it.
pub(super) fn show(ui: &mut Ui, editor: &mut Editor) -> Option<Pointer> {
    let (response, painter) = ui.allocate_painter(ui.available_size(), Sense::click_and_drag());
    let size = table_size(editor.snapshot());
    editor.viewport.canvas = response.rect;
    if editor.viewport.is_fitted {
        editor.viewport.fit(size);
    }
    if !editor.is_asking() && !editor.shows_players_view {
        steer(ui, &response, editor);
        use_tool(ui, &response, editor);
    }
    editor.tools.follow(editor.work.document.snapshot());

    let (density, longest) =
        (ui.pixels_per_point().into(), ui.input(|input| input.max_texture_side));
    let frame = match editor.shows_players_view {
        true => editor.viewport.players_frame(density, longest),
        false => editor.viewport.frame(size, density, longest),
    };
    let debugger = editor.debugger.as_ref().filter(|_| editor.tab == Tab::Rules);
    editor.analysis.switches = debugger.map(Debugger::switches).unwrap_or_default();
    let effort =
        if ui.input(|input| input.pointer.any_down()) { Effort::Easy } else { Effort::Full };
    editor.analysis.follow(&editor.work, &editor.tools, frame, effort);
    if let Some(Painting { frame, pixels: Pixels { size, rgba } }) = editor.analysis.take_painting()
    {
        let image = ColorImage::from_rgba_unmultiplied([size.x as usize, size.y as usize], &rgba);
        editor.painting = Some((frame, ui.load_texture("table", image, TextureOptions::LINEAR)));
    }
    if editor.analysis.is_busy() {
        ui.request_repaint();
    }

    if editor.shows_players_view {
        backdrop::players_view(&painter, editor);
        return None;
    }
    let point = ui.input(|input| input.pointer.latest_pos());
    let point = point.filter(|_| response.hovered() || editor.tools.is_pressed());
    let hover = point.map(|point| pointer(ui, editor, point, ui.input(|input| input.modifiers)));
    let pencil = TablePainter { painter: &painter, viewport: editor.viewport };
    backdrop::draw(&pencil, editor);
    lights::draw(&pencil, editor);
    // Shots would hide the lights, and have no bearing on a rule.
    let is_on_rules =
        editor.tab == Tab::Rules || editor.tools.items().iter().any(|item| !item.kind.is_placed());
    let shows_shots = !is_on_rules && editor.picking.is_none() && !editor.tools.is_drawing();
    if shows_shots {
        shots::draw(&pencil, &editor.analysis);
        shots::list(ui, response.rect, &mut editor.analysis);
    }
    marks::draw(&pencil, editor, hover);
    if hover.is_some() && (editor.tools.tool() != Tool::Select || editor.picking.is_some()) {
        ui.set_cursor_icon(CursorIcon::Crosshair);
    }
    hover
}

fn pointer(ui: &Ui, editor: &Editor, point: Pos2, held: Modifiers) -> Pointer {
    Pointer {
        at: editor.viewport.to_table(point),
        pixel: 1.0 / editor.viewport.scale(),
        shift: held.shift,
        is_free: held.command,
        time: Duration::try_from_secs_f64(ui.input(|input| input.time)).unwrap_or_default(),
    }
}

/// Pans and zooms.
fn steer(ui: &Ui, response: &Response, editor: &mut Editor) {
    let by_hand =
        response.dragged_by(PointerButton::Primary) && is_panning(ui) && !editor.tools.is_pressed();
    if by_hand
        || response.dragged_by(PointerButton::Middle)
        || response.dragged_by(PointerButton::Secondary)
    {
        editor.viewport.pan(response.drag_delta());
    }
    if let Some(point) = response.hover_pos() {
        let (scrolled, pinched) =
            ui.input(|input| (input.smooth_scroll_delta.y, input.zoom_delta()));
        editor.viewport.zoom(libm::exp2(f64::from(scrolled) / WHEEL) * f64::from(pinched), point);
    }
    if response.secondary_clicked() {
        editor.execute(Command::Finish);
    }
}

fn is_panning(ui: &Ui) -> bool {
    ui.input(|input| input.key_down(Key::Space))
}

/// Applies the current tool. It reads each pointer event, so that a slow frame loses no click.
fn use_tool(ui: &Ui, response: &Response, editor: &mut Editor) {
    let is_ours = |point: Pos2| {
        response.rect.shrink(EDGE).contains(point)
            && ui.layer_id_at(point).is_none_or(|layer| layer == ui.layer_id())
            && !ui.any_popup_open()
    };
    let (events, held, latest) =
        ui.input(|input| (input.events.clone(), input.modifiers, input.pointer.latest_pos()));
    // The release may have come while a question was being asked.
    let was_let_go =
        !ui.input(|input| input.pointer.primary_down() || input.pointer.primary_released());
    if was_let_go && editor.tools.is_pressed() {
        editor.execute(Command::Cancel);
    }
    let has_moved = events.iter().any(|event| matches!(event, Event::PointerMoved(_)));
    let mut outcome = Ok(());
    for event in events {
        if let Event::PointerButton { pos, button: PointerButton::Primary, pressed, modifiers } =
            event
        {
            let pointer = pointer(ui, editor, pos, modifiers);
            let (tools, document) = (&mut editor.tools, &mut editor.work.document);
            if !pressed {
                outcome = outcome.and(tools.release(document, pointer));
            } else if let Some(debugger) =
                editor.debugger.as_mut().filter(|_| editor.tab == Tab::Rules)
            {
                let part =
                    practice::part_near(&debugger.rig.level, pointer.at).filter(|_| is_ours(pos));
                part.cloned().into_iter().for_each(|part| debugger.take(&TestStep::Hit(part)));
            } else if let Some((blank, _)) = editor.picking.take_if(|_| is_ours(pos)) {
                if let Some(pick) = tools.pick_for(&blank, document.snapshot(), pointer) {
                    let filled = blank.fill_with(document.snapshot(), pick);
                    outcome = outcome.and(filled.map(|snapshot| document.step(snapshot)));
                }
            } else if is_ours(pos) && !is_panning(ui) {
                ui.memory_mut(|memory| memory.stop_text_input());
                editor.work.note = None;
                outcome = outcome.and(tools.press(document, pointer));
            }
        }
    }
    if let Some(point) = latest.filter(|_| has_moved) {
        let pointer = pointer(ui, editor, point, held);
        outcome = outcome.and(editor.tools.drag(&mut editor.work.document, pointer));
    }
    editor.report(outcome);
}
