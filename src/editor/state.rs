//! One open level, with all that the editor shows of it.

use bevy_egui::egui::TextureHandle;

use super::{
    analysis::{Analysis, Frame, ListedProblem},
    debugging::Debugger,
    files::{Layout, Note, OpenFile, Unsaved},
    media::Wanted,
    shapes::{self, Blank},
    text::{Item, Refusal, Revision, Snapshot},
    tools::{Command, ToolState},
    viewport::Viewport,
};
use crate::{
    level::{LevelError, LevelSource},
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
    pub(super) debugger: Option<Debugger>,
    /// The blank that a click on the table is to fill, and the version of the text that it is in.
    pub(super) picking: Option<(Blank, Revision)>,
    pub(super) wanted: Option<Wanted>,
    pub(super) preview: Option<Preview>,
    pub(super) shows_players_view: bool,
    /// The byte that the Text tab is to go to.
    pub(super) text_cursor: Option<usize>,
    pub(super) dialog: Option<Dialog>,
    /// Where the editor is leaving for, once no question stands in the way. Any work that is still
    /// unsaved is then given up.
    pub(super) leaving: Option<Leaving>,
    pub(super) request: Option<PlatformRequest>,
}

/// A show, a piece of music or a clip that is being played, while it stays selected.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Preview {
    pub item: Item,
    /// When it started, on egui's clock.
    pub since: f64,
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
    New(&'static Layout),
}

#[derive(Debug, PartialEq)]
pub(super) enum Dialog {
    /// Asks whether to save before leaving.
    Unsaved(Leaving),
    /// Asks for a name. It holds why the last try failed, and what is to follow the save.
    SaveAs { name: String, trouble: Option<Unsaved>, then: Option<Leaving> },
    /// Asks what to do about the items that name those which are to be deleted.
    Delete { users: Vec<Item> },
    /// Asks which layout a new table starts from.
    Layouts,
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
            dialog: work.is_untouched_layout().then_some(Dialog::Layouts),
            work,
            tools: ToolState::default(),
            analysis: Analysis::default(),
            viewport: Viewport::default(),
            painting: None,
            shows_grid: true,
            debugger: None,
            picking: None,
            wanted: None,
            preview: None,
            shows_players_view: false,
            text_cursor: None,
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
        match command {
            Command::Cancel if self.picking.take().is_some() => return,
            Command::Add(kind) if kind.needs_file() => return self.pick_file(Some(kind), None),
            Command::Add(kind) => self.shows_players_view &= !kind.is_placed(),
            Command::Delete if self.tools.deletes_items(self.snapshot()) => {
                let users = shapes::users(self.snapshot(), &self.tools.items());
                if !users.is_empty() {
                    return self.dialog = Some(Dialog::Delete { users });
                }
            }
            _ => {}
        }
        let outcome = self.tools.execute(&mut self.work.document, command);
        self.report(outcome);
        if matches!(command, Command::Add(_) | Command::Assemble(_)) {
            self.tab = Tab::Selection;
        }
    }

    /// Deletes the selection, and if it `repairs`, every mention of it too.
    pub(super) fn delete(&mut self, repairs: bool) {
        let delete = if repairs { shapes::delete_with_mentions } else { shapes::delete };
        let outcome = delete(self.snapshot(), &self.tools.items());
        let outcome =
            outcome.map(|snapshot| self.tools.adopt(&mut self.work.document, snapshot, []));
        self.report(outcome);
    }

    /// Ends a pick or a preview that has lost its subject.
    pub(super) fn follow(&mut self) {
        self.tools.follow(self.work.document.snapshot());
        let (revision, has_form) =
            (self.work.document.revision(), matches!(self.tab, Tab::Selection | Tab::Table));
        self.picking.take_if(|(_, of)| *of != revision || !has_form);
        self.preview
            .take_if(|preview| self.tools.items() != [preview.item] || self.tab != Tab::Selection);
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
        self.after_saving(outcome, self.work.usual_name(), then);
    }

    pub(super) fn ask_for(&mut self, kind: RequestKind) {
        if kind == RequestKind::Share && self.analysis.has_errors() {
            let words = "The table cannot be shared until its errors are mended.";
            return self.work.note = Some(Note::Trouble(words.into()));
        }
        let stem = self.work.path().file_stem().unwrap_or_default().to_string_lossy().into();
        let (text, folder) = (self.snapshot().text().into(), self.work.folder());
        self.request = Some(PlatformRequest { kind, stem, text, folder });
    }

    pub(super) fn ask_for_name(&mut self) {
        let name = self.work.usual_name();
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
        match item {
            Some(item) => self.go_to(item),
            None => self.tab = Tab::Text,
        }
        listed.mark.iter().for_each(|&(_, place)| self.viewport.reveal(place));
        self.text_cursor = listed.byte.filter(|_| self.tab == Tab::Text);
    }
}
