//! Fits the first window to a small screen.

use bevy::{
    prelude::*,
    window::{Monitor, PrimaryMonitor, PrimaryWindow},
};

/// The room that a title bar and a task bar take, in logical pixels.
const BARS: Vec2 = Vec2::new(0.0, 80.0);

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, fit.run_if(any_with_component::<Monitor>.and_then(run_once)));
}

/// Maximises a window that is too large. Only the window manager knows the room that its bars
/// leave.
fn fit(
    monitors: Query<(&Monitor, Has<PrimaryMonitor>)>,
    mut window: Single<&mut Window, With<PrimaryWindow>>,
) {
    let Some((monitor, _)) = monitors.iter().max_by_key(|&(_, is_primary)| is_primary) else {
        return;
    };
    let screen = monitor.physical_size().as_vec2() / monitor.scale_factor as f32;
    if screen.min_element() > 0.0 && (window.size() + BARS).cmpgt(screen).any() {
        let size = window.size().min(screen);
        window.resolution.set(size.x, size.y);
        window.set_maximized(true);
    }
}
