//! Works out each deck's cards from `extends`, `remove`, `cards` and `count`.

use rustc_hash::FxHashSet;

use super::build::display_name;
use super::definitions::{DefinitionKind, Definitions};
use super::order::{Dependency, dependency_order};
use super::{Catalog, Content, Deck, Face, Node, TomlEntry, split_count};
use crate::base::Name;
use crate::base::source::{Diagnostic, is_flooded};

pub const MAX_DECK_CARDS: usize = 2000;
const MAX_DECKS: usize = 1000;

#[derive(Clone, Default)]
struct PartialDeck {
    cards: Vec<Face>,
    /// Something in it was wrong, so a card that it lacks is no news.
    flawed: bool,
    overflowed: bool,
}

pub(super) fn build(
    content: &Content,
    definitions: &Definitions,
    diagnostics: &mut Vec<Diagnostic>,
) -> Catalog<Deck> {
    let tables = definitions.of(DefinitionKind::Deck);
    if tables.iter().len() > MAX_DECKS {
        let message = text!(
            "there are more than {MAX_DECKS} decks",
            "牌堆超过 {MAX_DECKS} 个"
        );
        diagnostics.push(tables.at(MAX_DECKS).error(message));
        return DefinitionKind::Deck.catalog();
    }
    let mut bases: Vec<Vec<Dependency>> = Vec::new();
    for (_, entry) in tables.iter() {
        let base = |node| {
            Some((
                tables.position(definitions.refer(DefinitionKind::Deck, node, diagnostics)?)?,
                node,
            ))
        };
        bases.push(entry.node.list("extends").iter().filter_map(base).collect());
    }
    let owners: Vec<_> = tables.iter().map(|(id, _)| id.pack()).collect();
    let mut piles: Vec<Option<PartialDeck>> = vec![None; bases.len()];
    for position in dependency_order(&bases, "extends", diagnostics) {
        let table = &tables.at(position).node;
        let flawed = !table.is_valid() || bases[position].len() < table.list("extends").len();
        let mut dealer = DeckBuilder {
            content,
            definitions,
            diagnostics,
            pile: PartialDeck {
                flawed,
                ..PartialDeck::default()
            },
        };
        for (base, node) in &bases[position] {
            dealer.extend(piles[*base].as_ref(), node);
        }
        dealer.edit(table, owners[position]);
        piles[position] = Some(dealer.pile);
    }
    let mut decks = DefinitionKind::Deck.catalog();
    let extended: FxHashSet<usize> = bases.iter().flatten().map(|(base, _)| *base).collect();
    for (position, ((id, entry), pile)) in tables.iter().zip(piles).enumerate() {
        let (cards, is_extended) = (pile.unwrap_or_default().cards, extended.contains(&position));
        decks.insert(
            id,
            Deck {
                name: display_name(entry),
                cards,
                is_extended,
                location: entry.location.clone(),
            },
        );
    }
    decks
}

struct DeckBuilder<'a> {
    content: &'a Content,
    definitions: &'a Definitions,
    diagnostics: &'a mut Vec<Diagnostic>,
    pile: PartialDeck,
}

