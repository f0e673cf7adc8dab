//! Links for the clipboard, and files that are dropped on the window.

use bevy::{clipboard::Clipboard, prelude::*};

use crate::{
    format::terminal::tell,
    level::link,
    player::{
        Tell,
        opening::open_file,
        platform_request::{HasPlatform, PlatformRequest},
    },
};

/// Where `web/build --serve` serves the site.
const LOCAL_SITE: &str = "http://localhost:8000/";

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<HasPlatform>().add_observer(share).add_systems(Update, open_dropped_file);
}

/// Sharing is the only request that a desktop offers.
fn share(request: On<PlatformRequest>, mut clipboard: ResMut<Clipboard>, mut commands: Commands) {
    let site = link::site();
    let words = match link::to(&request.text, site.as_deref().unwrap_or(LOCAL_SITE)) {
        Err(error) => format!("This table cannot be shared: {error}."),
        Ok(link) if clipboard.set_text(link.clone()).is_err() => {
            tell(link);
            "The clipboard cannot be reached, so the link is in the terminal.".into()
        }
        Ok(_) if site.is_some() => "The link is copied.".into(),
        Ok(_) => format!(
            "The link is copied. It leads to {LOCAL_SITE}; set PINBALL_SITE for another site."
        ),
    };
    commands.trigger(Tell(words));
    request
        .left_out
        .iter()
        .for_each(|left_out| commands.trigger(Tell(format!("A link has no media. {left_out}"))));
}

fn open_dropped_file(mut drops: MessageReader<FileDragAndDrop>, mut commands: Commands) {
    let dropped = drops.read().filter_map(|drop| match drop {
        FileDragAndDrop::DroppedFile { path_buf, .. } => Some(path_buf.clone()),
        _ => None,
    });
    if let Some(path) = dropped.last() {
        commands.queue(move |world: &mut World| {
            if let Err(error) = open_file(world, &path) {
                tell(&error);
                world.trigger(Tell(error.lines().next().unwrap_or_default().into()));
            }
        });
    }
}
