//! The encodings that a level file may be in.

use std::borrow::Cow;

use yore::code_pages::CP1252;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Encoding {
    Utf8,
    Utf16Le,
    Utf16Be,
    Windows1252,
}

impl Encoding {
    /// The encoding of one of our files. Each starts with a byte order mark or an ASCII character,
    /// and in UTF-16 an ASCII character has one zero byte.
    pub fn of(bytes: &[u8]) -> Self {
        match bytes {
            [0xfe, 0xff, ..] | [0, _, ..] => Self::Utf16Be,
            [0xff, 0xfe, ..] | [_, 0, ..] => Self::Utf16Le,
            [0xef, 0xbb, 0xbf, ..] => Self::Utf8,
            _ if str::from_utf8(bytes).is_ok() => Self::Utf8,
            _ => Self::Windows1252,
        }
    }

    /// Decodes text. A byte order mark is kept, and an invalid sequence becomes U+FFFD.
    pub fn decode(self, bytes: &[u8]) -> Cow<'_, str> {
        let wide = |unit: fn([u8; 2]) -> u16| {
            let units = bytes.chunks(2).map(|pair| pair.try_into().map_or(0xfffd, unit));
            String::from_utf16_lossy(&Vec::from_iter(units)).into()
        };
        match self {
            Self::Utf8 => String::from_utf8_lossy(bytes),
            Self::Utf16Le => wide(u16::from_le_bytes),
            Self::Utf16Be => wide(u16::from_be_bytes),
            Self::Windows1252 => CP1252.decode(bytes),
        }
    }

    /// Encodes text, or returns `None` if this encoding lacks one of its letters.
    #[cfg(feature = "editor")]
    pub fn encode(self, text: &str) -> Option<Vec<u8>> {
        Some(match self {
            Self::Utf8 => text.into(),
            Self::Utf16Le => text.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            Self::Utf16Be => text.encode_utf16().flat_map(u16::to_be_bytes).collect(),
            Self::Windows1252 => CP1252.encode(text).ok()?.into_owned(),
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_bytes_that_windows_1252_leaves_undefined_read_as_they_do_on_the_web() {
        let bytes = b"\x80\x81\x8d\x8f\x90\x9d\x9f\xe9";
        assert_eq!(Encoding::of(bytes).decode(bytes), "€\u{81}\u{8d}\u{8f}\u{90}\u{9d}Ÿé");
    }
}
