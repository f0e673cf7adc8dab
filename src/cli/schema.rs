//! `pinball schema`

use std::io::{self, Write};

use super::Failure;

pub(super) fn run() -> Result<(), Failure> {
    Ok(io::stdout().write_all(crate::level::schema().as_bytes())?)
}
