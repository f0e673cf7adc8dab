//! What is drawn over the table: sweeps, findings, the selection, the tools and the test ball.

use bevy::math::DVec2;
use bevy_egui::egui::{Align2, Color32, Rect, Stroke, StrokeKind, Vec2};

use super::TablePainter;
use crate::{
    editor::{
        shapes::{Grip, Keyed, Pick, Route, fits},
        state::Editor,
        theme::{self, AMBER, BRIGHT, CYAN, DIM, GREEN, ROOM},
        tools::{Pointer, THROW, Throw, Tool},
    },
    geometry::direction,
    lab::Flight,
};

/// The number of segments that a curve or a sweep is drawn with.
const PIECES: u32 = 48;

/// A part with more handles than this in view shows none, until it is zoomed in on.
const MOST_HANDLES: usize = 2000;

pub(super) fn draw(pencil: &TablePainter, editor: &Editor, pointer: Option<Pointer>) {
    let tools = &editor.tools;
    tools.shown().for_each(|(pick, _)| sweep(pencil, editor, pick).unwrap_or_default());
    findings(pencil, editor);
    let outline = |pick: Pick, stroke: Stroke| {
        let side = pick.is_twin.then(|| tools.figures.mirror());
        let figure = tools.figures.get(pick.item).filter(|_| tools.hidden.shows(pick.item.kind));
        figure.into_iter().for_each(|figure| pencil.figure(figure, side, stroke));
    };
    if let Some((blank, _)) = &editor.picking {
        let under = pointer.and_then(|pointer| tools.pick_for(blank, editor.snapshot(), pointer));
        for (pick, _) in tools.shown() {
            if Keyed::new(editor.snapshot(), pick.item).is_some_and(|keys| fits(keys, blank.names))
            {
                outline(
                    pick,
                    if under == Some(pick) {
                        Stroke::new(4.0, BRIGHT)
                    } else {
                        Stroke::new(2.0, AMBER)
                    },
                );
            }
        }
        return;
    }
    let idle = pointer.filter(|_| tools.tool() == Tool::Select && !tools.is_pressed());
    let handle = idle.and_then(|pointer| tools.handle_under(editor.snapshot(), pointer));
    if let Some((pick, _)) =
        idle.filter(|_| handle.is_none()).and_then(|pointer| tools.pick_under(pointer))
    {
        outline(pick, Stroke::new(1.5, BRIGHT));
    }
    for &pick in &tools.selection {
        if tools.figures.get(pick.item).is_some_and(|figure| figure.has_twin) {
            outline(
                Pick { is_twin: !pick.is_twin, ..pick },
                Stroke::new(1.5, CYAN.gamma_multiply(0.6)),
            );
        }
        outline(pick, Stroke::new(4.0, ROOM.gamma_multiply(0.7)));
        outline(pick, Stroke::new(2.0, CYAN));
    }
    handles(pencil, editor, handle.map(|handle| handle.grip));
    if let Some(throw) = tools.throw {
        test_ball(pencil, editor, throw);
    }
    pointer.into_iter().for_each(|pointer| tool(pencil, editor, pointer));
}

/// Draws the room that a flipper's swing takes.
fn sweep(pencil: &TablePainter, editor: &Editor, Pick { item, is_twin }: Pick) -> Option<()> {
    let keys =
        Keyed::new(editor.snapshot(), item).filter(|_| item.kind.field("pivot").is_some())?;
    let [rest, raised] = [keys.number("rest_angle")?, keys.number("raised_angle")?];
    let (pivot, reach) = (keys.centre()?, keys.number("length")? + keys.number("tip_radius")?);
    let tips = shares()
        .map(|share| pivot + direction((rest + (raised - rest) * share).to_radians()) * reach);
    let mirror = editor.tools.figures.mirror();
    let edge = [pivot].into_iter().chain(tips.rev()).map(|place| mirror.reflect_if(is_twin, place));
    pencil.line(edge, (1.0, BRIGHT.gamma_multiply(0.65)));
    Some(())
}

fn shares() -> impl DoubleEndedIterator<Item = f64> {
    (0..=PIECES).map(|step| f64::from(step) / f64::from(PIECES))
}

