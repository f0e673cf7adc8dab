//! Numbers as people read them.

/// Writes a number with thousands separators.
pub(crate) fn grouped(number: u64) -> String {
    if number < 1000 {
        number.to_string()
    } else {
        format!("{},{:03}", grouped(number / 1000), number % 1000)
    }
}

/// Writes seconds as a clock shows them, as in 2:05.
pub(crate) fn clock(seconds: f64) -> String {
    let whole = seconds.ceil() as u64;
    format!("{}:{:02}", whole / 60, whole % 60)
}

#[cfg(test)]
mod tests {
    #[test]
    fn thousands_are_grouped() {
        assert_eq!(
            [0, 999, 1000, 12_005_040].map(super::grouped),
            ["0", "999", "1,000", "12,005,040"]
        );
    }
}
