//! The level file's own types, which keep the place of every value that can be wrong.

mod syntax;
mod tables;
mod values;

use serde::Deserialize;
use toml::de::{DeTable, Deserializer};

pub(super) use self::{tables::*, values::*};
use super::{error::Mistake, limits::FORMAT};

/// Reads a file's text as far as its shape: which keys there are, and of what types.
pub(super) fn read(text: &str) -> Result<File, Mistake> {
    let (document, errors) = DeTable::parse_recoverable(text);
    // A newer format may explain any other mistake, so it is reported first.
    let format = document.get_ref().get("format").cloned();
    if let Some(format) = &format
        && let Ok(Number(version)) =
            Number::deserialize(serde::de::IntoDeserializer::into_deserializer(format.clone()))
        && version != f64::from(FORMAT)
    {
        return Err(if version > f64::from(FORMAT) && version.fract() == 0.0 {
            let cause = format!(
                "this level is in format {version}, which is newer than this program's {FORMAT}"
            );
            Mistake::new(format.span(), cause).help("play it with a newer version of pinball")
        } else {
            Mistake::new(format.span(), format!("there is no format {version}"))
                .help(format!("write `format = {FORMAT}`"))
        });
    }
    if let Some(error) = errors.iter().min_by_key(|error| error.span().map(|span| span.start)) {
        return Err(syntax::explain(text, error));
    }
    if format.is_none() {
        let cause = if text.trim().is_empty() {
            "the file is empty"
        } else {
            "the key `format` is missing"
        };
        return Err(
            Mistake::new(0..0, cause).help(format!("a level starts with `format = {FORMAT}`"))
        );
    }
    File::deserialize(Deserializer::from(document)).map_err(|error| syntax::explain(text, &error))
}
