//! What a script may do, as far as its words tell. This spares most scripts from being parsed, and
//! the others from hooks that they don't need.

use full_moon::tokenizer::{Token, TokenType};
use full_moon::visitors::Visitor;
use rustc_hash::FxHashSet;

use crate::engine::lua::limits::LONGEST_STRING;

/// With no loop, it takes a call and a return to run code again, and those pay for this much.
const SHORT_BYTECODE_BYTES: usize = 1_000;
/// Numbers hold every whole number that is written with fewer characters.
const SHORTEST_HUGE_INTEGER: usize = 16;
/// A shorter string is quick to compare, or to read as a number.
const LONG_LITERAL_BYTES: usize = 1_000;

const LOOPS: &[&str] = &["for", "repeat", "while"];
/// The functions that can return any number of values.
const SPREADERS: &[&str] = &["byte", "codepoint", "unpack"];
/// The functions that can make a long string in one call.
const STRING_BUILDERS: &[&str] = &["char", "concat", "format", "gsub", "pack", "rep"];

pub struct Survey {
    pub has_join: bool,
    pub may_have_many_values: bool,
    pub may_have_long_strings: bool,
    pub has_equality_metamethod: bool,
    has_loop: bool,
    may_have_overlong_literal: bool,
    /// Whether it has arithmetic whose result may differ in Lua 5.4.
    has_doubtful_numbers: bool,
}

impl Survey {
    pub fn of(text: &str) -> Survey {
        let code_lines: Vec<&str> = text.lines().filter(|line| !is_comment(line)).collect();
        let code = code_lines.join("\n");
        let is_separator = |c: char| !c.is_ascii_alphanumeric() && c != '_';
        let words: FxHashSet<&str> = code.split(is_separator).collect();
        let has_any = |wanted: &[&str]| wanted.iter().any(|word| words.contains(word));

        let has_join = code.replace("...", "").contains("..");
        let has_loop = has_any(LOOPS);
        Survey {
            has_join,
            may_have_many_values: code.contains("...") || has_any(SPREADERS),
            may_have_long_strings: has_any(STRING_BUILDERS) || (has_join && has_loop),
            has_equality_metamethod: words.contains("__eq"),
            has_loop,
            may_have_overlong_literal: text.len() > LONGEST_STRING,
            has_doubtful_numbers: code.contains("//")
                || code.contains('%')
                || words.contains("tostring")
                || words.iter().any(|word| may_be_huge_integer(word)),
        }
    }

    pub fn needs_parsing(&self, bytecode_bytes: usize) -> bool {
        bytecode_bytes > SHORT_BYTECODE_BYTES
            || self.has_loop
            || self.may_have_overlong_literal
            || self.has_join
            || self.may_have_many_values
            || self.may_have_long_strings
            || self.has_equality_metamethod
            || self.has_doubtful_numbers
    }
}

/// Visiting the parsed script adds what its words couldn't tell.
impl Visitor for Survey {
    fn visit_string_literal(&mut self, token: &Token) {
        if let TokenType::StringLiteral { literal, .. } = token.token_type() {
            self.may_have_long_strings |= literal.len() > LONG_LITERAL_BYTES;
        }
    }
}

/// After a `]`, a long comment or string may have ended and code may follow.
fn is_comment(line: &str) -> bool {
    line.trim_start().starts_with("--") && !line.contains(']')
}

fn may_be_huge_integer(word: &str) -> bool {
    word.len() >= SHORTEST_HUGE_INTEGER && word.starts_with(|c: char| c.is_ascii_digit())
}
