//! Remembered values as scenarios write them: TOML, in which a few small tables stand for players
//! and cards.

use itertools::Itertools;

use super::card_matching::converted_face;
use super::describe::{card_notation, quote};
use super::names::{NameResolver, Resolved};
use super::planner::Planner;
use crate::base::source::{Diagnostic, Location};
use crate::base::{Name, Seat};
use crate::engine::content::{Face, Node, Suit, TomlValue};
use crate::engine::rules::Rulebook;
use crate::engine::state::{Card, CardId, State, Value};

/// The keys of a table that stands for a card.
const CARD_KEYS: [&str; 4] = ["card", "copy", "made_of", "via"];
/// `{ table = { ... } }` is the inner table as it stands, whatever its keys are.
const LITERAL_KEY: &str = "table";

/// A value whose names are resolved, but whose cards have not been looked for.
pub(super) enum WrittenValue {
    /// A boolean, number, string or player.
    Plain(Value),
    Card(WrittenCard),
    /// A card as it was played.
    Played {
        face: Face,
        parts: Vec<WrittenCard>,
        via: Option<Name>,
    },
    List(Vec<WrittenValue>),
    /// Sorted by key.
    Record(Vec<(Name, WrittenValue)>),
}

pub(super) struct WrittenCard {
    face: Face,
    /// Which of the cards that fit is meant, counting from 1.
    copy: usize,
    location: Location,
}

impl Planner<'_> {
    pub(super) fn written_value(&mut self, node: &Node) -> Option<WrittenValue> {
        let value = match &node.value {
            TomlValue::Bool(flag) => Value::Bool(*flag),
            TomlValue::Integer(_) | TomlValue::Float(_) => Value::Number(node.as_number()?),
            TomlValue::String(word) => Value::Word(self.word(word, node)?),
            TomlValue::List(items) => {
                let items = items.iter().filter_map(|item| self.written_value(item));
                return Some(WrittenValue::List(items.collect()));
            }
            TomlValue::Table(_) if stands_for(node, "player", &["player"]) => {
                Value::Player(self.resolve_key(node, "player", NameResolver::player)?)
            }
            TomlValue::Table(_) if stands_for(node, "card", &CARD_KEYS) => {
                return self.card_value(node);
            }
            TomlValue::Table(_) => return self.record(node),
            TomlValue::Invalid => return None,
        };
        Some(WrittenValue::Plain(value))
    }

    fn word(&mut self, word: &str, node: &Node) -> Option<Name> {
        let name = Name::from_untrusted(word);
        if name.is_none() {
            let message = text!("there is no room for this text", "没有空间容纳这段文字");
            self.mistakes.push(node.error(message));
        }
        name
    }

    fn record(&mut self, node: &Node) -> Option<WrittenValue> {
        let entries = match node.entries() {
            [only] if only.key == LITERAL_KEY && !only.node.entries().is_empty() => {
                only.node.entries()
            }
            // Lua can't tell an empty table from an empty list.
            [] => return Some(WrittenValue::List(Vec::new())),
            entries => entries,
        };
        let mut fields = Vec::new();
        for entry in entries {
            let key = self.word(&entry.key, &entry.node)?;
            fields.push((key, self.written_value(&entry.node)?));
        }
        fields.sort_by_key(|(key, _)| *key);
        Some(WrittenValue::Record(fields))
    }

    fn card_value(&mut self, table: &Node) -> Option<WrittenValue> {
        let card = self.written_card(table)?;
        if table.get("made_of").is_none() && table.get("via").is_none() {
            return Some(WrittenValue::Card(card));
        }
        let is_part = |part: &Node| stands_for(part, "card", &["card", "copy"]);
        let are_parts = |node: &Node| match &node.value {
            TomlValue::List(parts) => parts.iter().all(is_part),
            _ => false,
        };
        let has_right_parts = table.get("made_of").is_none_or(are_parts);
        let has_right_skill = table.get("via").is_none() || table.string("via").is_some();
        if !has_right_parts || !has_right_skill {
            let form = r#"{ card = "CARD", made_of = [{ card = "CARD" }], via = "SKILL" }"#;
            self.mistakes.push(table.error(text!(
                "a played card must have the form `{form}`",
                "使用或打出的牌应写成 `{form}`"
            )));
            return None;
        }
        let parts = table.list("made_of").iter();
        Some(WrittenValue::Played {
            face: card.face,
            parts: parts.filter_map(|part| self.written_card(part)).collect(),
            via: self.resolve_key(table, "via", NameResolver::script),
        })
    }

    /// Reads the keys `card` and `copy`.
    pub(super) fn written_card(&mut self, table: &Node) -> Option<WrittenCard> {
        let copy = table.integer("copy").filter(|copy| *copy > 0);
        if let Some(node) = table.get("copy")
            && copy.is_none()
        {
            self.mistakes.push(node.error(text!(
                "`copy` must be a whole number, 1 or more",
                "`copy` 应为不小于 1 的整数"
            )));
        }
        Some(WrittenCard {
            face: self.resolve_key(table, "card", NameResolver::card)?,
            copy: copy.unwrap_or(1),
            location: table.location.clone(),
        })
    }
}