fn findings(pencil: &TablePainter, editor: &Editor) {
    for listed in editor.analysis.problems() {
        let color = theme::of_severity(listed.severity);
        if let Some((word, place)) = listed.mark.clone() {
            let point = pencil.viewport.to_screen(place);
            pencil.painter.circle_stroke(point, 14.0, (4.5, ROOM));
            pencil.painter.circle_stroke(point, 14.0, (2.0, color));
            pencil.label(point + Vec2::DOWN * 18.0, Align2::CENTER_TOP, word, color);
        } else if let Some(figure) = listed.item.and_then(|item| editor.tools.figures.get(item)) {
            pencil.figure(figure, None, (5.0, color));
        }
    }
}

fn handles(pencil: &TablePainter, editor: &Editor, hovered: Option<Grip>) {
    let (TablePainter { painter, viewport }, mut handles) =
        (pencil, editor.tools.handles(editor.snapshot()));
    handles.retain(|handle| viewport.canvas.contains(viewport.to_screen(handle.at)));
    for handle in handles.iter().filter(|_| handles.len() <= MOST_HANDLES) {
        let point = viewport.to_screen(handle.at);
        let fill = if Some(handle.grip) == editor.tools.grip {
            AMBER
        } else if handle.is_corner() {
            BRIGHT
        } else {
            CYAN
        };
        let radius = if Some(handle.grip) == hovered { 5.5 } else { 3.5 };
        handle.stem.iter().for_each(|&stem| pencil.line([stem, handle.at], (1.0, CYAN)));
        if handle.is_corner() {
            let square = Rect::from_center_size(point, Vec2::splat(2.0 * radius));
            painter.rect(square, 0.0, fill, (1.0, ROOM), StrokeKind::Outside);
        } else {
            painter.circle(point, radius + 0.5, fill, (1.0, ROOM));
        }
    }
}

fn tool(pencil: &TablePainter, editor: &Editor, pointer: Pointer) {
    let (TablePainter { painter, viewport }, tools) = (pencil, &editor.tools);
    if let Some(band) = tools.band(pointer.at) {
        painter.rect(
            viewport.rect(band),
            0.0,
            CYAN.gamma_multiply(0.1),
            (1.0, CYAN),
            StrokeKind::Inside,
        );
    }
    if matches!(tools.tool(), Tool::Pen(_) | Tool::Arc) {
        for (piece, ends) in Route::from_iter(tools.sketch(pointer)).legs() {
            pencil.line(shares().map(|share| piece.at(ends, share)), (2.0, AMBER));
            painter.circle_filled(viewport.to_screen(ends[1]), 3.0, BRIGHT);
        }
    }
    if !matches!(tools.tool(), Tool::Select | Tool::Throw) {
        painter.circle_stroke(viewport.to_screen(tools.snap(pointer, &[])), 5.0, (1.5, AMBER));
    }
}

/// Draws the test ball's path, and the ball running along it once.
fn test_ball(pencil: &TablePainter, editor: &Editor, throw: Throw) {
    let (TablePainter { painter, viewport }, context) = (pencil, pencil.painter.ctx());
    let radius = editor.analysis.level().map_or(0.0, |level| level.ball_radius);
    pencil.ring(throw.at, radius, (1.5, GREEN));
    let Some(Flight { path }) = editor.analysis.flight().filter(|_| !editor.analysis.is_stale())
    else {
        return;
    };
    let places = || path.iter().map(|&(_, place)| place);
    pencil.line(places(), (3.5, ROOM.gamma_multiply(0.6)));
    pencil.line(places(), (1.5, GREEN));

    if editor.tools.is_pressed() && editor.tools.tool() == Tool::Throw {
        pencil.line([throw.at, throw.at + throw.velocity / THROW], (1.0, DIM));
        let speed = format!("{:.0} mm/s", throw.velocity.length());
        pencil.label(
            viewport.to_screen(throw.at - DVec2::Y * radius),
            Align2::CENTER_BOTTOM,
            speed,
            GREEN,
        );
    }

    // The ball sets off whenever the pointer is released.
    let now = context.input(|input| input.time);
    let since = context.data_mut(|data| {
        let thrown = data.get_temp_mut_or("thrown".into(), now);
        *thrown = if editor.tools.is_pressed() { now } else { *thrown };
        now - *thrown
    });
    if let Some(&(_, place)) = path.iter().find(|(seconds, _)| *seconds >= since) {
        painter.circle(
            viewport.to_screen(place),
            (radius * viewport.scale()) as f32,
            Color32::from_gray(225),
            (1.0, ROOM),
        );
        context.request_repaint();
    }
}
