//! Listens to the keyboard between frames.
//!
//! winit's key events carry no time, so each is stamped as it arrives. That works only while the event
//! loop is free, so the program waits for its next frame there, and not in the display's swap chain.
//! Bevy answers every event with an update of the whole app, and an update that comes before its frame
//! is due only stamps the keys.

use std::time::Duration;

use bevy::{
    ecs::schedule::{InternedScheduleLabel, ScheduleLabel},
    platform::time::Instant,
    prelude::*,
    render::{Render, RenderApp, RenderSystems, view::prepare_windows},
    time::TimeUpdateStrategy,
    window::{PrimaryWindow, WindowEvent},
    winit::{UpdateMode, WINIT_WINDOWS, WinitSettings},
};

use super::pacing;
use crate::player::{Control, Screen, Timestamp};

/// The refresh rate of a display that does not tell, in Hz.
const USUAL_RATE: f64 = 60.0;
/// The time between two questions about the display's refresh rate.
const RECHECK: Duration = Duration::from_secs(1);
/// A frame is due this long before its time, since winit's timer starts a little before ours.
const LEEWAY: Duration = Duration::from_millis(1);

/// Each update of the main app, and of the render app.
#[derive(ScheduleLabel, Clone, Debug, PartialEq, Eq, Hash)]
struct Wake;

/// Whether this update is a frame. Both apps have it.
#[derive(Resource, Clone, Copy)]
struct IsFrame(bool);

#[derive(Resource)]
struct Frames {
    began: Instant,
    due: Instant,
    /// The display's refresh period, and when that was found.
    period: Option<(Duration, Instant)>,
    /// How long the last frame waited for the swap chain.
    blocked: Duration,
}

/// How long the render app last waited for the swap chain, and when that began.
#[derive(Resource)]
struct Blocked(Duration, Instant);

pub(super) fn plugin(app: &mut App) {
    let now = Instant::now();
    let frame = app.main_mut().update_schedule.replace(Wake.intern());
    app.insert_resource(IsFrame(true))
        .insert_resource(Frames { began: now, due: now, period: None, blocked: Duration::ZERO })
        .add_systems(Wake, (stamp_keys, begin_frame, run_in_frames(frame)).chain_ignore_deferred());

    let Some(render) = app.get_sub_app_mut(RenderApp) else { return };
    let (frame, mut extract) =
        (render.update_schedule.replace(Wake.intern()), render.take_extract());
    let start = |mut blocked: ResMut<Blocked>| blocked.1 = Instant::now();
    let stop = |mut blocked: ResMut<Blocked>| blocked.0 = blocked.1.elapsed();
    render
        .insert_resource(Blocked(Duration::ZERO, now))
        .add_systems(
            Render,
            (start.before(prepare_windows), stop.after(prepare_windows))
                .in_set(RenderSystems::PrepareViews),
        )
        .add_systems(Wake, run_in_frames(frame))
        .set_extract(move |main, render| {
            let is_frame = *main.resource::<IsFrame>();
            render.insert_resource(is_frame);
            main.resource_mut::<Frames>().blocked = render.resource::<Blocked>().0;
            extract.iter_mut().filter(|_| is_frame.0).for_each(|extract| extract(main, render));
        });
}

fn run_in_frames(schedule: Option<InternedScheduleLabel>) -> impl FnMut(&mut World) {
    move |world| {
        if let Some(schedule) = schedule.filter(|_| world.resource::<IsFrame>().0) {
            world.run_schedule(schedule);
        }
    }
}

fn stamp_keys(
    (was_frame, frames): (Res<IsFrame>, Res<Frames>),
    mut events: MessageReader<WindowEvent>,
    mut timestamps: MessageWriter<Timestamp>,
) {
    // A key that came during a frame is taken to have come in the middle of it.
    let deaf_for = if was_frame.0 { frames.began.elapsed() } else { Duration::ZERO };
    let at = Instant::now() - deaf_for / 2;
    timestamps.write_batch(events.read().filter_map(|event| {
        let WindowEvent::KeyboardInput(input) = event else { return None };
        (!input.repeat)
            .then(|| Timestamp::new(Control::Key(input.key_code), input.state.is_pressed(), at))
    }));
}

/// Decides whether this update is a frame, and if it is, when the next is due.
fn begin_frame(
    (mut is_frame, mut frames): (ResMut<IsFrame>, ResMut<Frames>),
    (screen, window): (Res<State<Screen>>, Query<Entity, With<PrimaryWindow>>),
    (mut time, mut winit): (ResMut<TimeUpdateStrategy>, ResMut<WinitSettings>),
) {
    // The editor draws a frame for each event, and none at rest.
    let (now, is_paced) = (Instant::now(), *screen != Screen::Editor);
    is_frame.0 = !is_paced || now + LEEWAY >= frames.due;
    if !is_frame.0 {
        return;
    }
    // Bevy would take the time at which the last frame ended.
    *time = TimeUpdateStrategy::ManualInstant(now);
    frames.period.take_if(|(_, found)| now - *found > RECHECK);
    let (period, _) =
        *frames.period.get_or_insert_with(|| (refresh_period(window.single().ok()), now));
    (frames.began, frames.due) = (now, pacing::next_due(frames.due, now, period, frames.blocked));
    if is_paced {
        let wait = frames.due.saturating_duration_since(now);
        let mode = UpdateMode::Reactive {
            wait,
            react_to_device_events: false,
            react_to_user_events: true,
            react_to_window_events: true,
        };
        *winit = WinitSettings { focused_mode: mode, unfocused_mode: mode };
    }
}

fn refresh_period(window: Option<Entity>) -> Duration {
    let millihertz = WINIT_WINDOWS.with_borrow(|windows| {
        windows.get_window(window?)?.current_monitor()?.refresh_rate_millihertz()
    });
    let rate =
        millihertz.filter(|&rate| rate > 0).map_or(USUAL_RATE, |rate| f64::from(rate) / 1000.0);
    Duration::from_secs_f64(1.0 / rate)
}
