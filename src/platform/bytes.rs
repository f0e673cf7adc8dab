//! The contents of a file, which are cheap to clone and can be sent to a web worker.

use std::sync::Arc;

use bevy::prelude::Deref;

#[derive(Clone, Debug, Deref, PartialEq, Eq)]
#[cfg_attr(
    target_family = "wasm",
    derive(serde::Serialize, serde::Deserialize),
    serde(into = "serde_bytes::ByteBuf", from = "serde_bytes::ByteBuf")
)]
pub(crate) struct Bytes(pub Arc<[u8]>);

/// Sound formats that `infer` does not know, each with the first bytes of its files.
const SIGNATURES: [(&[u8], &str); 6] = [
    (b"RF64", "RF64"),
    (b"riff", "Wave64"),
    (b"caff", "CAF"),
    (b".snd", "AU"),
    (b"wvpk", "WavPack"),
    (b"\xff\xfd", "MP2"),
];

impl Bytes {
    /// Says that the file is not in one of the `wanted` formats, and names its format if that is
    /// known. The message is written to follow the file's name.
    pub fn not_one_of(&self, wanted: &str) -> String {
        let listed = SIGNATURES.iter().find(|(start, _)| self.starts_with(start));
        let name = match infer::get(self)
            .map(|kind| kind.extension())
            .or(listed.map(|signature| signature.1))
        {
            None => return format!("is not a {wanted} file"),
            Some("opus") => "Opus".into(),
            Some("heif") => "HEIC".into(),
            Some(extension) => extension.to_uppercase(),
        };
        format!("is not a {wanted} file: it is {name}, so convert it to one of those")
    }
}

#[cfg(target_family = "wasm")]
impl From<Bytes> for serde_bytes::ByteBuf {
    fn from(bytes: Bytes) -> Self {
        bytes.to_vec().into()
    }
}

#[cfg(target_family = "wasm")]
impl From<serde_bytes::ByteBuf> for Bytes {
    fn from(bytes: serde_bytes::ByteBuf) -> Self {
        Self(bytes.into_vec().into())
    }
}
