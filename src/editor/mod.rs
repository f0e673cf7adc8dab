//! The level editor. `docs/editor.md` is its manual.
//!
//! The text is the only model: every edit is a function from one version of it to the next. Each
//! module uses only those before it:
//!
//! | Module | Job |
//! |---|---|
//! | `schema`, `layers` | The kinds of part and their keys |
//! | `text` | The text, changed in place, with undo |
//! | `shapes` | The editing operations |
//! | `files` | Saving, changes on disk, and drafts |
//! | `tools` | The selection, the tools and snapping |
//! | `analysis` | The picture, the findings and the shots, in the background |
//! | `debugging` | The game of the Rules tab |
//! | `viewport`, `state`, `media` | The view, the editor as a whole, and the files that it is given |
//! | `theme`, `input`, `canvas`, `panels`, `locate` | The editor on screen, in egui |
//! | `switch`, `picker` | Between editing and playing, and the file picker |

mod analysis;
mod canvas;
mod debugging;
mod files;
mod input;
mod layers;
mod locate;
mod media;
mod panels;
mod picker;
mod schema;
mod shapes;
mod state;
mod switch;
#[cfg(test)]
mod tests;
mod text;
mod theme;
mod tools;
mod viewport;

use bevy::{
    camera::visibility::RenderLayers,
    core_pipeline::tonemapping::{DebandDither, Tonemapping},
    prelude::*,
    winit::{UpdateMode, WinitSettings},
};
use bevy_egui::{
    EguiContext, EguiGlobalSettings, EguiInputSet, EguiPlugin, EguiPostUpdateSet, EguiPreUpdateSet,
    EguiPrimaryContextPass, PrimaryEguiContext, egui,
};

pub(crate) use self::state::Editor;
use self::switch::EditorSlot;
#[cfg(target_family = "wasm")]
pub(crate) use self::{analysis::serve, input::Composed, switch::EditLevel};
use crate::{
    player::{Device, Preferences, Screen, bindings::Action, editor_link::EditorLink},
    window::{
        locate::Sought,
        sound::{Audition, Excerpt},
    },
};

/// With nothing happening, the editor wakes only this often, to look at its file.
const IDLE: std::time::Duration = std::time::Duration::from_millis(250);

/// Lets one key open the editor on the table that is being played. If there is a `first`, the
/// program starts in it.
pub(crate) fn plugin(app: &mut App, first: Option<Editor>) {
    switch::plugin(app, first);
    let mut settings = EguiGlobalSettings { auto_create_primary_context: false, ..default() };
    settings.input_system_settings.run_write_modifiers_keys_state_system = false;
    // bevy_egui warns if the adapter lacks texture arrays, and the editor has only two textures.
    app.add_plugins(EguiPlugin { bindless_mode_array_size: None, ..default() })
        .insert_resource(settings)
        .add_systems(PreUpdate, input::read_modifiers.in_set(EguiInputSet::InitReading))
        .add_systems(PreUpdate, input::mend.after(EguiInputSet::WriteEguiEvents))
        .add_systems(Startup, spawn_camera)
        .add_systems(OnEnter(Screen::Editor), swap_cameras)
        .add_systems(OnExit(Screen::Editor), swap_cameras)
        .add_systems(Update, (picker::pick, play_preview).run_if(in_state(Screen::Editor)))
        .add_systems(EguiPrimaryContextPass, show);

    #[cfg(target_family = "wasm")]
    app.add_observer(input::type_composed);

    // While the table is played, egui only follows the pointer.
    let input = (
        EguiInputSet::ReadBevyMessages,
        EguiInputSet::WriteEguiEvents,
        EguiPreUpdateSet::BeginPass,
    );
    let output = (
        EguiPostUpdateSet::EndPass,
        EguiPostUpdateSet::ProcessOutput,
        EguiPostUpdateSet::PostProcessOutput,
    );
    app.configure_sets(PreUpdate, input.run_if(in_state(Screen::Editor)))
        .configure_sets(PostUpdate, output.run_if(in_state(Screen::Editor)));
}

/// Spawns the editor's own camera. The game's blends in sRGB, which egui cannot draw to.
fn spawn_camera(mut commands: Commands) {
    let clear_color = Color::from(Srgba::from_u8_array(theme::PANEL.to_array())).into();
    let camera = Camera { is_active: false, order: 1, clear_color, ..default() };
    let plain = (Msaa::Off, Tonemapping::None, DebandDither::Disabled, RenderLayers::none());
    commands.spawn((Camera2d, camera, plain, PrimaryEguiContext));
}

fn swap_cameras(
    screen: Res<State<Screen>>,
    mut cameras: Query<(&mut Camera, Has<PrimaryEguiContext>)>,
    mut pace: ResMut<WinitSettings>,
) {
    let is_open = *screen == Screen::Editor;
    for (mut camera, is_editors) in &mut cameras {
        camera.is_active = is_editors == is_open;
    }
    let idle = UpdateMode::reactive_low_power(IDLE);
    *pace = match is_open {
        true => WinitSettings { focused_mode: idle, unfocused_mode: idle },
        false => WinitSettings::default(),
    };
}

fn play_preview(slot: Res<EditorSlot>, mut audition: ResMut<Audition>) {
    audition.0 = slot.editor.as_ref().and_then(|editor| {
        let (preview, level) = editor.preview.zip(editor.analysis.valid_level())?;
        let key = |key| editor.snapshot().node(preview.item)?.get(key)?.text();
        match preview.item.kind.name() {
            "music" => Excerpt::music(level, key("id")?, preview.since),
            "clip" => Excerpt::clip(level, key("file")?, preview.since),
            _ => None,
        }
    });
}

fn show(
    mut context: Single<&mut EguiContext, With<PrimaryEguiContext>>,
    (mut slot, mut link): (ResMut<EditorSlot>, ResMut<EditorLink>),
    (preferences, screen, sought): (Res<Preferences>, Res<State<Screen>>, Option<Res<Sought>>),
    mut is_themed: Local<bool>,
    mut commands: Commands,
) {
    let context = context.get_mut();
    if !std::mem::replace(&mut *is_themed, true) {
        theme::apply(context);
    }
    if let Some(editor) = slot.editor.as_mut().filter(|_| *screen == Screen::Editor) {
        let whole = egui::UiBuilder::new()
            .layer_id(egui::LayerId::background())
            .max_rect(context.viewport_rect());
        let key = preferences.caps(Action::Edit, Device::Keyboard).next().unwrap_or_default();
        panels::show(&mut egui::Ui::new(context.clone(), "editor".into(), whole), editor, &key);
        editor.request.take().into_iter().for_each(|request| commands.trigger(request));
        if let Some(sought) = sought {
            locate::answer(&sought, context, editor.viewport, &mut commands);
        }
        link.is_typing = context.text_edit_focused();
        link.has_unsaved_work = editor.work.is_unsaved();
        #[cfg(target_family = "wasm")]
        input::tell_page(context);
    }
}
