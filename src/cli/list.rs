//! `pinball list`

use std::io::{self, Write};

use super::Failure;
use crate::level::{BuiltIn, Level};

pub(super) fn run() -> Result<(), Failure> {
    let width = BuiltIn::ALL.iter().map(|level| level.name.len()).max().unwrap_or(0);
    let mut out = io::stdout().lock();
    for level in BuiltIn::ALL {
        writeln!(out, "{:width$}  {}", level.name, Level::parse(level.text)?.about())?;
    }
    Ok(())
}
