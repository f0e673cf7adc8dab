//! How a level file is read: its encodings, syntax, values, limits and diagnostics.
//!
//! Each key is declared once with [`keys!`], with its meaning, unit, limits and default, and both
//! the reader and the JSON Schema come from that declaration. The types are not serde's, because
//! serde stops at the first mistake, and loses the places of the keys that tables share.

pub(crate) mod encoding;
pub(crate) mod error;
pub(crate) mod ids;
pub(crate) mod keys;
pub(crate) mod limits;
pub(crate) mod literal;
mod measure;
pub(crate) mod numbers;
pub(crate) mod numerals;
pub(crate) mod reader;
pub(crate) mod repeated;
mod syntax;
pub(crate) mod terminal;
pub(crate) mod text;
pub(crate) mod values;

use toml::de::DeValue;

pub(crate) use self::{
    error::Problem,
    keys::keys,
    measure::is_too_much,
    numbers::number,
    reader::{At, Entry},
    repeated::Repeated,
};
use self::{
    limits::FORMAT,
    measure::other_format,
    reader::{Reader, Value},
};

/// Reads a file's keys, and returns them with every problem that was found. A wrong value reads as
/// a placeholder.
///
/// # Errors
///
/// If the text is so wrong that nothing further can be said about it.
pub(crate) fn read<File: Value>(text: &str) -> Result<(File, Vec<Problem>), Vec<Problem>> {
    measure::refuse_excess(text).map_err(|problem| vec![problem])?;
    let mut mended = String::new();
    let syntax::Parsed { document, problems, excused, is_whole } = syntax::parse(text, &mut mended);
    let format = document.get_ref().get("format");
    // Another format may explain any other mistake, so it is reported alone.
    if let Some(format) = format.filter(|format| !excused.contains(&format.span().start))
        && let Some(version) = numbers::number(format.get_ref())
        && version != f64::from(FORMAT)
    {
        return Err(vec![other_format(version, format.span())]);
    }
    if !is_whole {
        return Err(problems);
    }
    let start = format!("a level starts with `format = {FORMAT}`");
    if text.trim().is_empty() {
        return Err(vec![Problem::at(0..0, "the file is empty").with_help(start)]);
    }
    let mut reader = Reader::new(problems, excused);
    let root = toml::Spanned::new(0..0, DeValue::Table(document.into_inner()));
    Ok((reader.read(&root, "level"), reader.into_problems()))
}

/// The JSON Schema (draft 7) of a file.
pub(crate) fn schema<File: Value>() -> String {
    let mut schema = serde_json::json!({
        "$schema": "http://json-schema.org/draft-07/schema#",
        "title": "pinball level",
    });
    keys::extend(&mut schema, File::schema());
    format!("{schema:#}\n")
}
