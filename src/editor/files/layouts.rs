//! The layouts that a new table starts from.

/// A table whose shots work, with no theme.
#[derive(Debug, PartialEq)]
pub(crate) struct Layout {
    pub name: &'static str,
    /// Its level. The first line is a comment that describes it.
    pub text: &'static str,
}

impl Layout {
    pub const ALL: &[Self] = &[
        Self { name: "Fan", text: include_str!("../../../assets/layouts/fan.toml") },
        Self { name: "Bumpers", text: include_str!("../../../assets/layouts/bumpers.toml") },
        Self { name: "Open", text: include_str!("../../../assets/layouts/open.toml") },
    ];

    pub fn help(&self) -> &'static str {
        self.text.lines().next().unwrap_or_default().trim_start_matches("# ")
    }
}
