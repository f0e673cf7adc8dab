//! The field for a high score's initials, with a keyboard under it. Both are at the top of the page, away
//! from thumbs that may still be flipping.

use bevy::prelude::*;

use super::{Canvas, game_over::ordinal};
use crate::{
    format::{numerals::grouped, terminal::cut},
    player::{
        menu::{
            form::is_wide,
            item::{Item, Look, PADDING, ROW},
            model::Choice,
            signing::{LETTERS, Signing},
        },
        ui::{Align, Cut, Mark, Plate, TextStyle, Tone},
    },
};

/// The size of each letter's box.
const BOX: Vec2 = Vec2::new(54.0, 60.0);
/// The least width of a key, on the screen.
const KEY: f32 = 44.0;
/// The most keys in a row.
const MOST_ACROSS: usize = 13;

impl Canvas<'_, '_> {
    pub(super) fn initials(&mut self) {
        let (Some(level), Some(signing)) = (self.options.level(), &self.menu.signing) else {
            return;
        };
        let list = self.options.scores.on(level, self.menu.list);
        let Some((place, entry)) = (1..).zip(list).find(|(_, entry)| signing.is_of(entry)) else {
            let body = self.panel("High score");
            return self
                .form
                .flow([body], &[Item::note("That score is no longer among the ten best.")]);
        };
        let who =
            format!("Player {}: {}, {} place", entry.player, grouped(entry.score), ordinal(place));
        let hint = self.hint(
            "Type, or use the arrows. Enter saves.",
            "Up and down change a letter. A goes on.",
        );
        let (mut body, field) = if is_wide(self.area) {
            let mut body = self.form.panel(self.area, "", None, hint);
            body.min.y = self.area.min.y + 4.0;
            let mut top = body.cut_top(BOX.y);
            let field = top.cut_right(3.0 * BOX.x + 120.0);
            self.form.write(
                TextStyle::bold(26.0).toned(Tone::Amber),
                "High score",
                top.cut_top(34.0).inset(PADDING, 0.0),
            );
            self.form.write(TextStyle::regular(15.0), &who, top.inset(PADDING, 0.0));
            (body, field)
        } else {
            let mut body = self.form.panel(self.area, "High score", None, hint);
            self.form.write(TextStyle::regular(17.0), &who, body.cut_top(24.0).inset(PADDING, 0.0));
            let field = body.cut_top(BOX.y + 8.0).inset(PADDING, 4.0);
            (body, field)
        };
        self.form.summary = format!("High score. {who}");
        self.field(field, signing);
        self.keyboard(&mut body);
        let rows = (1..).zip(list).skip(place.saturating_sub(3)).map(|(place, entry)| {
            let initials =
                if signing.is_of(entry) { signing.initials() } else { cut(&entry.initials, 3) };
            Item::new(Look::Fact, format!("{place}. {initials}")).valued(grouped(entry.score))
        });
        self.form.flow([body.inset(0.0, PADDING)], &Vec::from_iter(rows));
    }

    fn field(&mut self, mut area: Rect, signing: &Signing) {
        for (place, letter) in signing.letters.into_iter().enumerate() {
            let cell = area.cut_left(BOX.x);
            self.form.marks.push(Mark::Plate(cell.inset(3.0, 3.0), Plate::Card));
            let tone = if place == signing.caret { Tone::Amber } else { Tone::Bright };
            self.form.write(
                TextStyle::bold(36.0).toned(tone).aligned(Align::Centre),
                &letter.to_string(),
                cell,
            );
            self.form.hotspot(format!("Letter {}", place + 1), Choice::Caret(place), cell);
            if place == signing.caret {
                self.form
                    .marks
                    .push(Mark::Plate(cell.inset(10.0, 6.0).cut_bottom(3.0), Plate::Primary));
            }
        }
        let done = area.cut_right(112.0).inset(0.0, (area.height() - ROW) / 2.0);
        self.form.bar(done, [Item::primary("Done", Choice::Sign)]);
        let spelt = Vec::from_iter(signing.letters.map(String::from)).join(" ");
        self.form.widgets.last_mut().into_iter().for_each(|done| done.value.clone_from(&spelt));
    }

    /// The keys reach the menu's very edges, so that eight of them fit on the narrowest phone.
    fn keyboard(&mut self, body: &mut Rect) {
        let across =
            ((self.area.width() * self.unit.min(1.0) / KEY) as usize).clamp(1, MOST_ACROSS);
        let letters = LETTERS.chars().map(|letter| Item::button(letter, Choice::Type(letter)));
        let keys = Vec::from_iter(letters.chain([Item::button("Erase", Choice::Erase)]));
        self.form.is_aside = true;
        for row in keys.chunks(across) {
            let mut line = body.cut_top(ROW);
            (line.min.x, line.max.x) = (self.area.min.x, self.area.max.x);
            for key in row {
                let width = if key.choice == Some(Choice::Erase) { 2.0 } else { 1.0 };
                self.form.put(
                    key,
                    Some(line.cut_left(width * self.area.width() / across as f32)),
                    None,
                );
            }
        }
    }
}
