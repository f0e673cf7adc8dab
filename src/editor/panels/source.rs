//! The level's text, checked as it is typed.

use bevy_egui::egui::{
    Align, Color32, Frame, Id, Label, RichText, ScrollArea, TextBuffer, TextEdit, TextFormat,
    TextStyle, Ui,
    text::{CCursor, CCursorRange, LayoutJob},
};

use crate::editor::{
    state::Editor,
    theme::{self, AMBER, BRIGHT, DIM, ROOM},
};

/// The longest text that is quick enough to lay out, in bytes.
const LONGEST: usize = 400_000;

pub(super) fn show(ui: &mut Ui, editor: &mut Editor) {
    let snapshot = editor.snapshot().clone();
    if snapshot.text().len() > LONGEST {
        ui.weak("The text is too long to show here. What you save in a text editor is picked up.");
        return;
    }
    let problems = editor.analysis.problems().iter();
    let marked: Vec<_> = problems
        .filter_map(|problem| Some((problem.line?, theme::of_severity(problem.severity))))
        .collect();
    let mut lay_out = |ui: &Ui, text: &dyn TextBuffer, _: f32| {
        ui.fonts_mut(|fonts| fonts.layout_job(coloured(ui, text.as_str(), &marked)))
    };
    let (mut text, id) = (snapshot.text().to_owned(), Id::new("source"));
    Frame::NONE.fill(ROOM).show(ui, |ui| {
        ScrollArea::both().auto_shrink(false).min_scrolled_height(0.0).show(ui, |ui| {
            ui.horizontal_top(|ui| {
                let numbers: String =
                    (1..=text.split('\n').count()).map(|line| format!("{line:>4}\n")).collect();
                ui.add(
                    Label::new(RichText::new(numbers).monospace().color(DIM.gamma_multiply(0.6)))
                        .extend(),
                );
                let edit = TextEdit::multiline(&mut text).id(id).code_editor().frame(Frame::NONE);
                let mut output = edit.desired_width(f32::INFINITY).layouter(&mut lay_out).show(ui);
                if let Some(byte) = editor.text_cursor.take() {
                    let cursor =
                        CCursor::new(text[..text.floor_char_boundary(byte)].chars().count());
                    let place = output
                        .galley
                        .pos_from_cursor(cursor)
                        .translate(output.galley_pos.to_vec2());
                    ui.scroll_to_rect(place, Some(Align::Center));
                    output.state.cursor.set_char_range(Some(CCursorRange::one(cursor)));
                    output.state.store(ui.ctx(), id);
                    ui.memory_mut(|memory| memory.request_focus(id));
                }
            });
        });
    });
    if text != snapshot.text() {
        editor.work.document.change(snapshot.retyped(&text));
    }
}

/// Lays the text out in colour. `marked` has each line with a problem, by its number, with a
/// colour.
fn coloured(ui: &Ui, text: &str, marked: &[(usize, Color32)]) -> LayoutJob {
    let (mut job, font) = (LayoutJob::default(), TextStyle::Monospace.resolve(ui.style()));
    for (number, line) in (1..).zip(text.split_inclusive('\n')) {
        let color = match line.trim_start().as_bytes() {
            [b'#', ..] => DIM,
            [b'[', b'[' | b'a'..=b'z', ..] => AMBER,
            _ => BRIGHT,
        };
        let mark = marked.iter().find(|(line, _)| *line == number);
        let background = mark.map_or(Color32::TRANSPARENT, |(_, color)| color.gamma_multiply(0.25));
        job.append(line, 0.0, TextFormat { background, ..TextFormat::simple(font.clone(), color) });
    }
    job
}
