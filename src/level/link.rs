//! A table as an address. The level is in the fragment, which a browser sends to no server.
//!
//! `#abyss` names a built-in level. `#level-1=` is followed by any other's text as UTF-8, compressed
//! with zlib and written in unpadded base64url. The page itself follows `#open=`, which names a file.

use std::io::{Read, Write};

use base64::{Engine, engine::general_purpose::URL_SAFE_NO_PAD};
use flate2::{Compression, read::ZlibDecoder, write::ZlibEncoder};
use percent_encoding::percent_decode_str;

use crate::{
    format::{limits::FILE_BYTES, numerals::grouped, text::without_schema},
    level::{BuiltIn, Level},
};

/// The version that this program writes, and the newest that it reads.
const FORMAT: u32 = 1;

/// The most characters in a fragment. Firefox takes no address that is much longer.
const LONGEST: usize = 1_000_000;

/// Places where a link is often sent, and the most characters that a message there may have.
const MESSENGERS: [(&str, usize); 3] =
    [("Discord", 2000), ("Telegram", 4096), ("WhatsApp", 65_536)];

/// What a link leads to.
#[derive(Debug, PartialEq)]
pub(crate) enum Linked {
    BuiltIn(&'static BuiltIn),
    /// A level file, which has not been checked.
    File(Vec<u8>),
}

#[derive(Debug, PartialEq, thiserror::Error)]
pub(crate) enum LinkError {
    #[error("a link holds at most {LONGEST} characters, and this table needs more; send its file")]
    TooLong,
    #[error("its table is larger than the {} MB that a level may be", FILE_BYTES >> 20)]
    TooLarge,
    #[error("it is cut short or damaged; ask for the whole of it")]
    Damaged,
    #[error("a newer version of pinball made it")]
    Newer,
    #[error("it leads to a file, which only the site can fetch; download that file")]
    Elsewhere,
    #[error("it names no table")]
    Unknown,
}

/// The address of the site that this program's links lead to, if it has been told one.
pub(crate) fn site() -> Option<String> {
    let told = std::env::var("PINBALL_SITE").ok().or(option_env!("PINBALL_SITE").map(Into::into));
    told.filter(|site| !site.is_empty())
}

/// The link that opens the level with this `text` on a `site`.
pub(crate) fn to(text: &str, site: &str) -> Result<String, LinkError> {
    let (site, text) = (site.split('#').next().unwrap_or(site), without_schema(text));
    if let Some(level) = BuiltIn::ALL.iter().find(|level| without_schema(level.text) == text) {
        return Ok(format!("{site}#{}", level.name));
    }
    let mut encoder = ZlibEncoder::new(Vec::new(), Compression::best());
    let packed = encoder.write_all(text.as_bytes()).and_then(|()| encoder.finish());
    let data = URL_SAFE_NO_PAD.encode(packed.expect("a Vec takes any bytes"));
    let fragment = format!("level-{FORMAT}={data}");
    (fragment.len() <= LONGEST).then(|| format!("{site}#{fragment}")).ok_or(LinkError::TooLong)
}

/// A sentence for each way in which a `link` to a level falls short of its pack.
pub(crate) fn drawbacks(link: &str, level: &Level) -> Vec<String> {
    let refusing = Vec::from_iter(
        MESSENGERS.iter().filter(|(_, most)| link.len() > *most).map(|(name, _)| *name),
    );
    let too_long = (!refusing.is_empty()).then(|| {
        format!(
            "The link has {} characters, too many for a message on {}.",
            grouped(link.len() as u64),
            refusing.join(" or ")
        )
    });
    level
        .left_out()
        .map(|words| format!("A link has no media. {words}"))
        .into_iter()
        .chain(too_long)
        .collect()
}

/// The fragment of a link as a message has left it: percent-encoded, broken over lines that may be
/// quoted, or with the punctuation of its sentence after it.
fn cleaned(link: &str) -> String {
    let link = percent_decode_str(link).decode_utf8_lossy();
    let fragment = link.split_once('#').map_or(&link[..], |(_, fragment)| fragment);
    let letters = fragment.chars().filter(|&letter| !letter.is_whitespace() && letter != '>');
    letters.take_while(|&letter| letter.is_ascii_alphanumeric() || "-_=".contains(letter)).collect()
}

/// Reads a link, or only its fragment.
pub(crate) fn read(link: &str) -> Result<Linked, LinkError> {
    let fragment = &cleaned(link)[..];
    if fragment.len() > LONGEST {
        return Err(LinkError::TooLong);
    } else if fragment.starts_with("open=") {
        return Err(LinkError::Elsewhere);
    }
    if let Some(level) = BuiltIn::ALL.iter().find(|level| level.name.eq_ignore_ascii_case(fragment))
    {
        return Ok(Linked::BuiltIn(level));
    }
    let rest = fragment.strip_prefix("level-").ok_or(LinkError::Unknown)?;
    let (format, data) = rest.split_once('=').ok_or(LinkError::Damaged)?;
    if format.parse::<u32>().map_err(|_| LinkError::Damaged)? > FORMAT {
        return Err(LinkError::Newer);
    }
    let packed =
        URL_SAFE_NO_PAD.decode(data.trim_end_matches('=')).map_err(|_| LinkError::Damaged)?;
    let mut bytes = Vec::new();
    let unpacked =
        ZlibDecoder::new(&packed[..]).take(FILE_BYTES as u64 + 1).read_to_end(&mut bytes);
    match unpacked {
        Ok(length) if length > FILE_BYTES => Err(LinkError::TooLarge),
        Ok(1..) => Ok(Linked::File(bytes)),
        _ => Err(LinkError::Damaged),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const SITE: &str = "https://example.org/pinball/";
    const LEVEL: &str = include_str!("../../tests/formats/level-1.toml");

    #[test]
    fn a_link_carries_its_text_whole() {
        let text = "name = '<b>Ünï 球</b> & #1'\n";
        assert_eq!(read(&to(text, SITE).unwrap()), Ok(Linked::File(text.into())));
    }

    #[test]
    fn a_link_survives_what_messages_do_to_it() {
        let link = to(LEVEL, SITE).unwrap();
        let lines = Vec::from_iter(link.as_bytes().chunks(72).map(String::from_utf8_lossy));
        let encoded =
            percent_encoding::utf8_percent_encode(&link, percent_encoding::NON_ALPHANUMERIC);
        let sent = [
            format!("{link}."),
            format!("({link})"),
            format!("<{link}>, and enjoy"),
            format!("[it]({link})!"),
            format!("{link}%29."),
            lines.join("\r\n"),
            lines.join("\n> "),
            lines.join("%20"),
            encoded.to_string(),
        ];
        sent.iter().for_each(|sent| assert_eq!(read(sent), read(&link), "{sent}"));
        assert_eq!(read(&format!("{SITE}#sunny%2Dpier).")), read("sunny-pier"));
        assert!(read(&link).is_ok() && read("sunny-pier").is_ok());
    }

    #[test]
    fn a_links_drawbacks_are_its_media_and_its_length() {
        let [plain, pictured] = ["", "picture = [{ file = 'a.png' }]"].map(|more| {
            Level::parse(format!("format = 1\nname = ''\nsize = [9, 9]\n{more}")).unwrap()
        });
        assert!(drawbacks(&"a".repeat(2000), &plain).is_empty());
        assert_eq!(
            drawbacks(&"a".repeat(4300), &pictured),
            [
                "A link has no media. It leaves out a.png.",
                "The link has 4,300 characters, too many for a message on Discord or Telegram."
            ]
        );
    }

    #[test]
    fn the_frozen_link_opens() {
        let link = include_str!("../../tests/formats/link-1.txt");
        assert_eq!(read(link), Ok(Linked::File(without_schema(LEVEL).into())));
    }

    #[test]
    fn a_built_in_table_has_a_short_address() {
        for level in BuiltIn::ALL {
            let link = to(level.text, &format!("{SITE}#old")).unwrap();
            assert_eq!(link, format!("{SITE}#{}", level.name));
            assert_eq!(read(&link), Ok(Linked::BuiltIn(level)));
        }
    }

    #[test]
    fn a_link_that_is_cut_anywhere_in_its_table_is_refused() {
        let link = to(LEVEL, "").unwrap();
        for end in "#level-".len()..link.len() {
            assert_eq!(read(&link[..end]), Err(LinkError::Damaged), "{end} of {}", link.len());
        }
    }

    #[test]
    fn a_link_past_the_limits_or_from_a_newer_version_is_refused() {
        let swollen = to(&" ".repeat(FILE_BYTES + 1), SITE).unwrap();
        assert_eq!(read(&swollen), Err(LinkError::TooLarge));
        assert_eq!(read(&"A".repeat(LONGEST + 1)), Err(LinkError::TooLong));
        assert_eq!(read("#level-2=AAAA"), Err(LinkError::Newer));
        assert_eq!(read("#abys"), Err(LinkError::Unknown));
    }
}
