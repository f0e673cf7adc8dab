//! A table's earlier editions, and the records that older releases filed under its exact text.

use std::collections::BTreeSet;

use bevy::prelude::*;

use super::{edition_key::EditionKey, goals::Goals, scores::HighScores, user_files::UserFiles};
use crate::{
    lab::ReplaySummary,
    level::{Level, edition::stable_hash},
    platform::disk,
    table::Table,
};

/// The keys of a table's other editions that have a high score or a goal, the last played first.
pub(crate) fn earlier(level: &Level, scores: &HighScores, goals: &Goals) -> Vec<String> {
    let edition = EditionKey::of(level);
    let keys = BTreeSet::from_iter(
        scores.keys().chain(goals.keys()).filter(|key| edition.is_earlier(key)),
    );
    let mut keys = Vec::from_iter(keys.into_iter().map(String::from));
    keys.sort_by_cached_key(|key| std::cmp::Reverse(scores.last_played(key)));
    keys
}

/// Moves what an older release has filed under exact texts of the table that is being played. The
/// replays that are kept hold texts too.
pub(super) fn adopt(
    table: If<Res<Table>>,
    (mut scores, mut goals, mut files): (ResMut<HighScores>, ResMut<Goals>, UserFiles),
    mut seen: Local<BTreeSet<u64>>,
) {
    let level = table.level();
    if !table.is_changed() || !seen.insert(stable_hash(level.text())) {
        return;
    }
    let key_of = |text: &str| format!("{} {:016x}", level.name(), stable_hash(text));
    let mut unclaimed = earlier(level, &scores, &goals);
    unclaimed.retain(|key| key.rsplit_once(' ').is_some_and(|(_, hash)| !hash.starts_with('#')));
    if unclaimed.is_empty() {
        return;
    }
    let replays = files.home.iter().flat_map(|home| disk::files_in(&home.replays())).flatten();
    let recorded = replays.filter_map(|path| Some(ReplaySummary::load(&path)?.level));
    let is_of_edition =
        |text: &str| Level::parse(text).is_ok_and(|other| other.edition() == level.edition());
    let texts = BTreeSet::from_iter(recorded.chain([level.text().into()]));
    let texts =
        texts.iter().filter(|text| unclaimed.contains(&key_of(text)) && is_of_edition(text));
    let texts = Vec::from_iter(texts.map(|text| key_of(text)));
    let edition = EditionKey::of(level).with_texts(texts.clone());
    if scores.keys().any(|key| texts.iter().any(|text| text == key)) {
        scores.gather(&mut files, edition.clone());
    }
    if goals.keys().any(|key| texts.iter().any(|text| text == key)) {
        goals.add(&mut files, edition, None);
    }
}
