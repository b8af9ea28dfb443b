//! Made-up values that stand in for scripts' secrets in a redealt game.
//!
//! The core can't know what a script's value means. So that the script can still read it, a guess
//! keeps its shape (which lists and fields there are) and the kind of each item, and nothing else.

use super::visibility::{SecretValue, ValueLocation, Visibility};
use crate::base::{Keyword, Name, Random, Seat};
use crate::engine::content::{CardType, Catalog, Color, Gender, Suit};
use crate::engine::rules::Rulebook;
use crate::engine::state::{Card, CardId, Detail, EventId, Player, State, Value};

/// Nothing says what range a secret number has. This one does as a count, a rank and an index.
const GUESSED_NUMBER: f64 = 1.0;

pub struct Guesser<'a> {
    book: &'a Rulebook,
    visibility: Visibility,
    random: Random,
    /// The generals that the viewer doesn't know to be taken, less those already guessed.
    free_generals: Vec<Name>,
    has_guessed: bool,
}

impl<'a> Guesser<'a> {
    pub fn new(
        book: &'a Rulebook,
        state: &State,
        visibility: Visibility,
        random: Random,
    ) -> Guesser<'a> {
        Guesser {
            book,
            visibility,
            random,
            free_generals: free_generals(state, visibility),
            has_guessed: false,
        }
    }

    /// Whether anything has been made up, even if it happened to be right.
    pub fn has_guessed(&self) -> bool {
        self.has_guessed
    }

    pub fn replace_value(&mut self, state: &mut State, secret: &SecretValue) {
        let mut value = read(state, secret.location).clone();
        self.replace_items(state, &mut value, secret.is_shown_to_others);
        // Changing an event of an earlier turn copies that whole turn, so avoid it if possible.
        if value != *read(state, secret.location) {
            write(state, secret.location, value);
        }
    }

    pub fn replace_choice(&mut self, state: &mut State, event: EventId) {
        if let Some(option) = state.history.get(event).name {
            self.has_guessed = true;
            state.history.rewrite(event).name = Some(self.guess_word(state, option));
        }
    }

    fn replace_items(&mut self, state: &State, value: &mut Value, is_shown_to_others: bool) {
        match value {
            Value::List(items) => {
                for item in items {
                    self.replace_items(state, item, is_shown_to_others);
                }
            }
            Value::Record(fields) => {
                for (_, item) in fields {
                    self.replace_items(state, item, is_shown_to_others);
                }
            }
            item => {
                if let Some(guess) = self.guess(state, item, is_shown_to_others) {
                    *item = guess;
                    self.has_guessed = true;
                }
            }
        }
    }

    /// `None` leaves the item as it is.
    fn guess(&mut self, state: &State, item: &Value, is_shown_to_others: bool) -> Option<Value> {
        match item {
            Value::Word(word) => Some(self.guess_word(state, *word).into()),
            Value::Player(_) => Some(Seat(self.random.below(state.players.len()) as u8).into()),

            // Where nobody is shown them, these are how a script keeps track of what everybody has
            // watched: a count of cards given, a flag, the cards that it has revealed. Made-up ones
            // would have the trial play by other rules than the game.
            Value::Bool(_) | Value::Number(_) | Value::Card(_) if !is_shown_to_others => None,
            // A played card holds a copy of its face, which mustn't give away a hidden card.
            Value::Played(card) if !is_shown_to_others => {
                let is_hidden = |id: &&CardId| !self.visibility.sees_card(state.card(**id));
                let hidden = card.parts.iter().find(is_hidden)?;
                Some(as_played(state, *hidden))
            }

            Value::Bool(_) => Some(Value::Bool(self.random.below(2) == 0)),
            Value::Number(_) => Some(Value::Number(GUESSED_NUMBER)),
            Value::Card(_) => Some(self.guess_card(state)?.into()),
            Value::Played(_) => Some(as_played(state, self.guess_card(state)?)),

            // No other event would have the fields that the script expects of this one.
            Value::Event(_) => None,
            Value::Nil | Value::List(_) | Value::Record(_) | Value::Function(_) => None,
        }
    }

    fn guess_card(&mut self, state: &State) -> Option<CardId> {
        if state.cards.is_empty() {
            return None;
        }
        Some(CardId(self.random.below(state.cards.len()) as u16))
    }

    /// Another word from the same vocabulary. One that is in none, such as a script's own option,
    /// becomes a word that means nothing.
    fn guess_word(&mut self, state: &State, word: Name) -> Name {
        let guess = match self.vocabulary(word) {
            Some(words) => self.random.pick(&words).copied(),
            None if is_defined(&self.book.content.generals, word) => self.guess_general(state),
            None => None,
        };
        guess.unwrap_or(name!("unknown"))
    }

    /// The words of the same kind as this one, unless it is a general or of no known kind.
    fn vocabulary(&self, word: Name) -> Option<Vec<Name>> {
        let content = &self.book.content;
        let categories = CardType::ALL.iter().map(|kind| Name::new(kind.category()));
        let mut categories: Vec<Name> = categories.collect();
        categories.dedup();
        let closed_sets = [
            keywords::<Suit>(),
            keywords::<Color>(),
            vec![Gender::Male.name(), Gender::Female.name()],
            categories,
            content.usual_kingdoms().map(|(id, _)| id).collect(),
        ];
        if let Some(words) = closed_sets.into_iter().find(|words| words.contains(&word)) {
            Some(words)
        } else if is_defined(&content.cards, word) {
            Some(self.ids(&content.cards))
        } else if is_defined(&self.book.skills, word) {
            Some(self.ids(&self.book.skills))
        } else {
            None
        }
    }

    /// Without those of later packs, since a guess must be the same whichever are loaded.
    fn ids<T>(&self, catalog: &Catalog<T>) -> Vec<Name> {
        let scopes = &self.book.content.scopes;
        catalog.ids().filter(|id| !scopes.is_later(*id)).collect()
    }

    /// Scripts hand out generals like cards, so each is guessed only once while there are enough.
    fn guess_general(&mut self, state: &State) -> Option<Name> {
        if self.free_generals.is_empty() {
            return self.random.pick(&state.general_pool).copied();
        }
        let index = self.random.below(self.free_generals.len());
        Some(self.free_generals.swap_remove(index))
    }
}

