//! Tells a script where something is in the window, so that no check is pinned to pixels.
//! `docs/testing.md` says how to ask.

use bevy::{math::DVec2, prelude::*, text::TextLayoutInfo, window::PrimaryWindow};
use serde::Deserialize;

use crate::{player::Screen, view::TableView};

/// What has been asked for. Whichever screen is shown answers within the frame.
#[derive(Resource, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Sought {
    /// A place on the table, in mm.
    Place(f64, f64),
    /// The middle of the shortest text on the screen that contains these words.
    Words(String),
}

/// The answer: a point in logical pixels, or `None` if what was sought is not shown.
#[derive(Event)]
pub(crate) struct Located(pub Option<Vec2>);

impl Sought {
    /// Answers for a screen that shows these `texts`, each with its middle.
    pub fn answer<'a>(
        &self,
        to_window: impl Fn(DVec2) -> Vec2,
        texts: impl Iterator<Item = (&'a str, Vec2)>,
        commands: &mut Commands,
    ) {
        commands.remove_resource::<Self>();
        commands.trigger(Located(match self {
            &Self::Place(x, y) => Some(to_window(DVec2::new(x, y))),
            Self::Words(words) => {
                let found = texts.filter(|(text, _)| text.contains(words));
                found.min_by_key(|(text, _)| text.len()).map(|(_, middle)| middle)
            }
        }));
    }
}

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Last, answer.run_if(not(in_state(Screen::Editor))));
}

fn answer(
    (sought, view): (If<Res<Sought>>, Res<TableView>),
    window: Single<&Window, With<PrimaryWindow>>,
    texts: Query<(&Text, &TextLayoutInfo, &ComputedNode, &UiGlobalTransform)>,
    mut commands: Commands,
) {
    let texts = texts.iter().filter_map(|(text, layout, node, transform)| {
        // A text need not fill its node.
        let middle = layout.glyphs.get(layout.glyphs.len() / 2)?.position - node.size / 2.0;
        Some((text.as_str(), (transform.translation + middle) / window.scale_factor()))
    });
    sought.answer(|place| view.to_window(place), texts, &mut commands);
}
