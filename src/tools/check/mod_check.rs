//! Loading a mod to be checked, and the checks that need no game.

use std::path::Path;

use super::{decks, encodings, lint, out_of_play};
use crate::base::Name;
use crate::base::source::Diagnostic;
use crate::engine::content::{Demand, Pack, Sources, is_mod};
use crate::engine::lua::Program;
use crate::engine::rules::ScriptId;
use crate::tools::scenario::{Suite, can_plan_all};

/// A mod that has been loaded and linted, and can now be tried in games.
pub struct ModCheck {
    pub program: Program,
    pub(super) sources: Sources,
    /// The mod that was named, as it was written.
    pub(super) folder: Option<String>,
    /// The packs under examination.
    pub packs: Vec<Name>,
    /// What was found without playing.
    pub problems: Vec<Diagnostic>,
    /// Whether it loaded without an error.
    pub is_playable: bool,
    /// The size of the table, if one is asked for.
    pub(super) players: Option<usize>,
}

impl ModCheck {
    /// Examines the packs in `folder`. Without a folder it examines those of every mod, and without
    /// any mod the bundled ones.
    pub fn read(sources: Sources, folder: Option<&Path>, players: Option<usize>) -> ModCheck {
        let suite = find_scenarios(&sources, folder);
        let (program, mut problems) = load(&sources, &suite);
        let mut load_errors = problems.clone();
        load_errors.retain(Diagnostic::is_error);
        let content = &program.book.content;
        let packs: Vec<Name> = content
            .packs
            .iter()
            .filter(|pack| is_examined(pack, &sources, folder))
            .map(|pack| pack.id)
            .collect();

        for linted in lint::lint_packs(&program, &packs, &load_errors) {
            let mut errors = load_errors.iter();
            if !errors.any(|error| is_same_mistake(error, &linted)) {
                problems.push(linted);
            }
        }
        problems.extend(decks::check(content, &packs, players, &load_errors));
        problems.extend(encodings::check(content, &packs));
        // After an error, anything may only seem to be out of play.
        if load_errors.is_empty() {
            problems.extend(out_of_play::check(&program.book, &packs));
        }
        problems.extend(suite.warnings);
        Diagnostic::sort(&mut problems);
        ModCheck {
            program,
            sources,
            folder: folder.map(|folder| folder.display().to_string()),
            packs,
            problems,
            is_playable: load_errors.is_empty(),
            players,
        }
    }

    /// The skills of the examined packs that are only a text so far.
    pub fn drafts(&self) -> Vec<Name> {
        let book = &self.program.book;
        let mut drafts = Vec::new();
        for (id, script) in book.skills.iter() {
            if book.is_draft(id) && self.examines(*script) {
                drafts.push(book.skills.short_id(id));
            }
        }
        drafts
    }

    /// Whether the script belongs to a pack under examination.
    pub(super) fn examines(&self, script: ScriptId) -> bool {
        self.packs.contains(&self.program.book.script(script).pack)
    }
}

fn find_scenarios(sources: &Sources, folder: Option<&Path>) -> Suite {
    let mut folders = match folder {
        Some(folder) => vec![folder.to_owned()],
        None => sources.mods.clone(),
    };
    // A folder that is no mod gets its error from loading.
    folders.retain(|folder| is_mod(folder));
    Suite::find(&folders)
}

/// Leaves out the later packs that a mod doesn't need, unless they are what is examined.
fn load(sources: &Sources, suite: &Suite) -> (Program, Vec<Diagnostic>) {
    if sources.mods.is_empty() {
        return Program::load(sources);
    }
    let suffices = |program: &Program| {
        let packs = &program.book.content.packs;
        let replaces_bundled = packs
            .iter()
            .any(|pack| pack.is_bundled() && pack.root.is_some());
        !replaces_bundled && can_plan_all(&program.book, &suite.cases)
    };
    Program::load_for(sources, &Demand::NamedIn(suite.text()), suffices)
}

fn is_examined(pack: &Pack, sources: &Sources, folder: Option<&Path>) -> bool {
    match (&pack.root, folder) {
        (Some(root), Some(folder)) => root.canonicalize().ok() == folder.canonicalize().ok(),
        (Some(_), None) => true,
        (None, _) => sources.mods.is_empty(),
    }
}

/// Whether running a script and linting it have found the same mistake.
pub(super) fn is_same_mistake(from_run: &Diagnostic, from_lint: &Diagnostic) -> bool {
    let (Some(run_location), Some(lint_location)) = (&from_run.location, &from_lint.location)
    else {
        return false;
    };
    // A warning must not stand in for an error, which decides the exit status.
    if from_run.is_error() && !from_lint.is_error() {
        return false;
    }
    if run_location.file.path != lint_location.file.path {
        return false;
    }
    let is_inside = lint_location.span.start <= run_location.span.start
        && run_location.span.end <= lint_location.span.end;
    // Only the ends are compared, because a fault's message starts with its script's id.
    let has_same_message = from_run.message.en.ends_with(&from_lint.message.en);
    is_inside || (has_same_message && run_location.line() == lint_location.line())
}
