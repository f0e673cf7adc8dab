//! One command of an SVG path, with the very letters that its text has.

use svgtypes::PathSegment;

use crate::format::limits::COORDINATE;

/// A command as the text has it.
#[derive(Clone, Debug)]
pub(super) struct Written {
    /// The blanks and commas before the command.
    pub gap: String,
    /// The command's letter.
    pub letter: char,
    /// Whether the letter is written. It may be left out if it repeats the one before.
    pub has_letter: bool,
    /// Each number's gap, its digits and its value.
    pub numbers: Vec<(String, String, f64)>,
}

impl Written {
    /// Takes the letters of `segment` off the front of `rest`. The parser gives no places.
    pub fn take(rest: &mut &str, segment: PathSegment) -> Option<Self> {
        let (letter, count) = match segment {
            PathSegment::MoveTo { .. } => ('m', 2),
            PathSegment::LineTo { .. } => ('l', 2),
            PathSegment::HorizontalLineTo { .. } => ('h', 1),
            PathSegment::VerticalLineTo { .. } => ('v', 1),
            PathSegment::CurveTo { .. } => ('c', 6),
            PathSegment::SmoothCurveTo { .. } => ('s', 4),
            PathSegment::Quadratic { .. } => ('q', 4),
            PathSegment::SmoothQuadratic { .. } => ('t', 2),
            PathSegment::EllipticalArc { .. } => ('a', 7),
            PathSegment::ClosePath { .. } => ('z', 0),
        };
        let mut take = |length: &dyn Fn(&str) -> usize| {
            let (taken, left) = rest.split_at_checked(length(rest))?;
            *rest = left;
            Some(taken.to_owned())
        };
        let blanks =
            |text: &str| text.bytes().take_while(|byte| b" \t\n\r,".contains(byte)).count();
        let gap = take(&blanks)?;
        let has_letter =
            !take(&|text| usize::from(text.starts_with(char::is_alphabetic)))?.is_empty();
        let number = |index| {
            let gap = take(&blanks)?;
            let is_flag = letter == 'a' && matches!(index, 3 | 4);
            let digits = take(&|text| if is_flag { 1 } else { number_length(text) })?;
            let value =
                digits.parse().ok().filter(|value: &f64| value.abs() <= 1e4 * COORDINATE)?;
            Some((gap, digits, value))
        };
        let numbers = (0..count).map(number).collect::<Option<_>>()?;
        let letter = if segment.is_abs() { letter.to_ascii_uppercase() } else { letter };
        Some(Self { gap, letter, has_letter, numbers })
    }
}

fn number_length(text: &str) -> usize {
    let (mut has_point, mut last) = (false, b'e');
    let goes_on = |byte: &u8| {
        let fits = match byte {
            b'+' | b'-' => last == b'e',
            b'.' => !has_point,
            _ => byte.is_ascii_digit() || byte.eq_ignore_ascii_case(&b'e'),
        };
        last = byte.to_ascii_lowercase();
        has_point |= matches!(last, b'.' | b'e');
        fits
    };
    text.bytes().take_while(goes_on).count()
}
