//! Works out each deck's cards from `extends`, `remove`, `cards` and `count`.

use rustc_hash::FxHashSet;

use super::definitions::Definitions;
use super::order::{Dependency, dependency_order};
use super::{
    Catalog, Content, Deck, DefinitionKind, Face, MAX_DECK_CARDS, Node, TomlEntry, split_count,
};
use crate::base::source::{Diagnostic, has_too_many_problems};
use crate::base::{Name, Text};

/// Every deck holds its own cards, so without a limit a small file could fill the memory.
const MAX_DECKS: usize = 1000;

/// A deck while it is being built.
#[derive(Clone, Default)]
struct PartialDeck {
    cards: Vec<Face>,
    /// An error has been reported that may have left cards out, so a missing card isn't reported.
    has_errors: bool,
    /// It has been reported as too large, which is done only once.
    has_overflowed: bool,
}

/// The two lists of cards in a deck's table.
#[derive(Clone, Copy)]
enum DeckEdit {
    Add,
    Remove,
}

impl DeckEdit {
    fn key(self) -> &'static str {
        match self {
            DeckEdit::Add => "cards",
            DeckEdit::Remove => "remove",
        }
    }
}

/// `content` must have its cards already.
pub(super) fn build(
    content: &Content,
    definitions: &Definitions,
    diagnostics: &mut Vec<Diagnostic>,
) -> Catalog<Deck> {
    let tables = definitions.of(DefinitionKind::Deck);
    let mut decks = DefinitionKind::Deck.catalog();
    if tables.iter().len() > MAX_DECKS {
        let message = text!(
            "there are more than {MAX_DECKS} decks",
            "牌堆超过 {MAX_DECKS} 个"
        );
        diagnostics.push(tables.at(MAX_DECKS).error(message));
        return decks;
    }

    // These lists are all indexed by a deck's position in `tables`.
    let ids: Vec<Name> = tables.ids().collect();
    let bases: Vec<Vec<Dependency>> = tables
        .iter()
        .map(|(_, entry)| base_decks(&entry.node, definitions, diagnostics))
        .collect();
    let mut built: Vec<Option<PartialDeck>> = vec![None; ids.len()];
    for position in dependency_order(&bases, "extends", diagnostics) {
        let table = &tables.at(position).node;
        let mut builder = DeckBuilder {
            content,
            definitions,
            diagnostics,
            deck: PartialDeck::default(),
        };
        let has_unknown_base = bases[position].len() < table.list("extends").len();
        builder.deck.has_errors = has_unknown_base || !table.is_valid();
        for base in &bases[position] {
            builder.extend(built[base.position].as_ref(), base.node);
        }
        builder.edit(table, ids[position]);
        built[position] = Some(builder.deck);
    }

    let extended: FxHashSet<usize> = bases.iter().flatten().map(|base| base.position).collect();
    for (position, partial) in built.into_iter().enumerate() {
        let entry = tables.at(position);
        let partial = partial.unwrap_or_default();
        let deck = Deck {
            name: entry.display_name(),
            cards: partial.cards,
            has_errors: partial.has_errors,
            is_extended: extended.contains(&position),
            location: entry.location.clone(),
        };
        decks.insert(ids[position], deck);
    }
    decks
}

/// The decks that a deck's `extends` names. Unknown ones are reported and left out.
fn base_decks<'a>(
    table: &'a Node,
    definitions: &Definitions,
    diagnostics: &mut Vec<Diagnostic>,
) -> Vec<Dependency<'a>> {
    let mut bases = Vec::new();
    for node in table.list("extends") {
        let Some(id) = definitions.resolve(DefinitionKind::Deck, node, diagnostics) else {
            continue;
        };
        if let Some(position) = definitions.of(DefinitionKind::Deck).position(id) {
            bases.push(Dependency { position, node });
        }
    }
    bases
}

struct DeckBuilder<'a> {
    content: &'a Content,
    definitions: &'a Definitions,
    diagnostics: &'a mut Vec<Diagnostic>,
    deck: PartialDeck,
}

