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
