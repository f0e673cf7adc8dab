//! A colour or a blend of colours, and how a level gives one.

use bevy::color::Srgba;
use serde_json::Value as Json;

use crate::format::{
    Problem,
    reader::{Node, Reader, Value},
    values::Several,
};

/// Colours blended across a shape. In a checked level there is at least one.
#[derive(Clone, Debug, Default, PartialEq)]
#[cfg_attr(target_family = "wasm", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Fill(pub Vec<Srgba>);

impl Value for Fill {
    fn read(node: &Node, key: &str, reader: &mut Reader) -> Result<Self, Problem> {
        Several::read(node, key, reader).map(|Several(colors)| Self(colors))
    }

    fn schema() -> Json {
        Several::<Srgba>::schema()
    }
}
