//! How fast the game is running, shown with the colliders.

use std::time::Duration;

use bevy::prelude::*;
use web_time::Instant;

use super::style::{BRIGHT, Fonts};
use crate::player::DebugAids;

/// The figures are averaged over this long.
const WINDOW: Duration = Duration::from_secs(5);

#[derive(Resource)]
pub(in crate::window) struct Meter {
    launched: Instant,
    /// The time from the launch until the first frame had been drawn.
    first_frame: Option<Duration>,
    since: Instant,
    frames: u32,
    ticks_began: Instant,
    ticking: Duration,
    words: String,
}

impl Default for Meter {
    fn default() -> Self {
        let now = Instant::now();
        Self {
            launched: now,
            first_frame: None,
            since: now,
            frames: 0,
            ticks_began: now,
            ticking: default(),
            words: default(),
        }
    }
}

#[derive(Component)]
struct Figures;

pub(super) fn plugin(app: &mut App) {
    let begin = |mut meter: ResMut<Meter>| meter.ticks_began = Instant::now();
    let spawn = |fonts: Res<Fonts>, mut commands: Commands| {
        let corner =
            Node { position_type: PositionType::Absolute, left: px(8), bottom: px(6), ..default() };
        commands.spawn((Figures, fonts.regular("", 14.0, BRIGHT), corner, GlobalZIndex(1)));
    };
    app.add_systems(Startup, spawn).add_systems(
        RunFixedMainLoop,
        (
            begin.in_set(RunFixedMainLoopSystems::BeforeFixedMainLoop),
            count.in_set(RunFixedMainLoopSystems::AfterFixedMainLoop),
        ),
    );
}

fn count(
    mut meter: ResMut<Meter>,
    aids: Res<DebugAids>,
    mut text: Single<&mut Text, With<Figures>>,
) {
    let meter = &mut *meter;
    (meter.ticking, meter.frames) = (meter.ticking + meter.ticks_began.elapsed(), meter.frames + 1);
    if meter.frames > 1 {
        meter.first_frame.get_or_insert_with(|| meter.launched.elapsed());
    }
    let elapsed = meter.since.elapsed();
    if elapsed >= WINDOW {
        meter.words = format!(
            "{:.0} frames a second\nsimulation: {:.2}% of a core\nfirst frame: {:.2} s",
            f64::from(meter.frames) / elapsed.as_secs_f64(),
            100.0 * meter.ticking.div_duration_f64(elapsed),
            meter.first_frame.unwrap_or_default().as_secs_f64(),
        );
        (meter.since, meter.frames, meter.ticking) = (Instant::now(), 0, Duration::ZERO);
    }
    let words = if aids.colliders { meter.words.as_str() } else { "" };
    if text.0 != words {
        text.0 = words.into();
    }
}
