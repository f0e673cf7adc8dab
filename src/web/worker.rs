//! What a web worker runs.

use wasm_bindgen::prelude::wasm_bindgen;

use crate::{
    editor, media::model::Bake, platform::background::serve, player::FindDrills,
    view::sprites::Repaint, window::Render,
};

/// Answers a request for the work of this `name`.
#[wasm_bindgen]
pub fn work(name: &str, request: &[u8]) -> Option<Vec<u8>> {
    serve::<Repaint>(name, request)
        .or_else(|| serve::<Bake>(name, request))
        .or_else(|| serve::<Render>(name, request))
        .or_else(|| serve::<FindDrills>(name, request))
        .or_else(|| editor::serve(name, request))
}
