//! The tables at which a mod is tried, so that each of its generals, skills, cards, decks and modes plays.

use rustc_hash::FxHashSet;

use super::ModCheck;
use crate::base::{Keyword, Name};
use crate::engine::bot::BotKind;
use crate::engine::content::{DefinitionKind, Face, Suit};
use crate::engine::options::{GameOptions, SimOptions};
use crate::engine::rules::{GameSetup, ScriptId, ScriptKind};

const PLAYERS: usize = 5;
const SKILLS_PER_TABLE: usize = 4;
const CARDS_PER_TABLE: usize = 8;

#[derive(Clone)]
pub struct TrialTable {
    pub options: SimOptions,
    /// Dealt round the seats, in place of their generals' own.
    skills: Vec<Name>,
    /// Kinds that are added to the deck, one in each suit.
    cards: Vec<Name>,
    /// The skills, cards and modes that it is there to try, by title.
    pub subjects: Vec<Name>,
}

impl TrialTable {
    /// Whether `sgs sim` can set it up.
    pub fn is_plain(&self) -> bool {
        self.skills.is_empty() && self.cards.is_empty()
    }
}

impl ModCheck {
    pub(super) fn owns(&self, script: ScriptId) -> bool {
        self.packs.contains(&self.program.book.script(script).pack)
    }

    /// Whether the examined packs define something or, with its script or their data, change it.
    fn concerns(&self, kind: DefinitionKind, id: Name, script: Option<ScriptId>) -> bool {
        self.program
            .book
            .content
            .is_written_by(&self.packs, kind, id)
            || script.is_some_and(|script| self.owns(script))
    }

    pub(super) fn tables(&self) -> Vec<TrialTable> {
        let book = &self.program.book;
        let content = &book.content;
        let base = GameOptions {
            players: self.players.unwrap_or(PLAYERS),
            bots: vec![BotKind::Eager],
            ..Default::default()
        };
        let table = |table: GameOptions, subjects: Vec<Name>| TrialTable {
            options: SimOptions {
                table,
                ..SimOptions::default()
            },
            skills: Vec::new(),
            cards: Vec::new(),
            subjects,
        };
        let is_own_skill =
            |id: &Name| self.concerns(DefinitionKind::Skill, *id, book.skills.get(*id).copied());
        let mut tables = Vec::new();

        let generals = content.generals.iter().map(|(id, _)| id);
        let generals: Vec<Name> = generals
            .filter(|id| {
                self.concerns(DefinitionKind::General, *id, None)
                    || book.skills_of(*id).iter().any(is_own_skill)
            })
            .collect();
        for group in generals.chunks(base.players) {
            let names = group
                .iter()
                .map(|id| content.generals.short_id(*id).to_string())
                .collect();
            let skills = group
                .iter()
                .flat_map(|id| book.skills_of(*id))
                .copied()
                .collect();
            tables.push(table(
                GameOptions {
                    generals: names,
                    ..base.clone()
                },
                skills,
            ));
        }

        let held: FxHashSet<Name> = generals
            .iter()
            .flat_map(|id| book.skills_of(*id))
            .copied()
            .collect();
        let skills = book
            .skills
            .iter()
            .filter(|(_, script)| book.script(**script).kind == ScriptKind::Skill);
        let loose: Vec<Name> = skills
            .map(|(id, _)| id)
            .filter(|id| !held.contains(id) && is_own_skill(id))
            .collect();
        for group in loose.chunks(SKILLS_PER_TABLE.min(base.players)) {
            tables.push(TrialTable {
                skills: group.to_vec(),
                ..table(base.clone(), group.to_vec())
            });
        }

        let script_of = |id: Name| book.skills.get(id).copied().or(book.card_rules(id).script);
        let cards = content.cards.iter().map(|(id, _)| id);
        let cards: Vec<Name> = cards
            .filter(|id| self.concerns(DefinitionKind::Card, *id, script_of(*id)))
            .collect();
        for (id, deck) in content
            .decks
            .iter()
            .filter(|(id, _)| self.concerns(DefinitionKind::Deck, *id, None))
        {
            let players = (2..=base.players)
                .rev()
                .find(|players| GameSetup::cards_needed(*players) <= deck.cards.len());
            let deck = content.decks.short_id(id).to_string();
            tables.extend(players.map(|players| {
                table(
                    GameOptions {
                        players,
                        deck,
                        ..base.clone()
                    },
                    Vec::new(),
                )
            }));
        }
        for group in cards.chunks(CARDS_PER_TABLE) {
            tables.push(TrialTable {
                cards: group.to_vec(),
                ..table(base.clone(), group.to_vec())
            });
        }

        for (id, _) in book
            .modes
            .iter()
            .filter(|(id, rules)| self.concerns(DefinitionKind::Mode, *id, Some(rules.script)))
        {
            let sizes = book.mode(id).tables.keys().copied();
            let players = sizes
                .min_by_key(|size| size.abs_diff(base.players))
                .unwrap_or(base.players);
            let mode = book.modes.short_id(id).to_string();
            tables.push(table(
                GameOptions {
                    players,
                    mode,
                    ..base.clone()
                },
                vec![id],
            ));
        }
        tables
    }

    /// The table as it is in one of the laps through all tables. A mod's generals meet the base pack's in every other.
    pub(super) fn set_up(&self, table: &TrialTable, lap: usize) -> Option<(TrialTable, GameSetup)> {
        let (book, mut table) = (&self.program.book, table.clone());
        let GameOptions {
            generals, players, ..
        } = &mut table.options.table;
        if lap % 2 == 1 && !generals.is_empty() {
            let catalog = &book.content.generals;
            let base = book.content.packs.first().map(|pack| pack.id);
            let guests: Vec<_> = catalog
                .iter()
                .filter(|(id, general)| id.pack() == base && !general.hidden)
                .collect();
            let guests = guests
                .iter()
                .cycle()
                .skip(lap * *players)
                .step_by(7)
                .map(|(id, _)| catalog.short_id(*id));
            let turn = lap / 2 % generals.len();
            generals.rotate_left(turn);
            generals.truncate(*players - *players / 3);
            generals.extend(
                guests
                    .take(*players - generals.len())
                    .map(|id| id.to_string()),
            );
        }
        let mut setup = table.options.table.resolve(book).ok()?;
        let seats = setup.seats.iter_mut().zip(table.skills.iter().cycle());
        seats.for_each(|(seat, skill)| seat.skills = Some(vec![*skill]));
        for (number, (&kind, &suit)) in table
            .cards
            .iter()
            .flat_map(|kind| Suit::ALL.iter().map(move |suit| (kind, suit)))
            .enumerate()
        {
            setup.cards.push(Face {
                kind,
                suit: Some(suit),
                rank: Some(((number + lap) * 3 % 13 + 1) as u8),
            });
        }
        // Only then does a mode's `choose_generals` run.
        setup.choose_generals = lap % 2 == 1 && table.subjects.contains(&setup.mode);
        Some((table, setup))
    }
}