impl DeckBuilder<'_> {
    /// `base` is absent if it is part of a cycle.
    fn extend(&mut self, base: Option<&PartialDeck>, node: &Node) {
        let Some(base) = base else {
            self.deck.has_errors = true;
            return;
        };
        self.deck.has_errors |= base.has_errors;
        self.deck.has_overflowed |= base.has_overflowed;
        let result = self.append(base.cards.iter().copied());
        node.report(result, self.diagnostics);
    }

    /// Applies `remove`, `cards` and `count`.
    fn edit(&mut self, table: &Node, deck_id: Name) {
        for edit in self.edit_order(table, deck_id) {
            for (written, node) in table.strings(edit.key()) {
                if has_too_many_problems(self.diagnostics) {
                    return;
                }
                let result = match edit {
                    DeckEdit::Add => self.add(written, node),
                    DeckEdit::Remove => self.remove(written, node),
                };
                node.report(result, self.diagnostics);
            }
        }
        for entry in table.table("count") {
            let result = self.set_count(entry);
            entry.node.report(result, self.diagnostics);
        }
    }

    /// A `remove` spares the `cards` that were written with it. But one that an override brings
    /// applies to the whole deck as it was, `cards` included.
    fn edit_order(&self, table: &Node, deck_id: Name) -> [DeckEdit; 2] {
        let Some(remove) = table.get("remove") else {
            return [DeckEdit::Remove, DeckEdit::Add];
        };
        let author = self.definitions.author(remove);
        let is_from_override = author != deck_id.pack();
        let came_with_cards = table
            .get("cards")
            .is_some_and(|cards| self.definitions.author(cards) == author);
        if is_from_override && !came_with_cards {
            [DeckEdit::Add, DeckEdit::Remove]
        } else {
            [DeckEdit::Remove, DeckEdit::Add]
        }
    }

    fn append(&mut self, cards: impl ExactSizeIterator<Item = Face>) -> Result<(), Diagnostic> {
        if self.deck.cards.len() + cards.len() <= MAX_DECK_CARDS {
            self.deck.cards.extend(cards);
            return Ok(());
        }
        self.deck.has_errors = true;
        if self.deck.has_overflowed {
            return Ok(());
        }
        self.deck.has_overflowed = true;
        Err(Diagnostic::error(text!(
            "this makes the deck too large: the limit is {MAX_DECK_CARDS} cards",
            "牌堆因此过大：上限为 {MAX_DECK_CARDS} 张"
        )))
    }

    fn add(&mut self, written: &str, node: &Node) -> Result<(), Diagnostic> {
        let scope = self.definitions.scope(node);
        let parsed = self.content.parse_cards(written, scope);
        if parsed.is_err() {
            self.deck.has_errors = true;
        }
        let (count, face) = parsed?;
        self.append(std::iter::repeat_n(face, count))?;
        check_complete(face, written)
    }

    /// Removes as many matching cards as the count says, or all of them if there is no count.
    fn remove(&mut self, written: &str, node: &Node) -> Result<(), Diagnostic> {
        let (count, card) = split_count(written)?;
        let scope = self.definitions.scope(node);
        let pattern = self.content.parse_card(&card, scope)?;
        let removed = self
            .deck
            .cards
            .extract_if(.., |face| face.matches(&pattern))
            .take(count.unwrap_or(usize::MAX))
            .count();
        // A mod may have taken the cards out of the base deck before the later pack was written.
        let author = self.definitions.author(node);
        let later_packs = self.definitions.scopes.later_packs();
        let is_by_later_pack = author.is_some_and(|pack| later_packs.contains(&pack));
        if self.deck.has_errors || is_by_later_pack || removed >= count.unwrap_or(1) {
            return Ok(());
        }
        let message = match removed {
            0 => text!("there is no `{card}` to remove", "没有可移除的 `{card}`"),
            _ => text!(
                "there are only {removed} of `{card}` to remove",
                "可移除的 `{card}` 只有 {removed} 张"
            ),
        };
        Err(Diagnostic::error(message).help(self.removal_help(pattern.kind)))
    }

    /// Lists the suits and ranks in which the deck has this kind of card.
    fn removal_help(&self, kind: Name) -> Text {
        let copies = self.deck.cards.iter().filter(|face| face.kind == kind);
        let mut corners: Vec<String> = copies.map(Face::corner).collect();
        corners.dedup();
        let corners = corners.join(" ");
        if corners.is_empty() {
            return text!(
                "`remove` takes cards from the decks in `extends`",
                "`remove` 从 `extends` 的牌堆中移除牌"
            );
        }
        text!("the deck has {corners}", "牌堆中有 {corners}")
    }

    /// Applies one entry of `count`.
    fn set_count(&mut self, entry: &TomlEntry) -> Result<(), Diagnostic> {
        let Some(Ok(wanted)) = entry.node.as_integer().map(usize::try_from) else {
            return Ok(());
        };
        let scope = self.definitions.scope(&entry.node);
        let pattern = self.content.parse_card(&entry.key, scope)?;
        let cards = self.deck.cards.iter().copied();
        let mut copies: Vec<Face> = cards.filter(|face| face.matches(&pattern)).collect();
        if copies.len() == wanted || (copies.is_empty() && self.deck.has_errors) {
            return Ok(());
        }
        if copies.is_empty() {
            check_complete(pattern, &entry.key)?;
            copies.push(pattern);
        }
        self.deck.cards.retain(|face| !face.matches(&pattern));
        self.append(sample_evenly(&copies, wanted))
    }
}

/// Drops or repeats cards at even steps, which keeps the spread of suits and ranks. The list is cut
/// into `count` equal parts, and the card in the middle of each is taken.
fn sample_evenly(cards: &[Face], count: usize) -> impl ExactSizeIterator<Item = Face> {
    (0..count).map(move |part| {
        let middle = (2 * part + 1) * cards.len() / (2 * count);
        cards[middle]
    })
}

fn check_complete(face: Face, written: &str) -> Result<(), Diagnostic> {
    if face.suit.is_some() && face.rank.is_some() {
        return Ok(());
    }
    let message = text!(
        "`{written}` needs a suit and a rank to be added to a deck",
        "`{written}` 须有花色和点数才能加入牌堆"
    );
    let kind = face.kind.bare();
    let help = text!("for example, `{kind} spade 7`", "例如 `{kind} 黑桃 7`");
    Err(Diagnostic::error(message).help(help))
}
