//! The keys that put a part on a deck or a ramp.

use crate::format::{keys, values::Id};

keys! {
    /// The keys of a part that can be above the playfield.
    struct Placed {
        /// The deck or the ramp that it is on, if it is not on the playfield.
        layer: Option<Id> => "{deck ramp}",
    }
}

/// A `layer` or an `onto` key, which is followed once every part has been built.
pub(crate) struct LayerLink {
    pub part: usize,
    pub id: Id,
    pub is_twin: bool,
    pub is_exit: bool,
}
