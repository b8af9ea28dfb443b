//! Seeded fuzzers for everything that reads a file, a script or a message.
//!
//! Those that need a module's private parts are there, in a file called `fuzz.rs`.

mod lua;
mod messages;
mod mods;
pub mod mutate;
mod notation;
mod records;
mod results;
mod runner;
mod scenarios;
mod sitting;

use std::sync::LazyLock;

use crate::base::source::Diagnostic;
use crate::base::{Lang, Text};
use crate::engine::content::Sources;
use crate::engine::lua::Program;
pub use messages::changed_message;
pub use runner::{Dice, FuzzCase, fuzz};
pub use sitting::Sitting;

pub static BUNDLED: LazyLock<Program> = LazyLock::new(|| Program::load(&Sources::default()).0);

pub fn assert_has_cause(message: &Text) {
    assert!(
        !message.en.is_empty() && !message.zh.is_empty(),
        "an error has no words: {message:?}"
    );
}

/// It names a cause and a place in a file, and can be shown safely.
fn assert_clear(problem: &Diagnostic) {
    assert_has_cause(&problem.message);
    let place = problem
        .location
        .as_ref()
        .unwrap_or_else(|| panic!("no place is given for: {}", problem.message.en));
    assert!(
        place.file.text.get(place.span.clone()).is_some(),
        "the place is not in the file: {}",
        problem.message.en
    );
    assert_can_be_shown(problem);
}

fn assert_can_be_shown(problem: &Diagnostic) {
    assert_printable(&problem.render(Lang::En, false));
    assert!(problem.to_json(Lang::Zh).is_object());
}

pub fn assert_printable(text: &str) {
    assert!(
        !text.contains(|c: char| c.is_control() && c != '\n' && c != '\t'),
        "a control character is in {text:?}"
    );
}
