//! Finding what is wrong with a mod before anybody plays it: by reading it, then by trying it in bot games.

mod decks;
mod determinism;
mod encodings;
mod lint;
mod tables;
mod trials;
mod unused_effects;

use std::path::Path;

use crate::base::source::Diagnostic;
use crate::base::{Name, Text};
use crate::engine::content::{Pack, Sources};
use crate::engine::lua::Program;
pub use trials::Tried;

pub struct ModCheck {
    pub program: Program,
    sources: Sources,
    /// The mod that was named, as it was written.
    folder: Option<String>,
    /// The packs under examination.
    pub packs: Vec<Name>,
    /// What loading and reading have found.
    pub problems: Vec<Diagnostic>,
    /// Whether it loaded without an error.
    pub is_playable: bool,
    /// The size of the table, if one is asked for.
    players: Option<usize>,
}

impl ModCheck {
    /// Examines the packs in `folder`; without one, those of every mod; without a mod, the bundled ones.
    pub fn read(sources: Sources, folder: Option<&Path>, players: Option<usize>) -> ModCheck {
        let (program, mut problems) = Program::load(&sources);
        let is_examined = |pack: &&Pack| match (&pack.root, folder) {
            (Some(root), Some(folder)) => root.canonicalize().ok() == folder.canonicalize().ok(),
            (root, _) => root.is_some() || sources.mods.is_empty(),
        };
        let packs: Vec<Name> = program
            .book
            .content
            .packs
            .iter()
            .filter(is_examined)
            .map(|pack| pack.id)
            .collect();
        let errors: Vec<Diagnostic> = problems
            .iter()
            .filter(|problem| problem.is_error())
            .cloned()
            .collect();
        let found = lint::read(&program, &packs, &errors);
        problems.extend(
            found
                .into_iter()
                .filter(|problem| !errors.iter().any(|error| says_the_same(error, problem))),
        );
        problems.extend(decks::too_small(
            &program.book.content,
            &packs,
            players,
            &errors,
        ));
        problems.extend(encodings::check(&program.book.content, &packs));
        Diagnostic::sort(&mut problems);
        let folder = folder.map(|folder| folder.display().to_string());
        ModCheck {
            program,
            sources,
            folder,
            packs,
            problems,
            is_playable: errors.is_empty(),
            players,
        }
    }
}

/// Reading and running can find one mistake twice. A fault's message starts with its script's id.
fn says_the_same(run: &Diagnostic, read: &Diagnostic) -> bool {
    run.location
        .as_ref()
        .zip(read.location.as_ref())
        .is_some_and(|(here, there)| {
            let is_same_word =
                there.span.start <= here.span.start && here.span.end <= there.span.end;
            here.file.path == there.file.path
                && (is_same_word
                    || run.message.en.ends_with(&read.message.en) && here.line() == there.line())
        })
}

fn keep_state_in_the_game() -> Text {
    text!(
        "a script's variables are shared by all players, and lost when a game is saved, rewound or reloaded; use `add_mark` or `remember`",
        "脚本的变量由所有角色共用，且在存档、回退或重载时丢失；请使用 `add_mark` 或 `remember`"
    )
}
