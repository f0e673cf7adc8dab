//! The editor's colours and type.

use std::sync::Arc;

use bevy_egui::egui::{
    self, Color32, Context, FontData, FontDefinitions,
    FontFamily::{self, Monospace, Proportional},
    FontId, Stroke, TextStyle, Theme, Visuals,
    style::ScrollStyle,
    vec2,
};

use crate::level::Severity;
pub(super) use crate::window::quoted as prose;

pub(super) const ROOM: Color32 = Color32::from_rgb(9, 9, 17);
pub(super) const PANEL: Color32 = Color32::from_rgb(22, 22, 38);
pub(super) const BRIGHT: Color32 = Color32::from_rgb(236, 236, 250);
pub(super) const DIM: Color32 = Color32::from_rgb(150, 154, 186);
pub(super) const FAINT: Color32 = Color32::from_rgb(74, 76, 104);
pub(super) const AMBER: Color32 = Color32::from_rgb(255, 194, 71);
pub(super) const CYAN: Color32 = Color32::from_rgb(90, 225, 255);
pub(super) const GREEN: Color32 = Color32::from_rgb(120, 235, 150);
pub(super) const RED: Color32 = Color32::from_rgb(255, 105, 105);

pub(super) fn of_severity(severity: Severity) -> Color32 {
    if severity == Severity::Error { RED } else { AMBER }
}

fn fonts() -> FontDefinitions {
    // In a browser this starts empty.
    let mut fonts = FontDefinitions::default();
    let mut add = |name: &str, bytes, families: [(FontFamily, usize); 2]| {
        fonts.font_data.insert(name.into(), Arc::new(FontData::from_static(bytes)));
        for (family, rank) in families {
            fonts.families.entry(family).or_default().insert(rank, name.into());
        }
    };
    #[cfg(target_family = "wasm")]
    add("Hack", epaint_default_fonts::HACK_REGULAR, [(Proportional, 0), (Monospace, 0)]);
    add("Noto Sans", notosans::REGULAR_TTF, [(Proportional, 0), (Monospace, 1)]);
    fonts
}

pub(super) fn apply(context: &Context) {
    context.set_fonts(fonts());
    context.set_theme(Theme::Dark);
    context.style_mut_of(Theme::Dark, |style| {
        style.visuals = visuals();
        style.spacing.item_spacing = vec2(5.0, 4.0);
        style.spacing.scroll = ScrollStyle::solid();
        style.interaction.selectable_labels = false;
        style.interaction.tooltip_delay = 0.3;
        style.text_styles.insert(TextStyle::Small, FontId::proportional(11.5));
        style.text_styles.insert(TextStyle::Monospace, FontId::monospace(12.0));
        style.text_styles.insert(TextStyle::Heading, FontId::proportional(17.0));
    });
}

fn visuals() -> Visuals {
    let mut visuals = Visuals::dark();
    // The camera clears to the panels' colour. Painting it would halve a software renderer's speed.
    visuals.panel_fill = Color32::TRANSPARENT;
    (visuals.window_fill, visuals.extreme_bg_color) = (PANEL, ROOM);
    // A blinking cursor would have the window drawn without rest.
    visuals.text_cursor.blink = false;
    visuals.selection = egui::style::Selection {
        bg_fill: Color32::from_rgb(104, 76, 22),
        stroke: Stroke::new(1.0, Color32::from_rgb(255, 226, 160)),
    };
    visuals.weak_text_color = Some(DIM);
    let widgets = &mut visuals.widgets;
    widgets.noninteractive.bg_stroke.color = Color32::from_rgb(51, 51, 84);
    widgets.noninteractive.fg_stroke.color = BRIGHT;
    for (state, shade) in
        [(&mut widgets.inactive, 44), (&mut widgets.hovered, 64), (&mut widgets.active, 80)]
    {
        let fill = Color32::from_rgb(shade, shade, shade + 28);
        (state.bg_fill, state.weak_bg_fill, state.fg_stroke.color) = (fill, fill, BRIGHT);
    }
    visuals
}
