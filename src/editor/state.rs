//! One open level, with all that the editor shows of it.

use bevy_egui::egui::TextureHandle;

use super::{
    analysis::{Analysis, Frame, ListedProblem},
    files::{Note, OpenFile, Unsaved},
    text::{Item, Refusal, Snapshot},
    tools::{Command, ToolState},
    viewport::Viewport,
};
use crate::{
    lab::RulesRig,
    level::{Level, LevelError, LevelSource},
    player::{
        Home,
        platform_request::{PlatformRequest, RequestKind},
    },
};

pub(crate) struct Editor {
    pub(super) work: OpenFile,
    pub(super) tools: ToolState,
    pub(super) analysis: Analysis,
    pub(super) viewport: Viewport,
    pub(super) painting: Option<(Frame, TextureHandle)>,
    pub(super) shows_grid: bool,
    pub(super) tab: Tab,
    /// The game that the Rules tab shows.
    pub(super) rig: Option<RulesRig>,
    /// The byte that the Text tab is to go to.
    pub(super) text_cursor: Option<usize>,
    pub(super) dialog: Option<Dialog>,
    /// Where the editor is leaving for, once no question stands in the way. Any work that is still
    /// unsaved is then given up.
    pub(super) leaving: Option<Leaving>,
    pub(super) request: Option<PlatformRequest>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Tab {
    Selection,
    Table,
    Text,
    Rules,
}

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Leaving {
    Play,
    Quit,
    Open(LevelSource),
}

#[derive(Debug, PartialEq)]
pub(super) enum Dialog {
    /// Asks whether to save before leaving.
    Unsaved(Leaving),
    /// Asks for a name. It holds why the last try failed, and what is to follow the save.
    SaveAs { name: String, trouble: Option<Unsaved>, then: Option<Leaving> },
}

impl Editor {
    /// # Errors
    ///
    /// If the file cannot be read, or is not text.
    pub fn open(source: &LevelSource, home: Option<Home>) -> Result<Self, LevelError> {
        OpenFile::open(source, home).map(Self::new)
    }

    pub(super) fn new(work: OpenFile) -> Self {
        Self {
            tab: if work.document.snapshot().is_toml() { Tab::Selection } else { Tab::Text },
            work,
            tools: ToolState::default(),
            analysis: Analysis::default(),
            viewport: Viewport::default(),
            painting: None,
            shows_grid: true,
            rig: None,
            text_cursor: None,
            dialog: None,
            leaving: None,
            request: None,
        }
    }

    pub(super) fn snapshot(&self) -> &Snapshot {
        self.work.document.snapshot()
    }

    pub(super) fn is_asking(&self) -> bool {
        self.dialog.is_some() || self.work.offer().is_some() || self.work.has_conflict()
    }

    pub(super) fn execute(&mut self, command: Command) {
        let outcome = self.tools.execute(&mut self.work.document, command);
        self.report(outcome);
        if matches!(command, Command::Add(_) | Command::Assemble(_)) {
            self.tab = Tab::Selection;
        }
    }

    pub(super) fn report(&mut self, outcome: Result<(), Refusal>) {
        if let Err(refusal) = outcome {
            self.work.note = Some(Note::Trouble(refusal.to_string()));
        }
    }

    /// Asks to leave the editor. Unsaved work is asked about first, unless the table is only to be
    /// played.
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

    pub(super) fn ask_for(&mut self, kind: RequestKind) {
        if kind == RequestKind::Share && self.analysis.has_errors() {
            let words = "The table cannot be shared until its errors are mended.";
            return self.work.note = Some(Note::Trouble(words.into()));
        }
        let stem = self.work.path().file_stem().unwrap_or_default().to_string_lossy().into();
        let left_out = self.analysis.valid_level().and_then(Level::left_out);
        let (text, pack) = (self.snapshot().text().into(), self.work.folder().pack().cloned());
        self.request = Some(PlatformRequest { kind, stem, text, left_out, pack });
    }

    pub(super) fn ask_for_name(&mut self) {
        let name = self.work.path().display().to_string();
        self.dialog = Some(Dialog::SaveAs { name, trouble: None, then: None });
    }

    pub(super) fn save_as(&mut self, name: String, may_replace: bool, then: Option<Leaving>) {
        let outcome = self.work.save_as(&self.work.path_for(&name), may_replace);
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
        self.tools.select([item]);
        let corner = self.tools.figures.get(item).and_then(|figure| figure.corners.first());
        corner.into_iter().for_each(|&corner| self.viewport.reveal(corner));
        match self.tab {
            Tab::Text => self.text_cursor = self.snapshot().node(item).map(|node| node.span.start),
            _ => self.tab = Tab::Selection,
        }
    }

    /// Goes to a problem's part, or to its line in the text if it is about none.
    pub(super) fn go_to_problem(&mut self, listed: &ListedProblem) {
        let item = listed
            .item
            .filter(|&item| self.snapshot().is_toml() && self.snapshot().node(item).is_some());
        // A test's steps are read in the text.
        match item.filter(|item| item.kind.name() != "test") {
            Some(item) => self.go_to(item),
            None => self.tab = Tab::Text,
        }
        listed.mark.iter().for_each(|&(_, place)| self.viewport.reveal(place));
        self.text_cursor = listed.byte.filter(|_| self.tab == Tab::Text);
    }
}
