//! A table's ten high scores, and the replays that are kept.

use std::time::Duration;

use super::{Canvas, rules};
use crate::{
    format::{numerals::grouped, terminal::cut},
    player::{
        games::index::{Extent, Listed},
        menu::{
            form::{is_wide, readable},
            item::{Item, Look, ROW},
            model::{Choice, Page},
        },
        storage,
        ui::Cut,
    },
};

impl Canvas<'_, '_> {
    pub(super) fn scores(&mut self) {
        let (options, list, mut body) = (self.options, self.menu.list, self.panel("High scores"));
        let Some(level) = options.level() else { return };
        let (editions, edition) = (options.earlier_editions(), self.menu.edition.as_deref());
        let entries = edition
            .map_or_else(|| options.scores.on(level, list), |key| options.scores.under(key, list));

        let mut filters = vec![
            Item::button("Game mode", Choice::ListMode).valued(list.mode()),
            Item::button("Game speed", Choice::ListSpeed).valued(list.speed),
        ];
        if !editions.is_empty() {
            let place = editions.iter().position(|key| Some(key.as_str()) == edition);
            let value = place.map_or("Current".into(), |place| format!("Earlier {}", place + 1));
            filters.push(Item::button("Edition", Choice::Edition).valued(value));
        }
        let correct = (edition.is_none() && !entries.is_empty())
            .then(|| Item::button("Change initials", Choice::Go(Page::Initials)));
        let (beside, below) = if is_wide(body) { (correct, None) } else { (None, correct) };
        self.form.bar(body.cut_top(ROW), filters.into_iter().chain(beside));
        let foot = below.map(|button| (body.cut_bottom(ROW), button));

        let mut items = Vec::from_iter(edition.map(|key| {
            let until = options.scores.last_played(key).map(|day| format!(", up to {day}"));
            Item::note(format!(
                "From before a change to how this table plays{}",
                until.unwrap_or_default()
            ))
        }));
        items.extend(entries.is_empty().then(|| {
            Item::note(format!("{} has no scores in {} yet.", cut(level.name(), 60), list.title()))
        }));
        for (row, entry) in entries.iter().enumerate() {
            let item = Item::new(Look::Row, format!("{}. {}", row + 1, cut(&entry.initials, 3)))
                .valued(grouped(entry.score));
            items.push(match options.replays.place_of(entry) {
                Some(replay) => item
                    .detailed(format!("{} · Watch", entry.day()))
                    .choosing(Choice::Watch { replay, row }),
                None => item.detailed(format!("{} · No replay", entry.day())),
            });
        }
        let goals = edition.map(|key| options.goals.under(key, level)).unwrap_or_default();
        items.extend((!goals.is_empty()).then(|| Item::heading("Goals met")));
        items.extend(goals.iter().map(|&(title, is_met)| rules::goal(title, is_met)));
        self.form.list(body, &readable(items));
        foot.into_iter().for_each(|(area, button)| self.form.bar(area, [button]));
    }

    pub(super) fn replays(&mut self) {
        let (body, now) = (self.panel("Replays"), storage::now());
        let item = |(row, replay): (usize, &Listed)| {
            let file = replay.path.file_stem().unwrap_or_default().to_string_lossy();
            let notes = [
                Some(replay.list.title()),
                (replay.scores.len() > 1).then(|| format!("{} players", replay.scores.len())),
                (replay.extent == Extent::Unfinished).then(|| "Unfinished".into()),
                Some(ago(now.duration_since(replay.time).unwrap_or_default())),
            ];
            let label = if replay.is_renamed { &file } else { replay.table.as_str() };
            Item::row(label, Choice::Watch { replay: row, row })
                .valued(grouped(replay.scores.iter().copied().max().unwrap_or(0)))
                .detailed(Vec::from_iter(notes.into_iter().flatten()).join(" · "))
        };
        let mut items = Vec::from_iter(self.options.replays.0.iter().enumerate().map(item));
        items.extend(
            items.is_empty().then(|| Item::note("Every game that you play is listed here.")),
        );
        self.form.list(body, &items);
    }
}

/// An age in its largest unit, which needs no time zone.
fn ago(age: Duration) -> String {
    let units = [(86_400, "day"), (3600, "hour"), (60, "minute")];
    match units
        .into_iter()
        .map(|(seconds, name)| (age.as_secs() / seconds, name))
        .find(|(count, _)| *count > 0)
    {
        None => "Just now".into(),
        Some((1, name)) => format!("1 {name} ago"),
        Some((count, name)) => format!("{count} {name}s ago"),
    }
}
