//! A stable order for entities of one kind.
//!
//! A query's order follows archetypes, so adding any component to one ball would change the order
//! of contacts and of random numbers, and with them the game. An [`Order`] depends only on when its
//! entities were added and removed. Recorded games rely on the exact rule: a new entity goes last,
//! and the last takes the place of one that is removed.

use std::{
    marker::PhantomData,
    sync::atomic::{AtomicU64, Ordering},
};

use bevy::{
    ecs::{
        entity::EntityIndexSet,
        entity_disabling::Disabled,
        query::{IterQueryData, QueryData, QueryFilter, ROQueryItem},
        system::SystemParam,
    },
    prelude::*,
};

use super::{Ball, Dragging};

/// The entities that have a `C`. `Order<Ball>` leaves out the balls that are being dragged.
#[derive(Resource)]
pub struct Order<C: Component>(EntityIndexSet, PhantomData<C>);

impl<C: Component> Order<C> {
    pub(crate) fn iter(&self) -> impl Iterator<Item = Entity> {
        self.0.iter().copied()
    }

    pub(crate) fn entities(&self) -> &EntityIndexSet {
        &self.0
    }

    pub(crate) fn len(&self) -> usize {
        self.0.len()
    }

    #[inline]
    pub(super) fn starts_with(&self, entities: &[Entity]) -> bool {
        // With no early exit the loop is vectorised.
        let pairs = self.0.as_slice().iter().zip(entities);
        pairs.fold(0, |differ, (own, entity)| differ | own.to_bits() ^ entity.to_bits()) == 0
    }

    /// Moves these entities to the end, in the order given.
    pub(crate) fn move_to_end(&mut self, entities: &[Entity]) {
        let moved: EntityIndexSet =
            entities.iter().copied().filter(|entity| self.0.contains(entity)).collect();
        self.0.retain(|entity| !moved.contains(entity));
        self.0.extend(moved);
    }
}

/// A query over the entities that have a `C`, in their [`Order`].
#[derive(SystemParam)]
pub(crate) struct InOrder<'w, 's, C: Component, D: QueryData + 'static> {
    order: Res<'w, Order<C>>,
    /// The same query, for looking one entity up.
    pub query: Query<'w, 's, D, With<C>>,
}

impl<'s, C: Component, D: IterQueryData> InOrder<'_, 's, C, D> {
    pub fn iter(&self) -> impl Iterator<Item = ROQueryItem<'_, 's, D>> {
        self.query.iter_many(&self.order.0)
    }

    pub fn iter_mut(&mut self) -> impl Iterator<Item = D::Item<'_, 's>> {
        self.query.iter_many_unique_mut(&self.order.0)
    }
}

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

/// Every ball: the free ones in their order, and then the dragged ones.
pub(crate) fn all_balls(world: &World) -> impl Iterator<Item = Entity> {
    world.resource::<Order<Ball>>().iter().chain(world.resource::<Order<Dragging>>().iter())
}

/// Keeps an [`Order`] of the entities that have a `C`.
pub(crate) fn track<C: Component>(app: &mut App) {
    track_filtered::<C, ()>(app);
}

pub(super) fn plugin(app: &mut App) {
    track::<Dragging>(app);
    track_filtered::<Ball, Without<Dragging>>(app);
    app.add_observer(pick_up).add_observer(put_down);
}

fn track_filtered<C: Component, F: QueryFilter + 'static>(app: &mut App) {
    let world = app.world_mut();
    let present = world.query_filtered::<Entity, (With<C>, F)>().iter(world).collect();
    app.insert_resource(Order::<C>(present, PhantomData));
    app.add_observer(
        |add: On<Add, C>, wanted: Query<(), (F, Allow<Disabled>)>, mut order: ResMut<Order<C>>| {
            if wanted.contains(add.entity) {
                order.0.insert(add.entity);
            }
        },
    );
    app.add_observer(|remove: On<Remove, C>, mut order: ResMut<Order<C>>| {
        order.0.swap_remove(&remove.entity);
    });
}

fn pick_up(add: On<Add, Dragging>, mut free: ResMut<Order<Ball>>) {
    free.0.swap_remove(&add.entity);
}

/// It waits for the removal to finish, because a despawn removes [`Dragging`] too.
fn put_down(remove: On<Remove, Dragging>, mut commands: Commands) {
    let ball = remove.entity;
    commands.queue(move |world: &mut World| {
        if world.get::<Ball>(ball).is_some() && world.get::<Dragging>(ball).is_none() {
            world.resource_mut::<Order<Ball>>().0.insert(ball);
        }
    });
}