/// The generals of the pool that no seat has, and that no value which the viewer sees names.
fn free_generals(state: &State, visibility: Visibility) -> Vec<Name> {
    let mut taken: Vec<Name> = state
        .players
        .iter()
        .flat_map(Player::shown_generals)
        .collect();
    for note in state.notes.iter().filter(|note| visibility.sees_note(note)) {
        for item in note.value.items() {
            if let Value::Word(word) = item {
                taken.push(*word);
            }
        }
    }
    let mut generals = state.general_pool.to_vec();
    // A script may write an id without its pack.
    generals.retain(|general| !taken.contains(general) && !taken.contains(&general.bare()));
    generals
}

fn keywords<K: Keyword>() -> Vec<Name> {
    K::ALL.iter().map(|keyword| keyword.name()).collect()
}

/// Whether a word is the id of a definition, with or without its pack.
fn is_defined<T>(catalog: &Catalog<T>, word: Name) -> bool {
    catalog.get(word).is_some() || !catalog.with_bare_id(word).is_empty()
}

fn as_played(state: &State, id: CardId) -> Value {
    Card::physical(id, state.card(id).face).into()
}

fn read(state: &State, location: ValueLocation) -> &Value {
    match location {
        ValueLocation::Note(index) => &state.notes[index].value,
        ValueLocation::Grant(seat, index) => &state.player(seat).skills[index].data,
        ValueLocation::Event(id) => match &state.history.get(id).detail {
            Detail::Custom(data) => data,
            _ => &Value::Nil,
        },
    }
}

fn write(state: &mut State, location: ValueLocation, value: Value) {
    match location {
        ValueLocation::Note(index) => state.notes[index].value = value,
        ValueLocation::Grant(seat, index) => state.player_mut(seat).skills[index].data = value,
        ValueLocation::Event(id) => state.history.rewrite(id).detail = Detail::Custom(value),
    }
}
