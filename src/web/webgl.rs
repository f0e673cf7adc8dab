//! Blending in sRGB on WebGL2.
//!
//! For that Bevy draws to an `Rgba8Unorm` texture, and asks for a second view of any such texture,
//! which WebGL2 cannot give. It asks for none of an `Rgb10a2Unorm` texture, which blends the same.

use bevy::{
    prelude::*,
    render::{
        Render, RenderApp, RenderSystems, render_resource::TextureFormat, view::ExtractedView,
    },
};

pub(super) fn plugin(app: &mut App) {
    let swap =
        swap_format.after(RenderSystems::ExtractCommands).before(RenderSystems::PrepareMeshes);
    app.sub_app_mut(RenderApp).add_systems(Render, swap);
}

fn swap_format(mut views: Query<&mut ExtractedView>) {
    for mut view in views.iter_mut().filter(|it| it.target_format == TextureFormat::Rgba8Unorm) {
        view.target_format = TextureFormat::Rgb10a2Unorm;
    }
}
