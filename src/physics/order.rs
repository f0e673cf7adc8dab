//! A stable order for entities of one kind.
//!
//! A query's order follows archetypes, so adding any component to one entity would change the order
//! of contacts and of random numbers, and with them the game.

use std::{
    marker::PhantomData,
    sync::atomic::{AtomicU64, Ordering},
};

use bevy::{
    ecs::{
        entity::EntityIndexSet,
        query::{IterQueryData, QueryData},
        system::SystemParam,
    },
    prelude::*,
};

/// A key that sorts entities as they were spawned. For the few flippers of a table, sorting by it in
/// each tick is quicker than fetching an [`Order`].
#[derive(Component, Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Reflect)]
#[reflect(Component)]
pub struct SpawnOrder(u64);

impl Default for SpawnOrder {
    fn default() -> Self {
        static NEXT: AtomicU64 = AtomicU64::new(0);
        Self(NEXT.fetch_add(1, Ordering::Relaxed))
    }
}

/// The entities that have a `C`, in the order in which they gained it.
#[derive(Resource, Deref)]
pub(crate) struct Order<C: Component>(#[deref] EntityIndexSet, PhantomData<C>);

/// A query over the entities that have a `C`, in their [`Order`].
#[derive(SystemParam)]
pub(crate) struct InOrder<'w, 's, C: Component, D: QueryData + 'static> {
    order: Res<'w, Order<C>>,
    /// The same query, for looking one entity up.
    pub query: Query<'w, 's, D, With<C>>,
}

impl<'s, C: Component, D: IterQueryData> InOrder<'_, 's, C, D> {
    pub fn iter_mut(&mut self) -> impl Iterator<Item = D::Item<'_, 's>> {
        self.query.iter_many_unique_mut(&self.order.0)
    }
}

/// Keeps an [`Order`] of the entities that have a `C`.
pub(crate) fn track<C: Component>(app: &mut App) {
    app.insert_resource(Order::<C>(default(), PhantomData))
        .add_observer(|add: On<Add, C>, mut order: ResMut<Order<C>>| {
            order.0.insert(add.entity);
        })
        .add_observer(|remove: On<Remove, C>, mut order: ResMut<Order<C>>| {
            order.0.shift_remove(&remove.entity);
        });
}
