//! The kinds of value that a level file holds.

use std::fmt;

use bevy::{color::Srgba, math::DVec2};
use serde::{
    Deserialize, Deserializer,
    de::{self, SeqAccess, Visitor},
};

/// An integer or a float.
#[derive(Clone, Copy, Debug)]
pub(in crate::level) struct Number(pub f64);

impl<'de> Deserialize<'de> for Number {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct Expected;
        impl Visitor<'_> for Expected {
            type Value = Number;

            fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
                f.write_str("a number")
            }

            fn visit_f64<E>(self, value: f64) -> Result<Number, E> {
                Ok(Number(value))
            }

            fn visit_i64<E>(self, value: i64) -> Result<Number, E> {
                Ok(Number(value as f64))
            }
        }
        deserializer.deserialize_any(Expected)
    }
}

/// `[x, y]`.
#[derive(Clone, Copy, Debug)]
pub(in crate::level) struct Pair(pub DVec2);

impl<'de> Deserialize<'de> for Pair {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct Expected;
        impl<'de> Visitor<'de> for Expected {
            type Value = Pair;

            fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
                f.write_str("a pair of numbers, `[x, y]`")
            }

            fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<Pair, A::Error> {
                let (mut pair, mut count) = ([0.0; 2], 0);
                while let Some(Number(number)) = list.next_element()? {
                    pair[count % 2] = number;
                    count += 1;
                }
                let advice =
                    if count > 2 { " (write decimals with a point, as in 0.5)" } else { "" };
                match count {
                    2 => Ok(Pair(pair.into())),
                    _ => Err(de::Error::custom(format!(
                        "expected two numbers, `[x, y]`, found {count}{advice}"
                    ))),
                }
            }
        }
        deserializer.deserialize_any(Expected)
    }
}

/// `"#rrggbb"`, with two more digits for opacity if wanted.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(try_from = "String")]
pub(in crate::level) struct Color(pub Srgba);

impl TryFrom<String> for Color {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        let digits =
            text.strip_prefix('#').filter(|digits| digits.bytes().all(|it| it.is_ascii_hexdigit()));
        let color = digits.and_then(|digits| Srgba::hex(digits).ok());
        color.map(Self).ok_or_else(|| format!("`{text}` is not a colour like \"#ff8800\""))
    }
}

/// One colour, or a list to blend from top to bottom.
#[derive(Clone, Debug)]
pub(in crate::level) struct Colors(pub Vec<Srgba>);

impl<'de> Deserialize<'de> for Colors {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct Expected;
        impl<'de> Visitor<'de> for Expected {
            type Value = Colors;

            fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
                f.write_str("a colour like \"#ff8800\", or a list of them")
            }

            fn visit_str<E: de::Error>(self, text: &str) -> Result<Colors, E> {
                Color::try_from(text.to_owned())
                    .map(|Color(color)| Colors(vec![color]))
                    .map_err(E::custom)
            }

            fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<Colors, A::Error> {
                let mut colors = Vec::new();
                while let Some(Color(color)) = list.next_element()? {
                    colors.push(color);
                }
                if colors.is_empty() {
                    return Err(de::Error::custom("the list of colours is empty"));
                }
                Ok(Colors(colors))
            }
        }
        deserializer.deserialize_any(Expected)
    }
}
