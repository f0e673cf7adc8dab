//! The editor's screen, driven through egui as the window drives it.

use std::{fs, time::Duration};

use bevy::math::dvec2;
use bevy_egui::egui::{self, Event, Key, Modifiers, PointerButton, Pos2, RawInput, Rect, vec2};
use tempfile::TempDir;

use crate::{
    editor::{analysis::Analysis, panels, state::Editor, theme},
    level::LevelSource,
};

pub(super) struct Screen {
    pub editor: Editor,
    context: egui::Context,
    /// Each text that the last frame drew, and where.
    pub words: Vec<(String, Rect)>,
    /// The table's latest painting.
    pub picture: Vec<egui::Color32>,
    pub size: egui::Vec2,
    time: f64,
    _folder: TempDir,
}

impl Screen {
    pub fn of(text: &str) -> Self {
        let (folder, context) = (TempDir::new().unwrap(), egui::Context::default());
        let file = folder.path().join("table.toml");
        fs::write(&file, text).unwrap();
        theme::apply(&context);
        let editor = Editor::open(&LevelSource::File(file), None).unwrap();
        let mut screen = Self {
            editor,
            context,
            words: Vec::new(),
            picture: Vec::new(),
            size: vec2(1280.0, 1400.0),
            time: 0.0,
            _folder: folder,
        };
        screen.settle();
        screen
    }

    pub fn frame(&mut self, events: Vec<Event>) {
        self.time += 0.02;
        let whole = Some(Rect::from_min_size(Pos2::ZERO, self.size));
        let input =
            RawInput { events, screen_rect: whole, time: Some(self.time), ..RawInput::default() };
        let mut output = self.context.run_ui(input, |ui| panels::show(ui, &mut self.editor, "F4"));
        let painted = self
            .editor
            .painting
            .as_ref()
            .and_then(|(_, texture)| output.textures_delta.set.get(&texture.id()));
        if let Some(egui::ImageData::Color(image)) =
            painted.and_then(|deltas| deltas.last()).map(|delta| &delta.image)
        {
            self.picture = image.pixels.clone();
        }
        output.textures_delta.clear();
        let text = |clipped: egui::epaint::ClippedShape| match clipped.shape {
            egui::Shape::Text(text) => Some((
                text.galley.text().to_owned(),
                text.galley.rect.translate(text.pos.to_vec2()),
            )),
            _ => None,
        };
        self.words = output.shapes.into_iter().filter_map(text).collect();
    }

    /// Until the other threads have caught up.
    pub fn settle(&mut self) {
        (0..3).for_each(|_| self.frame(Vec::new()));
        let is_at_work = |analysis: &Analysis| {
            analysis.is_busy() || analysis.is_playing_games() || analysis.is_finding_shots()
        };
        while is_at_work(&self.editor.analysis) {
            std::thread::sleep(Duration::from_millis(5));
            self.frame(Vec::new());
        }
        self.frame(Vec::new());
    }

    pub fn shows(&self, words: &str) -> bool {
        self.words.iter().any(|(text, _)| text.contains(words))
    }

    /// Where the last text drawn that starts so is.
    #[track_caller]
    pub fn find(&self, words: &str) -> Rect {
        let exact = self.words.iter().rfind(|(text, _)| text == words);
        let found = exact.or(self.words.iter().rfind(|(text, _)| text.starts_with(words)));
        found.unwrap_or_else(|| panic!("no `{words}` in {:?}", self.words)).1
    }

    pub fn drag(&mut self, way: &[Pos2]) {
        let button = |pos, pressed| Event::PointerButton {
            pos,
            button: PointerButton::Primary,
            pressed,
            modifiers: Modifiers::NONE,
        };
        self.time += 1.0;
        self.frame(vec![Event::PointerMoved(way[0])]);
        self.frame(vec![button(way[0], true)]);
        way[1..].iter().for_each(|&point| self.frame(vec![Event::PointerMoved(point)]));
        self.frame(vec![button(way[way.len() - 1], false)]);
        self.settle();
    }

    #[track_caller]
    pub fn click(&mut self, words: &str) {
        self.drag(&[self.find(words).left_center() + vec2(3.0, 0.0)]);
    }

    /// The first widget in the row of a key.
    #[track_caller]
    pub fn beside(&self, key: &str) -> Pos2 {
        self.find(key).left_center() + vec2(116.0, 0.0)
    }

    #[track_caller]
    pub fn fill(&mut self, key: &str, text: &str) {
        self.drag(&[self.beside(key)]);
        self.key(Modifiers::COMMAND, Key::A);
        text.chars().for_each(|letter| self.frame(vec![Event::Text(letter.into())]));
        self.key(Modifiers::NONE, Key::Enter);
    }

    pub fn key(&mut self, modifiers: Modifiers, key: Key) {
        let event =
            |pressed| Event::Key { key, physical_key: None, pressed, repeat: false, modifiers };
        self.frame(vec![event(true), event(false)]);
        self.settle();
    }

    pub fn on_table(&mut self, way: &[(f64, f64)]) {
        self.drag(&Vec::from_iter(
            way.iter().map(|&(x, y)| self.editor.viewport.to_screen(dvec2(x, y))),
        ));
    }

    /// Chooses each of these in turn, as from a menu and its submenus.
    #[track_caller]
    pub fn choose(&mut self, way: &[&str]) {
        for words in way {
            self.click(words);
            // A menu fades in.
            (0..8).for_each(|_| self.frame(Vec::new()));
        }
    }

    pub fn text(&self) -> &str {
        self.editor.snapshot().text()
    }
}
