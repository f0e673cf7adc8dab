//! Tables that are written once, and stand for one of each of several words.

use bevy::prelude::Deref;
use serde_json::Value as Json;
use toml::{
    Spanned,
    de::{DeString, DeValue},
};

use super::{
    Entry, Problem, limits,
    reader::{Node, Reader, Value},
};

/// What stands for the word.
pub(crate) const EACH: &str = "{each}";

/// An array of tables, in which one that has `each` is read once for every word of that. The copies
/// share their table's place in the file, and each has only its own word in `each`.
#[derive(Debug, Default, Deref)]
pub(crate) struct Repeated<T>(pub Vec<Entry<T>>);

impl<T: Value> Value for Repeated<T> {
    const REQUIRED: bool = false;

    fn read(node: &Node, key: &str, reader: &mut Reader) -> Result<Self, Problem> {
        let Some(tables) = node.get_ref().as_array() else {
            return Vec::read(node, key, reader).map(Self);
        };
        let mut entries = Vec::new();
        for table in tables {
            let (words, flaws) = (words_of(table, reader)?, reader.flaws);
            if words.is_empty() {
                entries.push(reader.read(table, key));
            }
            for word in words {
                // A mistake is reported for the first copy alone.
                let is_flawed = reader.flaws > flaws;
                let copy = copy_for(table, word, &mut reader.repeated_bytes);
                if reader.repeated_bytes > limits::REPEATED_BYTES {
                    let most = limits::REPEATED_BYTES >> 20;
                    let cause = format!("`each` may repeat at most {most} MB of rules in all");
                    return Err(Problem::at(table.span(), cause).with_help("use shorter lists"));
                }
                let mut unheard = Reader::default();
                entries.push(if is_flawed { &mut unheard } else { &mut *reader }.read(&copy, key));
                reader.repeated_bytes += unheard.repeated_bytes;
            }
        }
        Ok(Self(entries))
    }

    fn schema() -> Json {
        Vec::<T>::schema()
    }
}

/// The words of a table's `each`. One that is wrong has none, and is reported as the table is read.
fn words_of<'a>(table: &'a Node, reader: &mut Reader) -> Result<Vec<&'a str>, Problem> {
    let Some(each) = table.get_ref().get("each") else { return Ok(Vec::new()) };
    let list = each.get_ref().as_array().map_or(std::slice::from_ref(each), |list| &list[..]);
    let words: Option<Vec<_>> = list.iter().map(|word| word.get_ref().as_str()).collect();
    let mut words = words.unwrap_or_default();
    if words.len() > limits::OF_A_KIND {
        let cause = format!("`each` may have at most {} words", limits::OF_A_KIND);
        return Err(Problem::at(each.span(), cause).with_help("remove some"));
    }
    if let Some(id) = table.get_ref().get("id").filter(|_| words.len() > 1)
        && let Some(name) = id.get_ref().as_str().filter(|name| !name.contains(EACH))
    {
        let problem = Problem::at(id.span(), format!("every copy would have the id `{name}`"));
        reader.note(problem.with_help(format!("write `id = \"{EACH}-{name}\"`")));
        words.truncate(1);
    }
    Ok(words)
}

/// The copy of a table for one of its words. Its size is added to `bytes`.
fn copy_for<'a>(table: &Node<'a>, word: &str, bytes: &mut usize) -> Node<'a> {
    let mut copy = table.clone();
    if let DeValue::Table(members) = copy.get_mut()
        && let Some(each) = members.get_mut("each")
    {
        *each.get_mut() = DeValue::String(word.to_owned().into());
    }
    fill_in(copy.get_mut(), word, bytes, true);
    copy
}

fn fill_in(value: &mut DeValue, word: &str, bytes: &mut usize, is_outermost: bool) {
    *bytes += 8;
    match value {
        DeValue::String(text) => fill_in_text(text, word, bytes),
        DeValue::Array(items) => {
            items.iter_mut().for_each(|item| fill_in(item.get_mut(), word, bytes, false))
        }
        DeValue::Table(table) => {
            // A table inside that has an `each` of its own keeps its braces for that.
            let has_own = !is_outermost && table.contains_key("each");
            let members = std::mem::take(table).into_iter().map(|(key, mut member)| {
                let (span, mut key) = (key.span(), key.into_inner());
                let word = if has_own && key != "each" { EACH } else { word };
                fill_in_text(&mut key, word, bytes);
                fill_in(member.get_mut(), word, bytes, false);
                (Spanned::new(span, key), member)
            });
            *table = members.collect();
        }
        DeValue::Integer(_) | DeValue::Float(_) | DeValue::Boolean(_) | DeValue::Datetime(_) => {}
    }
}

fn fill_in_text(text: &mut DeString, word: &str, bytes: &mut usize) {
    let places = text.matches(EACH).count();
    *bytes = bytes.saturating_add(text.len() + places.saturating_mul(word.len()));
    if places > 0 && *bytes <= limits::REPEATED_BYTES {
        *text = text.replace(EACH, word).into();
    }
}
