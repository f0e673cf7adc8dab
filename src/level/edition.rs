//! A fingerprint of how a level plays. High scores and goals are filed under it.
//!
//! It is a hash of the file's keys, without those that only show or sound, and without any that has
//! its default. So it does not depend on comments, spacing, the order of keys or the way that a
//! number is written. Users' files hold it, so it must never change for an existing level.

use std::{collections::BTreeMap, fmt, sync::LazyLock};

use serde_json::Value as Json;
use toml::de::{DeTable, DeValue};

use super::{
    Level, PartId,
    rules::{Action, Condition},
};
use crate::{format::number, geometry::flatten_path, parts::Lamp};

/// The keys that do not change how a table plays, in whichever table they are. A lamp that a rule
/// tests is counted separately.
const FOR_SHOW: &[&str] = &[
    "name", "about", "look", "sound", "paint", "text", "picture", "figure", "show", "card",
    "music", "clip", "test", "goal", "lamp", "lamps", "color", "fill", "wire", "park", "title",
    "say", "play", "height", "finish", "stands",
];

static SCHEMA: LazyLock<Json> = LazyLock::new(|| super::schema().parse().unwrap_or_default());

/// The fingerprint of a level's play. Two levels of one edition play alike.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Edition(pub u64);

impl fmt::Display for Edition {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:016x}", self.0)
    }
}

/// FNV-1a, which unlike the standard hasher is the same in every version.
pub(crate) fn stable_hash(text: &str) -> u64 {
    let mix = |hash: u64, byte| (hash ^ u64::from(byte)).wrapping_mul(0x0100_0000_01b3);
    text.bytes().fold(0xcbf2_9ce4_8422_2325, mix)
}

impl Level {
    pub(crate) fn edition(&self) -> Edition {
        *self.edition.get_or_init(|| {
            let rules = self.rules().list.iter();
            let rules = rules.filter(|rule| !matches!(rule.actions[..], [Action::MeetGoal(_)]));
            let tested = rules
                .flat_map(|rule| &rule.conditions)
                .flat_map(Condition::with_alternatives)
                .filter_map(|condition| {
                    let Condition::On(id, _) = condition else { return None };
                    Some((id.as_str(), self.part(id).filter(|part| part.is::<Lamp>())?.on))
                });
            let outline = Outline { level: self, tested_lamps: tested.collect() };
            let root = DeValue::Table(DeTable::parse_recoverable(self.text()).0.into_inner());
            let lamps = outline.tested_lamps.iter().map(|(id, on)| format!("{id}={on},"));
            Edition(stable_hash(&(outline.of(&root, "", &SCHEMA) + &String::from_iter(lamps))))
        })
    }
}

/// Writes values in one fixed form. A value that does not matter to play is written as nothing.
struct Outline<'a> {
    level: &'a Level,
    /// Each lamp that a rule tests, and whether it starts on.
    tested_lamps: BTreeMap<&'a str, bool>,
}

impl Outline<'_> {
    fn of(&self, value: &DeValue, key: &str, schema: &Json) -> String {
        match value {
            DeValue::Table(table) => self.table(table, key, schema),
            DeValue::Array(items) => {
                list(items.iter().map(|item| self.of(item.get_ref(), key, &schema["items"])))
            }
            DeValue::String(path) if key == "path" => {
                let lines = flatten_path(path, usize::MAX).unwrap_or_default();
                let points = lines.iter().map(|line| {
                    let corners =
                        line.points.iter().flat_map(|point| point.to_array().map(numeral));
                    list(corners.chain([line.closed.to_string()]))
                });
                list(points)
            }
            DeValue::String(id)
                if matches!(key, "on" | "off" | "blink") && self.is_only_lit(id) =>
            {
                String::new()
            }
            DeValue::String(text) => quoted(text),
            DeValue::Boolean(is) => is.to_string(),
            DeValue::Integer(_) | DeValue::Float(_) | DeValue::Datetime(_) => {
                number(value).map(numeral).unwrap_or_default()
            }
        }
    }

    fn table(&self, table: &DeTable, own_key: &str, schema: &Json) -> String {
        // The keys of a table that has no fixed ones are the author's ids.
        let known = schema.get("properties");
        let matters = |key: &str| {
            let is_for_show = matches!((own_key, key), ("rule", "id") | ("mode", "blink"));
            known.is_none() || !is_for_show && !FOR_SHOW.contains(&key)
        };
        let members = table.iter().map(|(key, value)| (&key.get_ref()[..], value.get_ref()));
        let members = members.filter(|(key, _)| matters(key)).filter_map(|(key, value)| {
            let schema = &schema["properties"][key];
            let written = self.of(value, if known.is_some() { key } else { "" }, schema);
            (!written.is_empty() && written != of_default(&schema["default"]))
                .then_some((key, written))
        });
        let members = BTreeMap::from_iter(members);
        // A prize that does nothing still takes its place and its chance.
        let is_void = members.is_empty() && own_key != "prizes"
            || own_key == "rule" && !members.contains_key("do");
        let written = members.iter().map(|(key, value)| format!("{key}={value},"));
        if is_void { String::new() } else { format!("{{{}}}", String::from_iter(written)) }
    }

    /// Whether an id is a lamp's, and no rule tests that lamp or its twin.
    fn is_only_lit(&self, id: &str) -> bool {
        self.level.part(&PartId(id.into())).is_some_and(|part| part.is::<Lamp>())
            && [id, &format!("{id}-mirrored")]
                .iter()
                .all(|lamp| !self.tested_lamps.contains_key(lamp))
    }
}

fn of_default(value: &Json) -> String {
    match value {
        Json::Array(items) => list(items.iter().map(of_default)),
        Json::String(text) => quoted(text),
        Json::Bool(is) => is.to_string(),
        Json::Number(_) | Json::Null | Json::Object(_) => {
            value.as_f64().map(numeral).unwrap_or_default()
        }
    }
}

/// A list of one item means the same as that item.
fn list(items: impl Iterator<Item = String>) -> String {
    let items = Vec::from_iter(items.filter(|item| !item.is_empty()));
    if items.len() > 1 { format!("[{}]", items.join(",")) } else { items.concat() }
}

fn quoted(text: &str) -> String {
    format!("{}'{text}", text.len())
}

fn numeral(number: f64) -> String {
    format!("{:x}", (number + 0.0).to_bits())
}
