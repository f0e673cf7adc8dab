//! The state that `segment_collision` keeps between its runs, and the observers that keep it up to
//! date.

use bevy::{
    ecs::{
        entity_disabling::Disabled,
        lifecycle::Discard,
        query::{IterQueryData, QueryData, ROQueryItem},
        system::SystemParam,
    },
    prelude::*,
};

use super::{
    Ball, Contacts, Controls, Dragging, EnergySurplus, Hit, Layer, Position, Settings, Spin,
    Velocity, Wall,
    ball_order::BallOrder,
    init_tick_message,
    sweep::{Probe, Sweep},
    wall_index::WallIndex,
};

/// The state of `segment_collision`. It is one resource, because each resource costs a look-up in
/// every tick.
#[derive(Resource, Default)]
pub struct CollisionState {
    pub(super) walls: WallIndex,
    pub(crate) balls: BallOrder,
    pub(crate) sweep: Sweep,
}

impl CollisionState {
    /// A probe of one layer, or `None` if the walls have changed since the last tick.
    pub(crate) fn probe(&self, layer: Layer) -> Option<Probe<'_>> {
        self.walls.is_current().then(|| Probe::new(&self.sweep, &self.walls, layer))
    }
}

/// A query over the balls that are not being dragged, in their [`BallOrder`].
#[derive(SystemParam)]
pub(crate) struct FreeBalls<'w, 's, D: QueryData + 'static> {
    state: Res<'w, CollisionState>,
    /// The same query, for looking one ball up.
    pub query: Query<'w, 's, D, With<Ball>>,
}

impl<'s, D: IterQueryData> FreeBalls<'_, 's, D> {
    pub fn iter(&self) -> impl Iterator<Item = ROQueryItem<'_, 's, D>> {
        self.query.iter_many(&self.state.balls.free)
    }

    pub fn iter_mut(&mut self) -> impl Iterator<Item = D::Item<'_, 's>> {
        self.query.iter_many_unique_mut(&self.state.balls.free)
    }
}

/// Every ball, in its [`BallOrder`].
pub(crate) fn all_balls(world: &World) -> impl Iterator<Item = Entity> {
    world.resource::<CollisionState>().balls.all()
}

pub(super) fn plugin(app: &mut App) {
    init_tick_message::<Hit>(app);
    app.init_resource::<Settings>()
        .init_resource::<Controls>()
        .init_resource::<Contacts>()
        .register_type::<(Ball, Position, Velocity, Spin, Dragging, EnergySurplus)>()
        .register_type::<(Wall, Layer, Settings, Controls)>();
    let (world, mut state) = (app.world_mut(), CollisionState::default());
    for (ball, is_dragged) in
        world.query_filtered::<(Entity, Has<Dragging>), With<Ball>>().iter(world)
    {
        state.balls.place(ball, is_dragged);
    }
    app.insert_resource(state)
        .add_observer(add_ball)
        .add_observer(remove_ball)
        .add_observer(let_go)
        .add_observer(|_: On<Insert, Wall>, mut state: ResMut<CollisionState>| {
            state.walls.outdate()
        })
        .add_observer(|_: On<Discard, Wall>, mut state: ResMut<CollisionState>| {
            state.walls.outdate()
        })
        .add_observer(change_layer);
}

fn add_ball(
    add: On<Add, (Ball, Dragging)>,
    balls: Query<Has<Dragging>, (With<Ball>, Allow<Disabled>)>,
    mut state: ResMut<CollisionState>,
) {
    if let Ok(is_dragged) = balls.get(add.entity) {
        state.balls.place(add.entity, is_dragged);
    }
}

fn remove_ball(remove: On<Remove, Ball>, mut state: ResMut<CollisionState>) {
    state.balls.remove(remove.entity);
}

/// Puts a released ball back among the free ones. That waits for the removal to finish, because a
/// despawn removes [`Dragging`] too.
fn let_go(remove: On<Remove, Dragging>, mut commands: Commands) {
    let ball = remove.entity;
    commands.queue(move |world: &mut World| {
        if world.get::<Ball>(ball).is_some() {
            let is_dragged = world.get::<Dragging>(ball).is_some();
            world.resource_mut::<CollisionState>().balls.place(ball, is_dragged);
        }
    });
}

fn change_layer(
    insert: On<Insert, Layer>,
    walls: Query<&Layer, With<Wall>>,
    mut state: ResMut<CollisionState>,
) {
    if let Ok(&layer) = walls.get(insert.entity) {
        state.walls.set_layer(insert.entity, layer);
    }
}

/// Drops what the physics has cached from earlier ticks, so that it goes on as in a new world.
pub(crate) fn clear_caches(world: &mut World) {
    world.resource_mut::<CollisionState>().sweep = default();
    world.resource_mut::<Contacts>().generation += 1;
}
