//! Finding decks that are too small for the table.

use crate::base::source::Diagnostic;
use crate::base::{MAX_SEATS, Name};
use crate::engine::content::{Content, Deck, DefinitionKind};
use crate::engine::rules::GameSetup;

const SMALLEST_TABLE: usize = 2;

/// Examines the decks that these packs write. It is an error if one can't seat `players`, or by
/// default the smallest table, and a warning if it can't seat a full table.
pub(super) fn check(
    content: &Content,
    packs: &[Name],
    players: Option<usize>,
    load_errors: &[Diagnostic],
) -> Vec<Diagnostic> {
    let mut problems = Vec::new();
    for (id, deck) in content.decks.iter() {
        let is_examined = content.is_written_by(packs, DefinitionKind::Deck, id);
        if !is_examined || deck.is_extended || may_be_incomplete(deck, load_errors) {
            continue;
        }
        if let Some(problem) = check_size(id, deck, players)
            && (problem.is_error() || !is_for_one_mode(content, id))
        {
            problems.push(problem);
        }
    }
    problems
}

/// Such a deck need only seat its mode's table, at which it is tried.
fn is_for_one_mode(content: &Content, deck: Name) -> bool {
    let options = content.options.iter();
    let mut choices = options.flat_map(|(_, option)| option.kind.choices());
    let mut modes = content.modes.iter();
    modes.any(|(_, mode)| mode.table.deck == Some(deck))
        || choices.any(|choice| choice.deck == Some(deck))
}

/// An error in the deck's file, or in a deck that it extends, may be why cards are missing.
fn may_be_incomplete(deck: &Deck, load_errors: &[Diagnostic]) -> bool {
    let mut locations = load_errors
        .iter()
        .filter_map(|error| error.location.as_ref());
    deck.has_errors || locations.any(|location| location.file.path == deck.location.file.path)
}

fn check_size(id: Name, deck: &Deck, players: Option<usize>) -> Option<Diagnostic> {
    let cards = deck.cards.len();
    let mut table_sizes = SMALLEST_TABLE..=players.unwrap_or(MAX_SEATS);
    let first_too_large = table_sizes.find(|size| cards < GameSetup::cards_needed(*size))?;

    let name = id.bare();
    let size = players.unwrap_or(first_too_large);
    let needed = GameSetup::cards_needed(size);
    let message = text!(
        "the deck `{name}` is too small: it has {cards} cards, and {size} players need at least \
         {needed}",
        "牌堆 `{name}` 太小：只有 {cards} 张牌，而 {size} 名玩家至少需要 {needed} 张"
    );
    let help = text!(
        "add cards, or `extends = [\"standard\"]`",
        "请添加卡牌，或写上 `extends = [\"standard\"]`"
    );
    let problem = if players.is_some() || first_too_large == SMALLEST_TABLE {
        Diagnostic::error(message)
    } else {
        Diagnostic::warning(message)
    };
    Some(problem.at(deck.location.clone()).help(help))
}
