//! What is on each page.

mod chooser;
mod game_over;
mod initials;
mod pause;
mod records;
mod rules;
mod settings;

use bevy::prelude::*;

use super::{
    form::Form,
    item::Item,
    model::{Choice, Menu, Page, Widget},
    options::Options,
};
use crate::player::{
    input::Device,
    platform_request::RequestKind,
    ui::{Cut, Mark, Plate},
};

/// A page that is being laid out, with all that it can show.
struct Canvas<'a, 'w> {
    form: Form,
    menu: &'a Menu,
    options: &'a Options<'w>,
    /// The menu's room, in its own units.
    area: Rect,
    /// The logical pixels in one of those.
    unit: f32,
}

/// The `menu` with its widgets and its marks up to date.
pub(super) fn laid_out(mut menu: Menu, options: &Options) -> Menu {
    let mut form = form_of(&menu, options);
    let reachable = || form.widgets.iter().filter(|widget| widget.line.is_some());
    let focused = reachable().find(|widget| Some(widget.choice) == menu.focus);
    let focus = match focused {
        Some(Widget { area: None, row: Some(hidden), .. }) => {
            let shown = reachable().filter(|widget| widget.area.is_some());
            let nearest = shown
                .min_by_key(|widget| widget.row.map_or(usize::MAX, |row| row.abs_diff(*hidden)));
            nearest.map(|widget| widget.choice)
        }
        Some(widget) => Some(widget.choice),
        None => form.preferred.or(reachable().next().map(|widget| widget.choice)),
    };
    if focus != menu.focus {
        (menu.focus, menu.scroll) = (focus, form.scroll);
        form = form_of(&menu, options);
    }
    let unit = options.layout.menu().1;
    for widget in &mut form.widgets {
        widget.area = widget.area.map(|area| area.scaled(unit));
        widget.step_back = widget.step_back.map(|area| area.scaled(unit));
    }
    menu.marks = form.marks.into_iter().map(|mark| mark.scaled(unit)).collect();
    (menu.widgets, menu.summary, menu.scroll) = (form.widgets, form.summary, form.scroll);
    menu.scroll.leads = false;
    // A finger needs no focus, but that of a rule says which shot the map shows.
    if *options.device != Device::Touch || menu.page == Page::Rules {
        let area = menu.focused().and_then(|widget| widget.area);
        menu.marks.extend(area.map(|area| Mark::Plate(area, Plate::Focus)));
    }
    menu
}

fn form_of(menu: &Menu, options: &Options) -> Form {
    let (area, unit) = options.layout.menu();
    let (form, area) = (Form::new(menu.focus, menu.scroll), area.scaled(1.0 / unit));
    let mut canvas = Canvas { form, menu, options, area, unit };
    match menu.page {
        Page::Tables | Page::Table => canvas.chooser(),
        Page::Paused => canvas.paused(),
        Page::NewGame => canvas.new_game(),
        Page::Suspended => canvas.suspended(),
        Page::Practice => canvas.practice(),
        Page::GameOver => canvas.game_over(),
        Page::Initials => canvas.initials(),
        Page::Scores => canvas.scores(),
        Page::Replays => canvas.replays(),
        Page::Rules => canvas.rules(),
        Page::Settings => canvas.settings(),
        Page::Keys => canvas.keys(),
    }
    canvas.form.finish();
    canvas.form
}

impl Canvas<'_, '_> {
    /// Starts the usual panel, which has a Back button if a page leads to it. Returns its body.
    fn panel(&mut self, title: &str) -> Rect {
        let back = (!self.menu.trail.is_empty()).then(back);
        self.form.panel(self.area, title, back, self.usual_hint())
    }

    fn usual_hint(&self) -> &'static str {
        self.hint("Arrows move, Space selects, Esc goes back", "A selects, and B goes back")
    }

    /// The hint for the device that is in use. A finger needs none.
    fn hint(&self, keyboard: &'static str, gamepad: &'static str) -> &'static str {
        match *self.options.device {
            Device::Keyboard => keyboard,
            Device::Gamepad => gamepad,
            Device::Touch => "",
        }
    }
}

fn back() -> Item {
    Item::button("Back", Choice::Back)
}

/// The label and the choice of the way out. A web page is not quit, and has no other way to its files.
fn way_out() -> (&'static str, Choice) {
    match cfg!(target_family = "wasm") {
        true => ("Files", Choice::PlatformRequest(RequestKind::ShowFiles)),
        false => ("Quit", Choice::Quit),
    }
}
