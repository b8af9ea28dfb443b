//! A table as somebody asks for it, before its mode has filled in what they left out.

use super::GameOptions;
use crate::base::source::Diagnostic;
use crate::engine::content::BASE_PACK;
use crate::engine::rules::Rulebook;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct TableRequest {
    /// Where nothing was given, it has what a mode without a table of its own gets.
    pub table: GameOptions,
    pub gives_players: bool,
    pub gives_deck: bool,
}

impl TableRequest {
    /// The options to play with and to store. They spell out the defaults that the mode and its
    /// options have today, so that they keep their meaning.
    pub fn complete(&self, book: &Rulebook) -> Result<GameOptions, Diagnostic> {
        let content = &book.content;
        let mode = self.table.find_mode(book)?;
        let values = self.table.option_values(content, mode)?;
        let mut table = self.table.clone();

        if !self.gives_players {
            table.players = book.mode(mode).players_in_place_of(table.players);
        }
        if let Some(own_deck) = content.deck_of(mode, &values) {
            let own_deck = content.decks.short_id(own_deck).as_str();
            if !self.gives_deck {
                table.deck = own_deck.into();
            } else if table.deck == BASE_PACK && own_deck != BASE_PACK {
                // Commands that repeat a game leave out the usual deck, but not its full id.
                table.deck = content.decks.resolve(&table.deck, &[])?.to_string();
            }
        }
        table.options.clear();
        for (option, (id, value)) in content.options_of(mode).zip(values) {
            if value.is_on() || option.default.is_on() {
                let id = content.options.short_id(id);
                table.options.insert(id.to_string(), value.to_json());
            }
        }
        Ok(table)
    }

    /// Whether the content has all that the request names.
    pub fn is_met_by(&self, book: &Rulebook) -> bool {
        self.complete(book)
            .is_ok_and(|table| table.resolve(book).is_ok())
    }
}
