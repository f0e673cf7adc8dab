//! JSON with a line for each member of its outermost object, so that a replay's head is readable.

use std::io::{Result, Write};

use serde_json::ser::Formatter;

pub(super) struct MemberPerLine {
    /// How many objects are open.
    pub depth: usize,
}

impl Formatter for MemberPerLine {
    fn begin_object<W: Write + ?Sized>(&mut self, out: &mut W) -> Result<()> {
        self.depth += 1;
        out.write_all(b"{")
    }

    fn end_object<W: Write + ?Sized>(&mut self, out: &mut W) -> Result<()> {
        self.depth -= 1;
        out.write_all(if self.depth == 0 { b"\n}\n" } else { b"}" })
    }

    fn begin_object_key<W: Write + ?Sized>(&mut self, out: &mut W, is_first: bool) -> Result<()> {
        out.write_all(if is_first { b"" } else { b"," })?;
        out.write_all(if self.depth == 1 { b"\n" } else { b"" })
    }

    fn begin_object_value<W: Write + ?Sized>(&mut self, out: &mut W) -> Result<()> {
        out.write_all(if self.depth == 1 { b": " } else { b":" })
    }
}
