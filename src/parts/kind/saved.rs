//! The state of a part that outlives its entity.

use bevy::{ecs::component::Mutable, prelude::*};
use serde::{Serialize, de::DeserializeOwned};
use serde_json::Value as Json;

/// A component that is carried across a reload, and stored in a replay that starts in mid-game.
pub(crate) trait Saved: Component<Mutability = Mutable> {
    /// Its name in a replay's file. This name and the form of [`State`](Self::State) are part of
    /// that format.
    const KEY: &'static str;

    type State: Serialize + DeserializeOwned;

    fn save(&self) -> Self::State;

    fn load(&mut self, state: Self::State);

    /// Whether play could have led to a state that was read from a file.
    fn is_plausible(_: &Self::State) -> bool {
        true
    }
}

/// The functions of a [`Saved`] component, with its type erased.
#[derive(Clone, Copy)]
pub(crate) struct StateCodec {
    pub key: &'static str,
    pub save: fn(EntityRef) -> Option<Json>,
    pub load: fn(&mut EntityWorldMut, &Json),
    pub is_plausible: fn(&Json) -> bool,
}

impl StateCodec {
    pub fn of<C: Saved>() -> Self {
        fn read<C: Saved>(json: &Json) -> Option<C::State> {
            serde::Deserialize::deserialize(json).ok()
        }
        Self {
            key: C::KEY,
            save: |entity| serde_json::to_value(entity.get::<C>()?.save()).ok(),
            load: |entity, json| {
                if let Some((mut component, state)) = entity.get_mut::<C>().zip(read::<C>(json)) {
                    component.load(state);
                }
            },
            is_plausible: |json| read::<C>(json).is_some_and(|state| C::is_plausible(&state)),
        }
    }
}
