//! Draws the game straight onto the page's canvas.
//!
//! Bevy blends in sRGB on a texture with two views, which WebGL2 cannot give, and then converts
//! every pixel three times on its way to the screen. Our pictures have their final colours, so they
//! are drawn as they are, to a surface that is not sRGB. The editor's camera is left to Bevy.

use bevy::{
    camera::{CameraOutputMode, CompositingSpace, NormalizedRenderTarget},
    core_pipeline::core_2d::Transparent2d,
    ecs::{schedule::ScheduleLabel, system::SystemParam},
    prelude::*,
    render::{
        Render, RenderApp, RenderSystems,
        camera::{CameraRenderGraph, ExtractedCamera},
        render_asset::RenderAssets,
        render_phase::ViewSortedRenderPhases,
        renderer::{RenderContext, RenderDevice, RenderInstance, ViewQuery, WgpuWrapper},
        texture::GpuImage,
        view::{ExtractedView, ExtractedWindows, ViewDepthTexture},
    },
    ui_render::{TransparentUi, UiCameraView},
};

use crate::view::sprites::Colors;

#[derive(ScheduleLabel, Clone, Debug, PartialEq, Eq, Hash)]
struct DrawRaw;

/// What has been drawn on the canvas in this frame, and is still to be shown.
#[derive(Resource, Default)]
struct Frame(Option<WgpuWrapper<wgpu::SurfaceTexture>>);

pub(super) fn plugin(app: &mut App) {
    app.insert_resource(Colors::Raw).add_systems(PostUpdate, redirect_cameras);
    let keep_colors =
        keep_colors.after(RenderSystems::ExtractCommands).before(RenderSystems::PrepareMeshes);
    app.sub_app_mut(RenderApp)
        .init_resource::<Frame>()
        .add_systems(Render, (keep_colors, present.in_set(RenderSystems::Cleanup)))
        .add_systems(DrawRaw, draw);
}

fn redirect_cameras(
    mut cameras: Query<(&mut Camera, &mut CameraRenderGraph), Added<CompositingSpace>>,
) {
    for (mut camera, mut graph) in &mut cameras {
        camera.output_mode = CameraOutputMode::Skip;
        graph.set(DrawRaw);
    }
}

/// Stops the sprites' shader from converting its colours.
fn keep_colors(mut cameras: Query<&mut ExtractedCamera>) {
    cameras.iter_mut().for_each(|mut camera| camera.compositing_space = None);
}

#[derive(SystemParam)]
struct Canvas<'w, 's> {
    surface: Local<'s, Option<(WgpuWrapper<wgpu::Surface<'static>>, UVec2)>>,
    windows: Res<'w, ExtractedWindows>,
    instance: Res<'w, RenderInstance>,
    device: Res<'w, RenderDevice>,
    commands: Commands<'w, 's>,
}

impl Canvas<'_, '_> {
    fn next_frame(&mut self, view: &ExtractedView) -> Option<wgpu::TextureView> {
        if self.surface.is_none() {
            #[expect(unsafe_code, reason = "the handle is for the main thread, the only one here")]
            let handle = unsafe { self.windows.values().next()?.handle.get_handle() };
            let surface = self.instance.create_surface(handle).ok()?;
            *self.surface = Some((WgpuWrapper::new(surface), UVec2::ZERO));
        }
        let (surface, size) = self.surface.as_mut()?;
        if std::mem::replace(size, view.viewport.zw()) != *size {
            let configuration = wgpu::SurfaceConfiguration {
                usage: wgpu::TextureUsages::RENDER_ATTACHMENT,
                format: view.target_format,
                width: size.x,
                height: size.y,
                present_mode: wgpu::PresentMode::Fifo,
                desired_maximum_frame_latency: 1,
                alpha_mode: wgpu::CompositeAlphaMode::Auto,
                view_formats: Vec::new(),
            };
            self.device.configure_surface(surface, &configuration);
        }
        let wgpu::CurrentSurfaceTexture::Success(frame) = surface.get_current_texture() else {
            return None;
        };
        let target = frame.texture.create_view(&default());
        self.commands.insert_resource(Frame(Some(WgpuWrapper::new(frame))));
        Some(target)
    }
}

fn draw(
    world: &World,
    camera: ViewQuery<(&ExtractedCamera, &ExtractedView, &ViewDepthTexture, &UiCameraView)>,
    (mut canvas, images): (Canvas, Res<RenderAssets<GpuImage>>),
    sprites: Res<ViewSortedRenderPhases<Transparent2d>>,
    (views, words): (Query<&ExtractedView>, Res<ViewSortedRenderPhases<TransparentUi>>),
    mut context: RenderContext,
) -> Result {
    let (entity, (camera, view, depth, &UiCameraView(ui))) = (camera.entity(), camera.into_inner());
    let target = match &camera.target {
        Some(NormalizedRenderTarget::Image(target)) => {
            images.get(&target.handle).map(|image| (*image.texture_view).clone())
        }
        _ => canvas.next_frame(view),
    };
    // While the window is resized, an image can be a frame behind its camera.
    let Some(target) = target.filter(|target| target.texture().size() == depth.texture.size())
    else {
        return Ok(());
    };
    let onto = |load| {
        let ops = wgpu::Operations { load, store: wgpu::StoreOp::Store };
        let (view, depth_slice, resolve_target) = (&target, None, None);
        [Some(wgpu::RenderPassColorAttachment { view, depth_slice, resolve_target, ops })]
    };

    let clear = Colors::Raw.tint(world.resource::<ClearColor>().to_srgba()).to_linear();
    let mut pass = context.begin_tracked_render_pass(wgpu::RenderPassDescriptor {
        color_attachments: &onto(wgpu::LoadOp::Clear(clear.into())),
        depth_stencil_attachment: Some(depth.get_attachment(wgpu::StoreOp::Store)),
        ..default()
    });
    if let Some(sprites) = sprites.get(&view.retained_view_entity) {
        sprites.render(&mut pass, world, entity)?;
    }
    drop(pass);

    let mut pass = context.begin_tracked_render_pass(wgpu::RenderPassDescriptor {
        color_attachments: &onto(wgpu::LoadOp::Load),
        ..default()
    });
    if let Some(words) = views.get(ui).ok().and_then(|view| words.get(&view.retained_view_entity)) {
        words.render(&mut pass, world, ui)?;
    }
    Ok(())
}

fn present(mut frame: ResMut<Frame>) {
    if let Some(frame) = frame.0.take() {
        frame.into_inner().present();
    }
}
