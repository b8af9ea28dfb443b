//! What the fuzzers require of every error and of every text that is shown to people.

use crate::base::source::Diagnostic;
use crate::base::{Lang, Text};

pub fn assert_has_cause(message: &Text) {
    assert!(
        !message.en.is_empty() && !message.zh.is_empty(),
        "an error has no words: {message:?}"
    );
}

/// Asserts that the problem names a cause and a place in a file, and can be shown safely.
pub fn assert_has_cause_and_place(problem: &Diagnostic) {
    assert_has_cause(&problem.message);
    let message = &problem.message.en;
    let Some(place) = &problem.location else {
        panic!("no place is given for: {message}");
    };
    assert!(
        place.file.text.get(place.span.clone()).is_some(),
        "the place is not in the file: {message}"
    );
    assert_can_be_shown(problem);
}

pub fn assert_can_be_shown(problem: &Diagnostic) {
    assert_printable(&problem.render(Lang::En, false));
    assert!(problem.to_json(Lang::Zh).is_object());
}

/// Asserts that the text has no character that a terminal would take for a command.
pub fn assert_printable(text: &str) {
    assert!(
        !text.contains(|c: char| c.is_control() && c != '\n' && c != '\t'),
        "a control character is in {text:?}"
    );
}

/// A table catches its own panics, and then says only that the engine has failed.
pub fn assert_is_no_panic(error: &Text) {
    assert_has_cause(error);
    assert!(
        !error.en.contains("the engine has failed"),
        "the table's thread panicked"
    );
}
