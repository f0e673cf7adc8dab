//! The layers of a table, which can be hidden while it is edited.

use super::schema::Kind;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Layer {
    Art,
    Lamps,
    Walls,
    Parts,
    Ramps,
}

impl Layer {
    pub const ALL: [Self; 5] = [Self::Art, Self::Lamps, Self::Walls, Self::Parts, Self::Ramps];

    pub fn of(kind: Kind) -> Self {
        match kind.name() {
            "paint" | "text" | "picture" | "figure" => Self::Art,
            "lamp" => Self::Lamps,
            "wall" | "post" | "rubber" | "gate" => Self::Walls,
            "ramp" | "deck" => Self::Ramps,
            _ => Self::Parts,
        }
    }
}

/// The hidden layers. Their parts are neither drawn nor selected, but a ball still meets them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(target_family = "wasm", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Hidden([bool; Layer::ALL.len()]);

impl Hidden {
    pub fn has(self, layer: Layer) -> bool {
        self.0[layer as usize]
    }

    pub fn shows(self, kind: Kind) -> bool {
        !self.has(Layer::of(kind))
    }

    pub fn set(&mut self, layer: Layer, is_hidden: bool) {
        self.0[layer as usize] = is_hidden;
    }
}
