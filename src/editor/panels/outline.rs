//! The list of all that the level has.

use bevy_egui::egui::{Button, Id, RichText, ScrollArea, TextEdit, TextWrapMode, Ui};

use super::{form::gist, widgets::caption};
use crate::editor::{
    state::Editor,
    text::{Item, Snapshot},
    theme::DIM,
};

const ROW: f32 = 20.0;

pub(super) fn show(ui: &mut Ui, editor: &mut Editor) {
    caption(ui, "On this table");
    let (snapshot, id) = (editor.snapshot().clone(), Id::new("sought"));
    let mut sought: String = ui.data(|data| data.get_temp(id)).unwrap_or_default();
    ui.add(TextEdit::singleline(&mut sought).hint_text("Find").desired_width(f32::INFINITY));
    ui.data_mut(|data| data.insert_temp(id, sought.clone()));
    let sought = sought.trim().to_lowercase();
    let fits = |item: &Item| {
        sought.is_empty()
            || snapshot.source(*item).to_lowercase().contains(&sought)
            || snapshot.name(*item).contains(&sought)
    };
    let items: Vec<_> = snapshot.items().filter(fits).collect();
    ui.spacing_mut().item_spacing.y = 0.0;
    ui.style_mut().wrap_mode = Some(TextWrapMode::Truncate);
    let mut list = ScrollArea::vertical().auto_shrink(false).min_scrolled_height(0.0);
    // What is selected from elsewhere is brought into view.
    let (first, id) = (editor.tools.items().first().copied(), Id::new("listed"));
    let before = ui.data_mut(|data| {
        std::mem::replace(data.get_temp_mut_or_default::<Option<Item>>(id), first)
    });
    if let Some(place) = items.iter().position(|&item| Some(item) == first && first != before)
        && !ui.rect_contains_pointer(ui.available_rect_before_wrap())
    {
        list = list
            .vertical_scroll_offset((ROW * place as f32 - ui.available_height() / 2.0).max(0.0));
    }
    list.show_rows(ui, ROW, items.len(), |ui, rows| {
        for &item in &items[rows] {
            let is_selected = editor.tools.selection.iter().any(|pick| pick.item == item);
            let (name, more) = entry(&snapshot, item);
            let words = (&name[..], RichText::new(&more).small().color(DIM));
            let row = Button::selectable(is_selected, words)
                .right_text("")
                .min_size((ui.available_width(), ROW).into());
            match ui.add(row).on_hover_text(format!("{name} {more}")).clicked() {
                true if ui.input(|input| input.modifiers.shift) => editor.tools.toggle(item.into()),
                true => editor.go_to(item),
                false => {}
            }
        }
    });
}

/// What an item is listed as, and a few words to go beside that. One with no id is known by what it says.
fn entry(snapshot: &Snapshot, item: Item) -> (String, String) {
    let (name, kind) = (snapshot.name(item), item.kind.name());
    let text = |key| snapshot.node(item)?.get(key)?.text().map(String::from);
    let says =
        gist(snapshot, item).or_else(|| ["name", "words", "file"].into_iter().find_map(text));
    match says {
        Some(says) if text("id").is_none() && kind == "rule" => (says, String::new()),
        Some(says) if text("id").is_none() => (says, kind.into()),
        Some(says) => (name, says),
        None if name.contains(kind) => (name, String::new()),
        None => (name, kind.into()),
    }
}