/// Whether the table has a string under `tag`, and no keys but those of `keys`.
fn stands_for(table: &Node, tag: &str, keys: &[&str]) -> bool {
    let mut entries = table.entries().iter();
    table.string(tag).is_some() && entries.all(|entry| keys.contains(&entry.key.as_str()))
}

/// The cards that fit, in the order in which `copy` counts them. `seats` are the players in the
/// order in which the scenario lists them.
fn copies_of(state: &State, seats: &[Seat], face: &Face) -> Vec<CardId> {
    let mut cards = Vec::new();
    for seat in seats {
        let player = state.player(*seat);
        cards.extend(&player.hand);
        cards.extend(&player.equipment);
        cards.extend(&player.delayed);
        for (_, pile) in &player.piles {
            cards.extend(pile);
        }
    }
    for (_, pile) in &state.piles {
        cards.extend(pile);
    }
    cards.extend(&state.discard_pile);
    cards.extend(state.draw_pile.iter().rev());
    cards.retain(|id| converted_face(state.card(*id)).matches(face));
    cards
}

impl WrittenCard {
    pub fn find(&self, state: &State) -> Resolved<CardId> {
        let copies = copies_of(state, &state.seats().collect_vec(), &self.face);
        if let Some(id) = copies.get(self.copy - 1) {
            return Ok(*id);
        }
        let count = copies.len();
        let message = text!(
            "this card is not on the table, which has {count} like it",
            "牌桌上没有这张牌，与之相符的牌共有 {count} 张"
        );
        let help = text!(
            "list it in a hand or a pile too",
            "请同时把它写进手牌或牌堆"
        );
        let error = Diagnostic::error(message).help(help);
        Err(error.at(self.location.clone()))
    }

    fn fits(&self, state: &State, id: CardId) -> bool {
        state.card(id).face.matches(&self.face)
    }
}

impl WrittenValue {
    /// The value on a table that has been laid.
    pub fn to_value(&self, state: &State) -> Resolved<Value> {
        let value = match self {
            WrittenValue::Plain(value) => value.clone(),
            WrittenValue::Card(card) => Value::Card(card.find(state)?),
            WrittenValue::Played { face, parts, via } => {
                let mut physical = Vec::new();
                for part in parts {
                    let id = part.find(state)?;
                    physical.push(Card::physical(id, state.card(id).face));
                }
                let mut card = Card::made_of(face.kind, *via, &physical);
                card.suit = face.suit.or(card.suit);
                card.color = face.suit.map(Suit::color).or(card.color);
                card.rank = face.rank.or(card.rank);
                card.into()
            }
            WrittenValue::List(items) => {
                let items = items.iter().map(|item| item.to_value(state));
                Value::List(items.try_collect()?)
            }
            WrittenValue::Record(fields) => {
                let mut record = Vec::new();
                for (key, field) in fields {
                    record.push((*key, field.to_value(state)?));
                }
                Value::Record(record)
            }
        };
        Ok(value)
    }

    /// Whether a check that expects this holds of `actual`. `players` are the ids by seat.
    pub fn fits(&self, actual: &Value, state: &State, players: &[String]) -> bool {
        match (self, actual) {
            (WrittenValue::Plain(Value::Bool(false)), Value::Nil) => true,
            (WrittenValue::Plain(Value::Word(word)), Value::Word(actual)) => {
                word == actual || *word == actual.bare()
            }
            (WrittenValue::Plain(Value::Word(id)), Value::Player(seat)) => {
                id.as_str() == players[seat.index()]
            }
            (WrittenValue::Plain(value), _) => value == actual,
            (WrittenValue::Card(card), Value::Card(id)) => card.fits(state, *id),
            (WrittenValue::Card(card), Value::Played(played)) => played.face().matches(&card.face),
            (WrittenValue::Played { face, parts, via }, Value::Played(played)) => {
                let mut pairs = parts.iter().zip(&played.parts);
                played.face().matches(face)
                    && played.via == *via
                    && parts.len() == played.parts.len()
                    && pairs.all(|(part, id)| part.fits(state, *id))
            }
            (WrittenValue::List(items), Value::List(actual)) => {
                let mut pairs = items.iter().zip(actual);
                items.len() == actual.len()
                    && pairs.all(|(item, actual)| item.fits(actual, state, players))
            }
            (WrittenValue::Record(fields), Value::Record(actual)) => {
                let mut pairs = fields.iter().zip(actual);
                fields.len() == actual.len()
                    && pairs.all(|((key, field), (actual_key, actual))| {
                        key == actual_key && field.fits(actual, state, players)
                    })
            }
            _ => false,
        }
    }
}

