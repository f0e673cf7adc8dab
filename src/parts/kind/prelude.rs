//! What the file of a kind of part usually needs.

pub(crate) use std::ops::Range;

pub(crate) use bevy::{
    math::{DVec2, DVec3},
    prelude::*,
};
pub(crate) use serde::{Deserialize, Serialize};

pub(crate) use super::{
    Builder, Built, Collider, Common, Draw, Kind, Line, Mirror, Motion, Moving, Part, PartKeys,
    Placed, Saved, Solid, StateCodec, Switching, Trigger, Wanted,
    fittings::{self, CHROME, NYLON, RIM},
    heading,
};
pub(crate) use crate::{
    format::{At, Problem, keys, numbers::*, values::*},
    geometry::{Polyline, Tripwire, angle_of},
    media::{
        audio::Effect,
        drawing::{Fill, Picture, STEEL, darker, lighter},
        model::{Dent, Finish, Glow, Model, Posture},
    },
    parts::cabinet::{Beat, GameRng, ImpactSwitch, Layers, Powered, Sensor, Sensors, Switches},
    physics::{Ball, Dragging, FreeBalls, InOrder, Layer, Position, Roll, Velocity, Wall},
};
