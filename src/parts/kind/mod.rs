//! What every part has in common, and what a kind of part must provide.

mod builder;
mod draw;
pub(crate) mod fittings;
mod layers;
mod lines;
mod materials;
mod mirror;
mod names;
pub(crate) mod prelude;
mod saved;

use std::{any::Any, fmt::Debug, sync::Arc};

use bevy::{math::DVec2, prelude::*};

pub(crate) use self::{
    builder::{Builder, Built, PartKeys, heading},
    draw::{Blow, Collider, Draw, Motion, Moving},
    layers::{LayerLink, Placed},
    lines::Line,
    materials::{MaterialKeys, Solid},
    mirror::{Mirror, twin_name},
    names::{Meaning, Wanted},
    saved::{Saved, StateCodec},
};
use crate::{
    format::{
        ids::{PartId, Span},
        keys,
        values::{Id, Named},
    },
    geometry::{Capsule, Tripwire},
    media::{
        audio::Effect,
        model::{Finish, Glow, Skin},
    },
    parts::cabinet::Layers,
    physics::Wall,
};

keys! {
    /// The keys of every part.
    struct Common {
        /// A name of its own, for rules and reports.
        id: Option<Id>,
        /// Adds its reflection in `mirror_x`. The twin's id has `left` and `right` swapped.
        mirror: bool = false,
    }
}

/// One checked part of a level.
#[derive(Clone, Debug)]
pub(crate) struct Part {
    /// Its id. Only the separate lines of one wall or gate share an id.
    pub id: PartId,
    pub span: Span,
    /// The name of its table in a level file, such as `bumper`.
    pub kind_name: &'static str,
    pub color: Srgba,
    pub finish: Finish,
    /// How tall it is drawn, in mm.
    pub height: f64,
    /// The height of the surface that it is drawn on, in mm.
    pub floor: f64,
    /// The value of its `look` key, if its kind has one.
    pub look: &'static str,
    /// What setting it off is worth, if it is a scoring part.
    pub score: Option<u64>,
    /// Whether it starts on.
    pub on: bool,
    pub layers: Layers,
    pub kind: Arc<dyn Kind>,
}

/// A kind of part. No method has a default, so the compiler names any that a new kind leaves out.
pub(crate) trait Kind: Draw + DynEq + Debug + Send + Sync {
    /// Its reflection, for `mirror = true`.
    fn mirrored(&self, mirror: Mirror) -> Self
    where
        Self: Sized;

    /// A representative point, in mm, for labels and for the place of its sounds.
    fn middle(&self) -> DVec2;

    /// What a ball on its layer strikes, if that does not move.
    fn wall(&self) -> Option<&Wall>;

    /// Where a ball must get to in order to set it off.
    fn trigger(&self) -> Trigger;

    fn switching(&self) -> Switching;

    /// What is heard when it fires.
    fn sound(&self) -> Option<Effect>;

    /// Adds its own components to its entity, which has its id, its wall and its switch already.
    fn spawn(&self, entity: &mut EntityWorldMut);

    /// How its changing state is carried across a reload, and into a replay.
    fn saved_state(&self) -> Option<StateCodec>;
}

/// What sets a part off.
#[derive(Clone, Copy)]
pub(crate) enum Trigger {
    Nothing,
    /// A hit anywhere on its wall.
    Impact,
    /// A hit on one segment of its wall.
    Face(Capsule),
    Tripwire(Tripwire),
    /// Getting to any of its [`colliders`](Draw::colliders).
    Colliders,
}

/// What turning a part off does.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Switching {
    /// It only goes dark.
    Lights,
    /// It goes down out of the ball's way. A table prepares for that only if the part starts off,
    /// or a rule names it.
    Sinks,
    /// It stays where it is, and stops working. A table prepares for that only if the part starts
    /// off, or a rule names it.
    Idles,
    /// It stops working and goes dark, at a tilt too.
    Always,
    /// It stops working and goes dark, and it turns itself off when it has fired.
    OffWhenFired,
    /// It goes down, as it also does after a hit, until its bank or the turn is reset.
    DownWhenHit,
}

/// Equality between values whose types are not known.
pub(crate) trait DynEq: Any {
    fn dyn_eq(&self, other: &dyn Any) -> bool;
}

impl<T: Any + PartialEq> DynEq for T {
    fn dyn_eq(&self, other: &dyn Any) -> bool {
        other.downcast_ref() == Some(self)
    }
}

impl PartialEq for Part {
    fn eq(&self, other: &Self) -> bool {
        (&self.id, self.color, self.score, self.on, self.layers)
            == (&other.id, other.color, other.score, other.on, other.layers)
            && (self.finish, self.height, self.floor, self.look)
                == (other.finish, other.height, other.floor, other.look)
            && DynEq::dyn_eq(&*self.kind, &*other.kind)
    }
}

impl Part {
    /// The part as a `K`, if it is of that kind.
    pub fn get<K: Kind>(&self) -> Option<&K> {
        (&*self.kind as &dyn Any).downcast_ref()
    }

    pub fn is<K: Kind>(&self) -> bool {
        self.get::<K>().is_some()
    }

    pub fn wall(&self) -> Option<&Wall> {
        self.kind.wall()
    }

    pub fn middle(&self) -> DVec2 {
        self.kind.middle()
    }

    /// Whether a ball sets it off by bouncing off it, and not by passing or dropping in.
    pub fn is_struck(&self) -> bool {
        match self.kind.trigger() {
            Trigger::Impact | Trigger::Face(_) => true,
            Trigger::Colliders => self.kind_name == "toy",
            Trigger::Nothing | Trigger::Tripwire(_) => false,
        }
    }

    pub fn drops(&self) -> bool {
        self.kind.switching() == Switching::DownWhenHit
    }

    /// Whether being on lights it. A target or a lane is lit by its bank instead.
    pub fn is_lit_while_on(&self) -> bool {
        match self.kind.switching() {
            Switching::Lights | Switching::Always | Switching::OffWhenFired => true,
            Switching::Sinks => self.score.is_none(),
            Switching::Idles | Switching::DownWhenHit => false,
        }
    }

    pub fn starts_lit(&self) -> bool {
        self.on && self.is_lit_while_on()
    }

    /// The one of its kind's looks that it has.
    pub fn look<T: Named>(&self) -> T {
        T::NAMES.iter().find(|(name, _)| *name == self.look).unwrap_or(&T::NAMES[0]).1
    }

    pub fn skin(&self) -> Skin {
        self.finish.of(self.color)
    }

    /// Its light, at its own height on the table.
    pub fn light(&self) -> Option<Glow> {
        let glow = self.kind.light(self).filter(|glow| glow.color.alpha > 0.0)?;
        Some(glow.raised(self.floor))
    }
}
