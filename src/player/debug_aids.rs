//! The aids for looking closely at the physics and the rules.

use bevy::prelude::*;

/// Which aids are turned on.
#[derive(Resource, Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct DebugAids {
    /// Whether colliders, contacts, normals and velocities are drawn.
    pub colliders: bool,
    /// Whether time passes slowly.
    pub slow_motion: bool,
    /// Whether the rules debugger is shown.
    pub rules: bool,
}
