//! The keys that each table's high scores and goals are filed under.
//!
//! | Key | Is |
//! |---|---|
//! | `abyss` | The first edition of a built-in table |
//! | `Name #EDITION` | Any other [`Edition`]. The name only ties it to the table's other editions. |
//! | `Name HASH` | One exact text. Only older releases write these, and each is moved to its edition once its text is seen. |

use std::collections::{BTreeMap, BTreeSet};

use bevy::prelude::*;

use super::{goals::Goals, scores::HighScores, user_files::UserFiles};
use crate::{
    lab::ReplaySummary,
    level::{
        Level,
        edition::{Edition, stable_hash},
    },
    platform::disk,
    table::Table,
};

/// The built-in tables whose first editions are filed under their own names, with their titles.
const FIRST_EDITIONS: [(&str, &str, Edition); 7] = [
    ("starter", "Starter", Edition(0xb92b_901e_7013_c8ca)),
    ("abyss", "Abyss", Edition(0x79d2_88e9_3670_3c79)),
    ("caldera", "Caldera", Edition(0x419f_6168_1508_ba1a)),
    ("clockwork", "Clockwork", Edition(0x2299_0f58_76d3_2882)),
    ("sunny-pier", "Sunny Pier", Edition(0xb42d_278f_6399_c734)),
    ("night-train", "Night Train", Edition(0xfb81_4c9f_40ce_7baf)),
    ("spire", "Spire", Edition(0x7c60_6679_b32d_5343)),
];

/// One edition of one table, as the files know it.
#[derive(Clone, Debug)]
pub(super) struct EditionKey {
    name: String,
    edition: Edition,
    /// The keys of the exact texts that are known to be of this edition.
    texts: Vec<String>,
}

impl EditionKey {
    pub fn of(level: &Level) -> Self {
        Self { name: level.name().into(), edition: level.edition(), texts: Vec::new() }
    }

    /// The key that it is written under.
    pub fn key(&self) -> String {
        let first = FIRST_EDITIONS.iter().find(|(.., edition)| *edition == self.edition);
        first.map_or_else(|| format!("{} #{}", self.name, self.edition), |(key, ..)| (*key).into())
    }

    pub fn is_current(&self, key: &str) -> bool {
        key == self.key()
            || key.ends_with(&format!(" #{}", self.edition))
            || self.texts.iter().any(|text| text == key)
    }

    /// Whether a key is that of another edition of a table of this name.
    pub fn is_earlier(&self, key: &str) -> bool {
        let first = FIRST_EDITIONS.iter().find(|(own, ..)| *own == key).map(|(_, title, _)| *title);
        first.or(key.rsplit_once(' ').map(|(name, _)| name)) == Some(&self.name)
            && !self.is_current(key)
    }

    /// Takes all that is filed for this edition out of a file's `tables`. Their keys end in `suffix`.
    pub fn take<T>(&self, tables: &mut BTreeMap<String, T>, suffix: &str) -> Vec<T> {
        let is_own = |key: &String, _: &mut T| {
            key.strip_suffix(suffix).is_some_and(|key| self.is_current(key))
        };
        tables.extract_if(.., is_own).map(|(_, filed)| filed).collect()
    }

    /// What is filed for this edition in a file's `tables`.
    pub fn find<'a, T>(&self, tables: &'a BTreeMap<String, T>, suffix: &str) -> Option<&'a T> {
        let tail = format!(" #{}{suffix}", self.edition);
        let renamed =
            || tables.iter().find(|(key, _)| key.ends_with(&tail)).map(|(_, filed)| filed);
        tables.get(&(self.key() + suffix)).or_else(renamed)
    }
}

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
    let edition =
        EditionKey { texts: texts.map(|text| key_of(text)).collect(), ..EditionKey::of(level) };
    if scores.keys().any(|key| edition.texts.iter().any(|text| text == key)) {
        scores.gather(&mut files, edition.clone());
    }
    if goals.keys().any(|key| edition.texts.iter().any(|text| text == key)) {
        goals.add(&mut files, edition, None);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_first_editions_are_those_of_the_released_tables() {
        let found = FIRST_EDITIONS.map(|(key, ..)| {
            let folder = if key == "starter" { "games" } else { "rolling-games" };
            let path = format!("tests/formats/{folder}/{key}-average.replay");
            let level = Level::parse(ReplaySummary::load(path.as_ref()).unwrap().level).unwrap();
            (key, level.name().to_owned(), level.edition())
        });
        assert_eq!(found, FIRST_EDITIONS.map(|(key, title, edition)| (key, title.into(), edition)));
    }
}
