//! Says plainly what a machine lacks, where Bevy would panic.

use std::{
    any::Any,
    env,
    panic::{self, AssertUnwindSafe},
};

use bevy::tasks::block_on;

/// Something that the window needs.
#[derive(Debug, thiserror::Error)]
pub(crate) enum Missing {
    #[error(
        "there is no display to open a window on: {0}\n\
         Run pinball from a desktop, or over `ssh -X`. With no screen, install Xvfb (Debian and \
         Ubuntu: `apt install xvfb`) and use `xvfb-run pinball`.\n\
         The other commands, such as `pinball check`, need no display."
    )]
    Display(String),
    #[error(
        "a library that the window needs is missing: {0}\n\
         On Debian and Ubuntu: `apt install libxkbcommon-x11-0 libxcursor1 libxi6 libx11-xcb1`."
    )]
    Library(String),
    #[error(
        "no GPU driver was found: the window needs Vulkan, Metal or DirectX 12\n\
         Install your graphics card's driver. On Linux, Mesa's Vulkan drivers also work with no GPU \
         at all (Debian and Ubuntu: `apt install mesa-vulkan-drivers`; Fedora: `dnf install \
         mesa-vulkan-drivers`; Arch: `pacman -S vulkan-swrast`).\n\
         The other commands, such as `pinball render`, need no GPU."
    )]
    Driver,
    #[error("the graphics driver stopped drawing the window")]
    Graphics,
}

/// Checks for a display and a driver, and then runs `connect`, which opens the display.
pub(super) fn check(connect: impl FnOnce()) -> Result<(), Missing> {
    let is_set = |name| env::var_os(name).is_some_and(|value| !value.is_empty());
    let needs_variable = cfg!(all(unix, not(target_vendor = "apple")));
    if needs_variable && !["DISPLAY", "WAYLAND_DISPLAY", "WAYLAND_SOCKET"].into_iter().any(is_set) {
        return Err(Missing::Display("neither DISPLAY nor WAYLAND_DISPLAY is set".into()));
    }
    if !has_driver() {
        return Err(Missing::Driver);
    }
    // A process may connect only once, and Bevy does it itself, so there is no asking beforehand.
    let hook = panic::take_hook();
    panic::set_hook(Box::new(|_| {}));
    let outcome = panic::catch_unwind(AssertUnwindSafe(connect));
    panic::set_hook(hook);
    outcome.map_err(explain)
}

fn has_driver() -> bool {
    let mut descriptor = wgpu::InstanceDescriptor::new_without_display_handle();
    descriptor.backends = wgpu::Backends::from_env().unwrap_or(wgpu::Backends::PRIMARY);
    descriptor.flags = wgpu::InstanceFlags::empty();
    block_on(
        wgpu::Instance::new(descriptor).request_adapter(&wgpu::RequestAdapterOptions::default()),
    )
    .is_ok()
}

fn explain(panic: Box<dyn Any + Send>) -> Missing {
    let message = panic
        .downcast_ref::<String>()
        .map(String::as_str)
        .or(panic.downcast_ref::<&str>().copied());
    let message = message.unwrap_or_default();
    let mut words =
        message.split(|letter: char| letter.is_whitespace() || "\"(:,".contains(letter));
    if let Some(library) = words.find(|word| word.starts_with("lib") && word.contains(".so")) {
        return Missing::Library(library.into());
    }
    let named = |name| {
        env::var(name)
            .ok()
            .filter(|value| !value.is_empty())
            .map(|value| format!("{name}={value} does not answer"))
    };
    let unanswered = named("WAYLAND_DISPLAY")
        .or_else(|| named("DISPLAY"))
        .filter(|_| message.contains("event loop"));
    Missing::Display(unanswered.unwrap_or_else(|| message.into()))
}
