//! Messages that a tick writes, for readers both in the tick and in the frame.
//!
//! During a tick `Messages<M>` holds only that tick's. Where a [`TickPlugin`](super::TickPlugin)
//! makes frames out of ticks, between ticks it holds the whole frame's. The two buffers are swapped,
//! as Bevy swaps `Time` round its fixed schedules.

use bevy::{ecs::message::MessageRegistry, prelude::*};

use super::schedule::{Core, Tick, TickEnd, TickStart};

/// Whichever of the two buffers is not in `Messages<M>` now.
#[derive(Resource)]
struct Spare<M: Message>(Messages<M>);

/// Whether messages are kept for a whole frame. It lets a `TickPlugin` be added before or after the
/// plugins that have messages.
#[derive(Resource)]
enum FrameBuffers {
    /// There is no `TickPlugin` yet. Each function adds the buffer of one type of message.
    Waiting(Vec<fn(&mut App)>),
    Added,
}

/// Adds a message that a tick writes. Its owner clears it in each tick, before any is written.
pub(crate) fn init_tick_message<M: Message + Clone>(app: &mut App) {
    app.init_resource::<Messages<M>>();
    match &mut *app.world_mut().get_resource_or_insert_with(|| FrameBuffers::Waiting(Vec::new())) {
        FrameBuffers::Waiting(waiting) => return waiting.push(add_frame_buffer::<M>),
        FrameBuffers::Added => {}
    }
    add_frame_buffer::<M>(app);
}

/// Makes every message of a tick last as an ordinary Bevy message does.
pub(super) fn keep_for_frames(app: &mut App) {
    let before = app.world_mut().remove_resource::<FrameBuffers>();
    app.insert_resource(FrameBuffers::Added);
    if let Some(FrameBuffers::Waiting(waiting)) = before {
        waiting.into_iter().for_each(|add| add(app));
    }
}

fn add_frame_buffer<M: Message + Clone>(app: &mut App) {
    MessageRegistry::register_message::<M>(app.world_mut());
    app.insert_resource(Spare::<M>(default())).add_systems(
        Tick,
        (enter_tick::<M>.in_set(Core).before(TickStart), leave_tick::<M>.in_set(TickEnd)),
    );
}

fn enter_tick<M: Message>(mut messages: ResMut<Messages<M>>, mut spare: ResMut<Spare<M>>) {
    std::mem::swap(&mut *messages, &mut spare.0);
    messages.clear();
}

fn leave_tick<M: Message + Clone>(mut messages: ResMut<Messages<M>>, mut spare: ResMut<Spare<M>>) {
    std::mem::swap(&mut *messages, &mut spare.0);
    messages.extend(spare.0.iter_current_update_messages().cloned());
}
