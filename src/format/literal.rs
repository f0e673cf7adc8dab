//! Values, written as a level's author would write them.

use std::fmt;

use bevy::{color::Srgba, math::DVec2};
use toml_writer::{ToTomlKey, ToTomlValue};

/// A list that would be longer than this, in bytes, gets a line for each item.
const LONGEST_LIST: usize = 90;

/// A TOML value. Its `Display` writes it as TOML.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Literal {
    Number(f64),
    Flag(bool),
    Text(String),
    List(Vec<Literal>),
    Table(Keys),
}

/// The keys of a table, in order.
pub(crate) type Keys = Vec<(String, Literal)>;

impl From<f64> for Literal {
    fn from(number: f64) -> Self {
        Self::Number(number)
    }
}

impl From<i32> for Literal {
    fn from(number: i32) -> Self {
        Self::Number(number.into())
    }
}

impl From<bool> for Literal {
    fn from(flag: bool) -> Self {
        Self::Flag(flag)
    }
}

/// The value of `{}`, which is an empty table to TOML and an empty block to Rust.
impl From<()> for Literal {
    fn from((): ()) -> Self {
        Self::Table(Keys::new())
    }
}

impl<T: Into<Literal>, const N: usize> From<[T; N]> for Literal {
    fn from(items: [T; N]) -> Self {
        items.into_iter().collect()
    }
}

impl From<&str> for Literal {
    fn from(text: &str) -> Self {
        Self::Text(text.into())
    }
}

impl From<DVec2> for Literal {
    fn from(pair: DVec2) -> Self {
        [pair.x, pair.y].into_iter().collect()
    }
}

impl From<Srgba> for Literal {
    fn from(color: Srgba) -> Self {
        Self::Text(color.to_hex().to_lowercase())
    }
}

impl<T: Into<Literal>> FromIterator<T> for Literal {
    fn from_iter<I: IntoIterator<Item = T>>(items: I) -> Self {
        Self::List(items.into_iter().map(Into::into).collect())
    }
}

impl fmt::Display for Literal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            // TOML's integers end at 64 bits.
            Self::Number(number) if number.abs() < 1e18 => (number + 0.0).fmt(f),
            Self::Number(number) if number.is_finite() => write!(f, "{number:e}"),
            Self::Number(number) => f.write_str(&number.to_toml_value()),
            Self::Flag(flag) => flag.fmt(f),
            Self::Text(text) => f.write_str(&text.to_toml_value()),
            Self::List(items) => {
                let items: Vec<_> = items.iter().map(Self::to_string).collect();
                match items.join(", ") {
                    line if line.len() <= LONGEST_LIST => write!(f, "[{line}]"),
                    _ => write!(f, "[\n    {},\n]", items.join(",\n    ")),
                }
            }
            Self::Table(keys) if keys.is_empty() => f.write_str("{}"),
            Self::Table(keys) => {
                let pairs: Vec<_> = keys.iter().map(|(key, value)| pair(&[key], value)).collect();
                write!(f, "{{ {} }}", pairs.join(", "))
            }
        }
    }
}

/// The colour that a level means by a text such as `#ff8800`.
pub(crate) fn read_color(text: &str) -> Option<Srgba> {
    let digits =
        text.strip_prefix('#').filter(|digits| digits.bytes().all(|byte| byte.is_ascii_hexdigit()));
    Srgba::hex(digits?).ok()
}

/// Writes `dotted.key = value`. A table of one key adds that to the dotted one.
pub(crate) fn pair(key: &[impl AsRef<str>], mut value: &Literal) -> String {
    let mut words: Vec<_> = key.iter().map(|word| word.as_ref().to_toml_key()).collect();
    while let Literal::Table(keys) = value
        && let [(word, only)] = &keys[..]
    {
        words.push(word.to_toml_key());
        value = only;
    }
    format!("{} = {value}", words.join("."))
}

/// One table of an array, such as a `[[wall]]`, with no line end after its last line.
pub(crate) fn entry(kind: &str, keys: &Keys) -> String {
    let lines = keys.iter().flat_map(|(key, value)| match value {
        Literal::Table(inner) if !inner.is_empty() => {
            inner.iter().map(|(second, value)| pair(&[key, second], value)).collect()
        }
        _ => vec![pair(&[key], value)],
    });
    lines.fold(format!("[[{kind}]]"), |text, line| text + "\n" + &line)
}

/// Rounds a number to `decimals` places.
pub(crate) fn rounded(number: f64, decimals: u32) -> f64 {
    let scale = f64::from(10_u32.pow(decimals));
    (number * scale).round() / scale + 0.0
}
