//! Asks X11 what is printed on each key, so that the help is right before any has been pressed.

use bevy::prelude::*;
use winit::{keyboard::PhysicalKey, platform::scancode::PhysicalKeyExtScancode};
use x11rb::{connection::Connection, protocol::xproto::ConnectionExt};
use xkeysym::Keysym;

use crate::player::{bindings::Key, key_caps::KeysType};

/// X11's keycodes are the kernel's scancodes and this.
const KEYCODE_OFFSET: u32 = 8;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(PostStartup, |mut commands: Commands| {
        layout().into_iter().for_each(|keys| commands.trigger(KeysType(keys)));
    });
}

/// What each key types with no modifier down, in the first of the user's layouts.
fn layout() -> Option<Vec<(Key, char)>> {
    let (server, _) = x11rb::connect(None).ok()?;
    let (first, last) = (server.setup().min_keycode, server.setup().max_keycode);
    let map =
        server.get_keyboard_mapping(first, (last - first).saturating_add(1)).ok()?.reply().ok()?;
    let keys =
        (u32::from(first)..).zip(map.keysyms.chunks(usize::from(map.keysyms_per_keycode).max(1)));
    let typed = keys.filter_map(|(keycode, symbols)| {
        let key = PhysicalKey::from_scancode(keycode.checked_sub(KEYCODE_OFFSET)?);
        let code = bevy::winit::converters::convert_physical_key_code(key);
        Some((Key::Keyboard(code), Keysym::new(symbols[0]).key_char()?))
    });
    Some(typed.collect())
}
