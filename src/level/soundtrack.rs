//! A level's music and recorded sounds.

use crate::{
    format::{
        ids::{ClipId, MusicId},
        values::FileName,
    },
    media::audio::{Effect, Kit, Piece},
};

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Soundtrack {
    pub kit: Kit,
    /// What plays unless a mode has its own.
    pub theme: Option<MusicId>,
    pub music: Vec<Music>,
    pub clips: Vec<RecordedClip>,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Music {
    pub id: MusicId,
    /// The piece for the synthesiser. With a `file` it has no tracks, and gives only the beat.
    pub piece: Piece,
    pub file: Option<FileName>,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct RecordedClip {
    pub id: Option<ClipId>,
    pub file: FileName,
    pub replaces: Vec<Effect>,
}
