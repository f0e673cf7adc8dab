//! One open level, with all that the editor shows of it.

use std::path::Path;

use bevy_egui::egui::TextureHandle;

use super::{
    bench::{Bench, Command},
    files::{Note, Unsaved, Work},
    lens::Lens,
    survey::{Frame, Remark, Survey},
    text::{Item, Refusal, Sheet},
};
use crate::{
    level::{LevelError, LevelSource},
    storage::Home,
};

pub(crate) struct Editor {
    pub(super) work: Work,
    pub(super) bench: Bench,
    pub(super) survey: Survey,
    pub(super) lens: Lens,
    pub(super) painting: Option<(Frame, TextureHandle)>,
    pub(super) shows_grid: bool,
    pub(super) tab: Tab,
    /// The byte that the Text tab is to go to.
    pub(super) text_cursor: Option<usize>,
    pub(super) dialog: Option<Dialog>,
    /// What the game is to do, now that nothing stands in the way.
    pub(super) leaving: Option<Leaving>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Tab {
    Selection,
    Table,
    Text,
}

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Leaving {
    Play,
    Quit,
    Open(LevelSource),
}

#[derive(Debug, PartialEq)]
pub(super) enum Dialog {
    /// Whether to save first.
    Unsaved(Leaving),
    /// With why the last try failed, and what the save is in the way of.
    SaveAs { name: String, trouble: Option<Unsaved>, then: Option<Leaving> },
}

impl Editor {
    /// # Errors
    ///
    /// If the file cannot be read, or is not text.
    pub fn open(source: &LevelSource, home: Option<Home>) -> Result<Self, LevelError> {
        Work::open(source, home).map(Self::new)
    }

    pub(super) fn new(work: Work) -> Self {
        Self {
            tab: if work.document.sheet().is_toml() { Tab::Selection } else { Tab::Text },
            work,
            bench: Bench::default(),
            survey: Survey::default(),
            lens: Lens::default(),
            painting: None,
            shows_grid: true,
            text_cursor: None,
            dialog: None,
            leaving: None,
        }
    }

    pub(super) fn sheet(&self) -> &Sheet {
        self.work.document.sheet()
    }

    pub(super) fn is_asking(&self) -> bool {
        self.dialog.is_some() || self.work.offer().is_some() || self.work.has_conflict()
    }

    pub(super) fn obey(&mut self, command: Command) {
        let outcome = self.bench.obey(&mut self.work.document, command);
        self.report(outcome);
        if matches!(command, Command::Add(_)) {
            self.tab = Tab::Selection;
        }
    }

    pub(super) fn report(&mut self, outcome: Result<(), Refusal>) {
        if let Err(refusal) = outcome {
            self.work.note = Some(Note::Trouble(refusal.to_string()));
        }
    }

    /// Unsaved work is asked about first, unless it is only to be played.
    pub(super) fn leave(&mut self, leaving: Leaving) {
        match self.work.is_unsaved() && leaving != Leaving::Play {
            true => self.dialog = Some(Dialog::Unsaved(leaving)),
            false => self.leaving = Some(leaving),
        }
    }

    pub(super) fn save(&mut self, then: Option<Leaving>) {
        let outcome = self.work.save();
        self.after_saving(outcome, self.work.path().display().to_string(), then);
    }

    pub(super) fn ask_for_name(&mut self) {
        let name = self.work.path().display().to_string();
        self.dialog = Some(Dialog::SaveAs { name, trouble: None, then: None });
    }

    pub(super) fn save_as(&mut self, name: String, may_replace: bool, then: Option<Leaving>) {
        let outcome = self.work.save_as(Path::new(name.trim()), may_replace);
        self.after_saving(outcome, name, then);
    }

    fn after_saving(&mut self, outcome: Result<(), Unsaved>, name: String, then: Option<Leaving>) {
        match outcome {
            Ok(()) => (self.dialog, self.leaving) = (None, then),
            Err(Unsaved::Conflict) => self.dialog = None,
            Err(trouble) => {
                self.dialog = Some(Dialog::SaveAs { name, trouble: Some(trouble), then })
            }
        }
    }

    /// Selects an item, and brings it into view.
    pub(super) fn go_to(&mut self, item: Item) {
        self.bench.select([item]);
        let corner = self.bench.figures.get(item).and_then(|figure| figure.corners.first());
        corner.into_iter().for_each(|&corner| self.lens.reveal(corner));
        match self.tab {
            Tab::Text => self.text_cursor = self.sheet().node(item).map(|node| node.span.start),
            _ => self.tab = Tab::Selection,
        }
    }

    /// What is not about a part is shown in the text.
    pub(super) fn go_to_remark(&mut self, remark: &Remark) {
        let item =
            remark.item.filter(|&item| self.sheet().is_toml() && self.sheet().node(item).is_some());
        match item {
            Some(item) => self.go_to(item),
            None => self.tab = Tab::Text,
        }
        remark.mark.iter().for_each(|&(_, place)| self.lens.reveal(place));
        self.text_cursor = remark.byte.filter(|_| self.tab == Tab::Text);
    }
}