/// Writes the values of one state as TOML.
pub(super) struct ValueWriter<'a> {
    pub book: &'a Rulebook,
    pub state: &'a State,
    /// The players' ids, by seat.
    pub players: &'a [String],
}

impl ValueWriter<'_> {
    /// `None` if the value is or holds nil, an event, or a card that has left the game.
    pub fn value(&self, value: &Value) -> Option<String> {
        let text = match value {
            Value::Bool(flag) => flag.to_string(),
            Value::Number(number) => write_number(*number),
            Value::Word(word) => quote(word),
            Value::Player(seat) => format!("{{ player = {} }}", self.player(*seat)),
            Value::Card(id) => format!("{{ {} }}", self.card_keys(*id)?),
            Value::Played(card) => self.played(card)?,
            Value::List(items) => self.list(items)?,
            Value::Record(fields) => self.record(fields)?,
            Value::Nil | Value::Event(_) | Value::Function(_) => return None,
        };
        Some(text)
    }

    pub fn player(&self, seat: Seat) -> String {
        quote(&self.players[seat.index()])
    }

    /// The keys `card` and `copy`, or `None` if the card has left the game.
    pub fn card_keys(&self, id: CardId) -> Option<String> {
        let face = converted_face(self.state.card(id));
        let copies = copies_of(self.state, &self.state.order, &face);
        let card = quote(card_notation(self.book, face));
        match copies.iter().position(|copy| *copy == id)? {
            0 => Some(format!("card = {card}")),
            earlier => Some(format!("card = {card}, copy = {}", earlier + 1)),
        }
    }

    fn list(&self, items: &[Value]) -> Option<String> {
        let items: Option<Vec<String>> = items.iter().map(|item| self.value(item)).collect();
        Some(format!("[{}]", items?.join(", ")))
    }

    fn played(&self, card: &Card) -> Option<String> {
        let face = quote(card_notation(self.book, card.face()));
        let parts = card.parts.iter().map(|id| Value::Card(*id));
        let parts = self.list(&parts.collect_vec())?;
        let mut keys = format!("card = {face}, made_of = {parts}");
        if let Some(skill) = card.via {
            keys += &format!(", via = {}", quote(skill));
        }
        Some(format!("{{ {keys} }}"))
    }

    fn record(&self, fields: &[(Name, Value)]) -> Option<String> {
        let mut entries = Vec::new();
        for (key, field) in fields {
            entries.push(format!(
                "{} = {}",
                write_key(key.as_str()),
                self.value(field)?
            ));
        }
        let table = format!("{{ {} }}", entries.join(", "));
        let is_tag = |key: &Name| ["player", "card", LITERAL_KEY].contains(&key.as_str());
        if fields.iter().any(|(key, _)| is_tag(key)) {
            return Some(format!("{{ {LITERAL_KEY} = {table} }}"));
        }
        Some(table)
    }
}

fn write_number(number: f64) -> String {
    // Unlike `Display`, this gives a number that is too large for TOML's integers an exponent.
    let text = format!("{number:?}");
    text.strip_suffix(".0").unwrap_or(&text).to_owned()
}

fn write_key(key: &str) -> String {
    let is_bare = !key.is_empty() && key.chars().all(|c| c.is_ascii_alphanumeric() || c == '_');
    if is_bare { key.into() } else { quote(key) }
}

/// A scenario's own TOML on one line, for a report.
pub(super) fn write_node(node: &Node) -> String {
    match &node.value {
        TomlValue::String(text) => quote(text),
        TomlValue::Integer(number) => number.to_string(),
        TomlValue::Float(number) => write_number(*number),
        TomlValue::Bool(flag) => flag.to_string(),
        TomlValue::List(items) => format!("[{}]", items.iter().map(write_node).join(", ")),
        TomlValue::Table(entries) => {
            let mut entries = entries
                .iter()
                .map(|entry| format!("{} = {}", write_key(&entry.key), write_node(&entry.node)));
            format!("{{ {} }}", entries.join(", "))
        }
        TomlValue::Invalid => "?".into(),
    }
}
