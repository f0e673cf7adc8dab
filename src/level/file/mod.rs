//! The level file's own types. Each key is declared once, with its meaning, unit, limits and
//! default, and both the reader and the JSON Schema come from that declaration.
//!
//! They are not serde's, because serde stops at the first mistake, and loses the places of the
//! keys that tables share.

mod art;
mod keys;
mod measure;
mod numbers;
mod parts;
mod reader;
mod rules;
mod syntax;
mod tables;
mod values;

use toml::de::DeValue;

use self::reader::{Reader, Value};
pub(super) use self::{
    art::*,
    numbers::Point,
    parts::*,
    reader::{At, Entry},
    rules::*,
    tables::*,
    values::*,
};
#[cfg(feature = "window")]
pub(crate) use self::{measure::is_too_much, numbers::number};
use super::{error::Mistake, limits::FORMAT};

/// Reads a file's keys, with all that is wrong with them. A wrong value reads as a placeholder.
///
/// # Errors
///
/// If the text is so wrong that nothing further can be said about it.
pub(super) fn read(text: &str) -> Result<(File, Vec<Mistake>), Vec<Mistake>> {
    measure::refuse_excess(text).map_err(|mistake| vec![mistake])?;
    let mut mended = String::new();
    let syntax::Parsed { document, mistakes, excused, is_whole } = syntax::parse(text, &mut mended);
    let format = document.get_ref().get("format");
    // Another format may explain any other mistake, so it is reported alone.
    if let Some(format) = format.filter(|format| !excused.contains(&format.span().start))
        && let Some(version) = numbers::number(format.get_ref())
        && version != f64::from(FORMAT)
    {
        return Err(vec![other_format(version, format.span())]);
    }
    if !is_whole {
        return Err(mistakes);
    }
    let start = format!("a level starts with `format = {FORMAT}`");
    if text.trim().is_empty() {
        return Err(vec![Mistake::new(0..0, "the file is empty").help(start)]);
    }
    let mut reader = Reader::new(mistakes, excused);
    let root = toml::Spanned::new(0..0, DeValue::Table(document.into_inner()));
    Ok((reader.read(&root, "level"), reader.into_mistakes()))
}

fn other_format(version: f64, span: std::ops::Range<usize>) -> Mistake {
    if version > f64::from(FORMAT) && version.fract() == 0.0 {
        let cause = format!(
            "this level is in format {version}, which is newer than this program's {FORMAT}"
        );
        Mistake::new(span, cause).help("play it with a newer version of pinball")
    } else {
        Mistake::new(span, format!("there is no format {version}"))
            .help(format!("write `format = {FORMAT}`"))
    }
}

/// The JSON Schema (draft 7) of a level file, with each key's description, unit and default.
pub fn schema() -> String {
    let mut schema = serde_json::json!({
        "$schema": "http://json-schema.org/draft-07/schema#",
        "title": "pinball level",
    });
    keys::extend(&mut schema, File::schema());
    format!("{schema:#}\n")
}
