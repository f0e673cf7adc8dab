//! The panel on the left: what can be added, what is shown, and a list of what there is.

use bevy_egui::egui::{Button, Id, RichText, ScrollArea, TextEdit, TextWrapMode, Ui};

use super::widgets::caption;
use crate::editor::{
    analysis::GAMES,
    layers::Layer,
    schema::SCHEMA,
    shapes::Assembly,
    state::Editor,
    text::{Item, Node, Snapshot},
    theme::{DIM, prose},
    tools::{Command, Tool},
};

pub(super) fn show(ui: &mut Ui, editor: &mut Editor) {
    for (title, is_placed) in [("Add a part", true), ("Add to the rules", false)] {
        caption(ui, title);
        let kinds: Vec<_> = SCHEMA.kinds().filter(|kind| kind.is_placed() == is_placed).collect();
        let across = ((ui.available_width() / 68.0) as usize).max(1);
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
    switches(ui, editor);
    caption(ui, "On this table");
    outline(ui, editor);
}

fn switches(ui: &mut Ui, Editor { tools, analysis, shows_grid, .. }: &mut Editor) {
    caption(ui, "Show");
    ui.horizontal_wrapped(|ui| {
        for layer in Layer::ALL {
            let mut is_shown = !tools.hidden.has(layer);
            ui.toggle_value(&mut is_shown, format!("{layer:?}"));
            tools.hidden.set(layer, !is_shown);
        }
        ui.toggle_value(shows_grid, "Grid");
        let mut shows_shots = !analysis.hides_shots;
        ui.toggle_value(&mut shows_shots, "Shots")
            .on_hover_text("The shots of the flipper or the part that was last selected");
        analysis.hides_shots = !shows_shots;
        let help = format!("Where the ball spends its time in {GAMES} games by the autoplayer");
        ui.toggle_value(&mut analysis.shows_heat, "Heat map").on_hover_text(help);
    });
    if analysis.shows_heat && analysis.level().is_some_and(|level| !level.is_game) {
        ui.colored_label(DIM, "The autoplayer needs a plunger.");
    } else if analysis.is_playing_games() {
        ui.colored_label(DIM, "The autoplayer is playing…");
    }
    caption(ui, "Snap to");
    ui.horizontal_wrapped(|ui| {
        ui.toggle_value(&mut tools.snaps.grid, "Grid lines");
        ui.toggle_value(&mut tools.snaps.points, "Points");
        ui.toggle_value(&mut tools.snaps.centre, "Centre line");
    });
}

fn outline(ui: &mut Ui, editor: &mut Editor) {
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
    ScrollArea::vertical().auto_shrink(false).min_scrolled_height(0.0).show_rows(
        ui,
        20.0,
        items.len(),
        |ui, rows| {
            for &item in &items[rows] {
                let is_selected = editor.tools.selection.iter().any(|pick| pick.item == item);
                let words =
                    (snapshot.name(item), RichText::new(gist(&snapshot, item)).small().color(DIM));
                let row = Button::selectable(is_selected, words)
                    .right_text("")
                    .min_size((ui.available_width(), 20.0).into());
                match ui.add(row).clicked() {
                    true if ui.input(|input| input.modifiers.shift) => {
                        editor.tools.toggle(item.into())
                    }
                    true => editor.go_to(item),
                    false => {}
                }
            }
        },
    );
}

/// A few words to list beside an item's name: its kind, or for a rule its trigger.
pub(super) fn gist(snapshot: &Snapshot, item: Item) -> String {
    let node = snapshot.node(item);
    let event = node.and_then(|node| node.get("when")?.members().first());
    let words = |(event, names): &(String, Node)| {
        format!("{event} {}", names.items().first().unwrap_or(names).text().unwrap_or_default())
    };
    let kind = (!snapshot.name(item).contains(item.kind.name())).then(|| item.kind.name().into());
    event.map(words).or(kind).unwrap_or_default()
}
