//! Mends what bevy_egui tells egui of the keys, the clipboard and the GPU.

use bevy::{input::keyboard::Key, prelude::*, render::renderer::RenderDevice, window::WindowEvent};
use bevy_egui::{EguiInput, egui, input::ModifierKeysState};

/// The longest side of a picture, in pixels, unless the GPU allows less.
const LONGEST_SIDE: u32 = 8192;

/// Takes Ctrl and Shift as they were when a key or a button went down. bevy_egui takes them at the
/// end of the frame, so in a slow one a quick Ctrl+S would type an `s`, and save nothing.
pub(super) fn read_modifiers(
    mut events: MessageReader<WindowEvent>,
    mut held: Local<ModifierKeysState>,
    mut for_frame: ResMut<ModifierKeysState>,
) {
    let mut at_press = None;
    for event in events.read() {
        match event {
            WindowEvent::KeyboardInput(input) => {
                match (&input.logical_key, input.state.is_pressed()) {
                    (Key::Shift, is_down) => held.shift = is_down,
                    (Key::Control, is_down) => held.ctrl = is_down,
                    (Key::Alt, is_down) => held.alt = is_down,
                    (Key::Super | Key::Meta, is_down) => held.win = is_down,
                    (_, true) => at_press = Some(*held),
                    _ => {}
                }
            }
            WindowEvent::MouseButtonInput(_) => at_press = Some(*held),
            WindowEvent::KeyboardFocusLost(_) => *held = default(),
            _ => {}
        }
    }
    *for_frame = at_press.unwrap_or(*held);
}

pub(super) fn mend(
    mut input: Single<&mut EguiInput>,
    device: Res<RenderDevice>,
    mut last: Local<egui::Modifiers>,
) {
    // Unless it is told, egui assumes a limit of 2,048 pixels.
    input.max_texture_side =
        Some(device.limits().max_texture_dimension_2d.min(LONGEST_SIDE) as usize);
    input.events.retain_mut(|event| match event {
        // bevy_egui reports a change of modifiers in every frame, which would keep egui from
        // resting.
        egui::Event::ModifiersChanged(now) => std::mem::replace(&mut *last, *now) != *now,
        // bevy_egui sends a paste as typing, which would put line ends in a box of one line.
        egui::Event::Text(text) if text.contains(['\r', '\n']) => {
            *event = egui::Event::Paste(text.replace("\r\n", "\n"));
            true
        }
        _ => true,
    });
}

/// Text from an input method, which a browser gives to no canvas.
#[cfg(target_family = "wasm")]
#[derive(Event)]
pub(crate) struct Composed(pub String);

#[cfg(target_family = "wasm")]
pub(super) fn type_composed(text: On<Composed>, mut input: Single<&mut EguiInput>) {
    input.events.push(egui::Event::Text(text.0.clone()));
}

/// Tells the page where text is being typed, and gives it what has been cut or copied. bevy_egui would
/// use only `navigator.clipboard`, which needs https and can refuse.
#[cfg(target_family = "wasm")]
pub(super) fn tell_page(context: &egui::Context) {
    context.output_mut(|output| {
        let cursor = output.ime.map(|ime| vec![ime.cursor_rect.left(), ime.cursor_rect.top()]);
        crate::platform::page::type_at(cursor);
        output.commands.retain(|command| {
            let egui::OutputCommand::CopyText(text) = command else { return true };
            crate::platform::page::copy_text(text);
            false
        });
    });
}