impl DeckBuilder<'_> {
    /// `base` is absent if it is part of a cycle.
    fn extend(&mut self, base: Option<&PartialDeck>, node: &Node) {
        self.pile.flawed |= base.is_none_or(|base| base.flawed);
        if let Some(base) = base {
            self.pile.overflowed |= base.overflowed;
            let result = self.append(base.cards.iter().copied());
            self.note(node, result);
        }
    }

    fn edit(&mut self, table: &Node, owner: Option<Name>) {
        // A deck's `remove` spares its own `cards`, but one that an override brings means the deck as it was.
        let author = |key| table.get(key).map(|node| self.definitions.author(node));
        let is_redefined = author("remove") != Some(owner) && author("remove") != author("cards");
        for key in if is_redefined {
            ["cards", "remove"]
        } else {
            ["remove", "cards"]
        } {
            for (written, node) in table.strings(key) {
                if is_flooded(self.diagnostics) {
                    return;
                }
                let result = if key == "cards" {
                    self.add(written, node)
                } else {
                    self.remove(written, node)
                };
                self.note(node, result);
            }
        }
        for entry in table.table("count") {
            let result = self.recount(entry);
            self.note(&entry.node, result);
        }
    }

    fn note(&mut self, node: &Node, result: Result<(), Diagnostic>) {
        node.report(result, self.diagnostics);
    }

    fn append(&mut self, cards: impl ExactSizeIterator<Item = Face>) -> Result<(), Diagnostic> {
        if self.pile.cards.len() + cards.len() <= MAX_DECK_CARDS {
            self.pile.cards.extend(cards);
            return Ok(());
        }
        self.pile.flawed = true;
        if std::mem::replace(&mut self.pile.overflowed, true) {
            return Ok(());
        }
        Err(Diagnostic::error(text!(
            "this makes the deck too large: the limit is {MAX_DECK_CARDS} cards",
            "牌堆因此过大：上限为 {MAX_DECK_CARDS} 张"
        )))
    }

    fn add(&mut self, written: &str, node: &Node) -> Result<(), Diagnostic> {
        let parsed = self
            .content
            .parse_cards(written, self.definitions.scope(node));
        let (count, face) = parsed.inspect_err(|_| self.pile.flawed = true)?;
        self.append(std::iter::repeat_n(face, count))?;
        check_complete(face, written)
    }

    fn remove(&mut self, written: &str, node: &Node) -> Result<(), Diagnostic> {
        let (count, card) = split_count(written)?;
        let pattern = self
            .content
            .parse_card(&card, self.definitions.scope(node))?;
        let mut removed = 0;
        self.pile.cards.retain(|face| {
            let goes = face.matches(&pattern) && Some(removed) != count;
            removed += usize::from(goes);
            !goes
        });
        if self.pile.flawed || removed >= count.unwrap_or(1) {
            return Ok(());
        }
        let message = match removed {
            0 => text!("there is no `{card}` to remove", "没有可移除的 `{card}`"),
            _ => text!(
                "there are only {removed} of `{card}` to remove",
                "可移除的 `{card}` 只有 {removed} 张"
            ),
        };
        let others = self
            .pile
            .cards
            .iter()
            .filter(|face| face.kind == pattern.kind);
        let mut corners: Vec<_> = others.map(Face::corner).collect();
        corners.dedup();
        let help = match corners.join(" ") {
            none if none.is_empty() => {
                text!(
                    "`remove` takes cards from the decks in `extends`",
                    "`remove` 从 `extends` 的牌堆中移除牌"
                )
            }
            corners => text!("the deck has {corners}", "牌堆中有 {corners}"),
        };
        Err(Diagnostic::error(message).help(help))
    }

    /// Drops or repeats copies at even steps, which keeps the spread of suits and ranks.
    fn recount(&mut self, entry: &TomlEntry) -> Result<(), Diagnostic> {
        let Some(wanted) = entry
            .node
            .as_integer()
            .and_then(|count| usize::try_from(count).ok())
        else {
            return Ok(());
        };
        let pattern = self
            .content
            .parse_card(&entry.key, self.definitions.scope(&entry.node))?;
        let mut copies: Vec<Face> = self
            .pile
            .cards
            .iter()
            .copied()
            .filter(|face| face.matches(&pattern))
            .collect();
        if copies.len() == wanted || (copies.is_empty() && self.pile.flawed) {
            return Ok(());
        }
        if copies.is_empty() {
            check_complete(pattern, &entry.key)?;
            copies.push(pattern);
        }
        self.pile.cards.retain(|face| !face.matches(&pattern));
        self.append((0..wanted).map(|index| copies[(2 * index + 1) * copies.len() / (2 * wanted)]))
    }
}

fn check_complete(face: Face, written: &str) -> Result<(), Diagnostic> {
    if face.suit.is_some() && face.rank.is_some() {
        return Ok(());
    }
    let message = text!(
        "`{written}` needs a suit and a rank to be added to a deck",
        "`{written}` 须有花色和点数才能加入牌堆"
    );
    Err(Diagnostic::error(message).help(text!(
        "for example, `{} spade 7`",
        "例如 `{} 黑桃 7`",
        face.kind.bare()
    )))
}
