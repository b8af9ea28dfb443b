//! What a typed line means.

use crate::base::source::{Diagnostic, normalize};
use crate::base::{Seat, did_you_mean};
use crate::protocol::{Aid, ClientMessage};

pub enum TypedCommand {
    /// One or more numbers from a menu.
    Numbers(Vec<usize>),
    EmptyLine,
    /// An answer to a question that takes text.
    TextAnswer,
    Back,
    Hint,
    Quit,
    Table,
    Help,
    /// Asks for the rules of a number from a menu, an id or a name.
    Explain(String),
    Aid(Aid),
}

const COMMAND_WORDS: [&str; 11] = [
    "back", "hint", "table", "help", "quit", "rewind", "reload", "give", "hp", "notes", "forget",
];
/// A shorter word is too little to guess from.
const MIN_TYPO_BYTES: usize = 3;

impl TypedCommand {
    pub fn parse(line: &str) -> Result<TypedCommand, Diagnostic> {
        let line = normalize(line);
        match parse_numbers(&line) {
            Some(numbers) if numbers.is_empty() => return Ok(TypedCommand::EmptyLine),
            Some(numbers) => return Ok(TypedCommand::Numbers(numbers)),
            None => {}
        }
        let (word, argument) = match line.strip_prefix('?') {
            Some(subject) => ("help", subject.trim()),
            None => line.split_once(' ').unwrap_or((&line, "")),
        };
        match (word.to_lowercase().as_str(), argument) {
            ("b" | "back", "") => Ok(TypedCommand::Back),
            ("q" | "quit", "") => Ok(TypedCommand::Quit),
            ("r" | "rewind", "") => Ok(TypedCommand::Aid(Aid::Rewind)),
            ("reload", "") => Ok(TypedCommand::Aid(Aid::Reload)),
            ("hint", "") => Ok(TypedCommand::Hint),
            ("t" | "table", "") => Ok(TypedCommand::Table),
            ("h" | "help", "") => Ok(TypedCommand::Help),
            ("h" | "help", subject) => Ok(TypedCommand::Explain(subject.into())),
            ("give", _) => parse_give(argument).map(TypedCommand::Aid),
            ("hp", _) => parse_hp(argument).map(TypedCommand::Aid),
            ("notes", _) => parse_notes(argument).map(TypedCommand::Aid),
            ("forget", _) => Ok(TypedCommand::Aid(parse_forget(argument))),
            _ => Err(unknown_command(word)),
        }
    }

    /// Parses a line typed at a question that takes text. Numbers and single letters may be cards
    /// there, so only whole words are commands.
    pub fn parse_at_text_question(line: &str) -> Result<TypedCommand, Diagnostic> {
        let normalized = normalize(line);
        if normalized.is_empty() || normalized.starts_with('?') || is_command(&normalized) {
            TypedCommand::parse(line)
        } else {
            Ok(TypedCommand::TextAnswer)
        }
    }
}

/// What a line asks of a server, if anything.
pub fn server_request(line: &str) -> Option<ClientMessage> {
    let (word, argument) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
    match (word.to_lowercase().as_str(), argument) {
        ("say", text) => Some(ClientMessage::Chat { text: text.into() }),
        ("sit", number) => parse_seat(number.trim()).map(|seat| ClientMessage::Sit { seat }),
        ("bots", "") => Some(ClientMessage::FillBots),
        ("start", "") => Some(ClientMessage::Start),
        ("leave", "") => Some(ClientMessage::Leave),
        _ => None,
    }
}

/// Whether the line begins with a command's whole word.
pub fn is_command(line: &str) -> bool {
    let first_word = line.split(' ').next().unwrap_or_default();
    COMMAND_WORDS.contains(&first_word.to_lowercase().as_str())
}

/// Returns `None` if the line holds anything but numbers.
fn parse_numbers(line: &str) -> Option<Vec<usize>> {
    line.split([' ', ',', '、'])
        .filter(|word| !word.is_empty())
        .map(|word| word.parse().ok())
        .collect()
}

/// People count seats from 1.
pub fn parse_seat(number: &str) -> Option<Seat> {
    let number: u8 = number.parse().ok()?;
    number.checked_sub(1).map(Seat)
}

/// Splits off the seat number that an aid's argument may begin with.
fn split_seat(argument: &str) -> (Option<Seat>, &str) {
    if let Some((first_word, rest)) = argument.split_once(' ')
        && let Some(seat) = parse_seat(first_word)
    {
        return (Some(seat), rest);
    }
    (None, argument)
}

fn parse_give(argument: &str) -> Result<Aid, Diagnostic> {
    let (seat, what) = split_seat(argument);
    if what.is_empty() {
        return Err(usage_error("give [SEAT] CARD|SKILL"));
    }
    Ok(Aid::Give {
        seat,
        what: what.into(),
    })
}

fn parse_hp(argument: &str) -> Result<Aid, Diagnostic> {
    let (seat, amount) = split_seat(argument);
    match amount.parse() {
        Ok(hp) => Ok(Aid::Hp { seat, hp }),
        Err(_) => Err(usage_error("hp [SEAT] NUMBER")),
    }
}

fn parse_notes(argument: &str) -> Result<Aid, Diagnostic> {
    let seat = parse_seat(argument);
    if seat.is_none() && !argument.is_empty() {
        return Err(usage_error("notes [SEAT]"));
    }
    Ok(Aid::Notes { seat })
}

fn parse_forget(argument: &str) -> Aid {
    let (seat, name) = match parse_seat(argument) {
        Some(seat) => (Some(seat), ""),
        None => split_seat(argument),
    };
    let name = (!name.is_empty()).then(|| name.to_owned());
    Aid::Forget { seat, name }
}

fn usage_error(form: &str) -> Diagnostic {
    Diagnostic::error(text!("Write `{form}`.", "写法是 `{form}`。"))
}

fn unknown_command(word: &str) -> Diagnostic {
    let error = Diagnostic::error(text!(
        "Type a number from the list, or ? for help.",
        "请输入列表中的数字，或输入 ? 查看帮助。"
    ));
    let may_be_typo = word.len() >= MIN_TYPO_BYTES && !COMMAND_WORDS.contains(&word);
    if may_be_typo {
        error.help(did_you_mean(word, COMMAND_WORDS))
    } else {
        error
    }
}
