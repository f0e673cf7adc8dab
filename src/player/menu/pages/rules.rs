//! A table's rule card and its goals, with a map of its shots where the menu hides the table.

use super::Canvas;
use crate::{
    level::Level,
    player::{
        menu::{
            form::{is_wide, readable},
            item::{Bullet, Item, Look, PADDING},
            model::Choice,
        },
        ui::{Cut, Mark, Subject},
    },
};

/// The share of the page that the map takes.
const MAP: f32 = 0.52;

impl Canvas<'_, '_> {
    pub(super) fn rules(&mut self) {
        let mut body = self.panel("Rules and goals");
        let Some(level) = self.options.level() else { return };
        let mut items = Vec::from_iter(card(level));
        if items.is_empty() {
            let about = Some(level.about()).filter(|about| !about.is_empty());
            items.push(Item::note(about.unwrap_or("This table has no rule card.")));
        }
        items.extend(goals(&self.options.goals.of(level)));
        if self.options.layout.is_covered() {
            let map = match is_wide(body) {
                true => body.cut_left(MAP * body.height().min(body.width()).midpoint(body.width())),
                false => body.cut_top(MAP * body.height()),
            };
            let row = if let Some(Choice::Read(row)) = self.menu.focus { row } else { 0 };
            let line = level.card().get(row).or(level.card().last());
            let shot = line.and_then(|line| level.part(line.shots.first()?));
            let y = shot.map_or(level.size().y / 2.0, |part| part.middle().y) as f32;
            self.form.marks.push(Mark::Picture(map.inset(PADDING, 4.0), Subject::Map { y }));
        }
        self.form.list(body, &readable(items));
    }
}

pub(super) fn card(level: &Level) -> impl Iterator<Item = Item> {
    (1..)
        .zip(level.card())
        .map(|(number, line)| Item::new(Look::Note(Bullet::Number(number)), &line.words))
}

/// A heading and a line for each goal, which has a title and may have been met.
pub(super) fn goals(goals: &[(&str, bool)]) -> Vec<Item> {
    let met = goals.iter().filter(|(_, is_met)| *is_met).count();
    let heading =
        (!goals.is_empty()).then(|| Item::heading(format!("Goals: {met} of {}", goals.len())));
    heading.into_iter().chain(goals.iter().map(|&(title, is_met)| goal(title, is_met))).collect()
}

pub(super) fn goal(title: &str, is_met: bool) -> Item {
    Item::new(Look::Note(Bullet::Goal { is_met }), title)
}
