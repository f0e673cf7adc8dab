//! The keys that each table's high scores and goals are filed under.
//!
//! | Key | Is |
//! |---|---|
//! | `abyss` | The first edition of a built-in table |
//! | `Name #EDITION` | Any other [`Edition`]. The name only ties it to the table's other editions. |
//! | `Name HASH` | One exact text. Only older releases write these, and each is moved to its edition once its text is seen. |

use std::collections::BTreeMap;

use crate::level::{Level, edition::Edition};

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

    /// This key, standing also for these keys of exact texts.
    pub fn with_texts(self, texts: Vec<String>) -> Self {
        Self { texts, ..self }
    }

    /// The key that the edition is written under.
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

    /// The key of the first edition of the built-in table that has this name.
    pub fn first(&self) -> Option<&'static str> {
        FIRST_EDITIONS.iter().find(|(_, title, _)| *title == self.name).map(|(key, ..)| *key)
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::lab::first_edition;

    #[test]
    fn a_rebuilt_table_lists_its_first_edition_as_earlier() {
        for (key, ..) in &FIRST_EDITIONS[1..] {
            assert!(EditionKey::of(&Level::load(key).unwrap()).is_earlier(key), "{key}");
        }
    }

    #[test]
    fn a_built_in_table_still_has_every_goal_of_its_first_edition() {
        for (key, ..) in FIRST_EDITIONS {
            let now = Level::load(key).unwrap();
            for (id, _) in &first_edition(key).rules().goals {
                assert!(now.rules().goals.iter().any(|(own, _)| own == id), "{key}: {}", id.0);
            }
        }
    }

    #[test]
    fn the_first_editions_are_those_of_the_released_tables() {
        let found = FIRST_EDITIONS.map(|(key, ..)| {
            let level = first_edition(key);
            (key, level.name().to_owned(), level.edition())
        });
        assert_eq!(found, FIRST_EDITIONS.map(|(key, title, edition)| (key, title.into(), edition)));
    }
}
