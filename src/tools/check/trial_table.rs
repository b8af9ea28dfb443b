//! One table at which a mod is tried, and how it varies from lap to lap.

use crate::base::{Keyword, Name};
use crate::engine::content::{Face, Suit};
use crate::engine::options::{GameOptions, SimOptions};
use crate::engine::rules::{GameSetup, Rulebook};
use crate::engine::state::Opening;

/// At a mixed table, one seat in this many is kept for a general of the base pack.
const SEATS_PER_BASE_GENERAL: usize = 3;
/// The base pack's generals are taken this far apart, so that a table gets a spread of them.
const BASE_GENERAL_STRIDE: usize = 7;
const RANKS: usize = 13;
/// The ranks of added cards are this far apart. It shares no factor with [`RANKS`], so every rank
/// comes up.
const RANK_STRIDE: usize = 3;

/// A table that is played once in each lap. A lap is one pass through all the tables.
#[derive(Clone)]
pub(super) struct TrialTable {
    pub options: SimOptions,
    /// Skills that are dealt round the seats, in place of their generals' own.
    pub skills: Vec<Name>,
    /// Generals that the first seats get, whatever the mode deals.
    pub seated: Vec<Name>,
    /// Kinds of card that are added to the deck, one in each suit.
    pub cards: Vec<Name>,
    /// The skills, cards, modes and options that the table is there to try, by title.
    pub subjects: Vec<Name>,
}

impl TrialTable {
    pub fn new(game_options: GameOptions) -> TrialTable {
        TrialTable {
            options: SimOptions {
                table: game_options,
                ..SimOptions::default()
            },
            skills: Vec::new(),
            seated: Vec::new(),
            cards: Vec::new(),
            subjects: Vec::new(),
        }
    }

    /// Whether the options of `sgs sim` can describe it.
    pub fn is_plain(&self) -> bool {
        self.skills.is_empty() && self.seated.is_empty() && self.cards.is_empty()
    }

    /// The table as it is in one lap. In odd laps, a mod's generals meet those of the base pack.
    pub fn in_lap(&self, book: &Rulebook, lap: usize) -> TrialTable {
        let mut table = self.clone();
        let game_options = &mut table.options.table;
        if lap % 2 == 1 && !game_options.generals.is_empty() {
            mix_in_base_generals(game_options, book, lap);
        }
        table
    }

    /// The setup of a game at this table, or nothing if its options are refused.
    pub fn setup(&self, book: &Rulebook, lap: usize) -> Option<GameSetup> {
        let mut setup = self.options.table.resolve(book).ok()?;
        for (seat, skill) in setup.seats.iter_mut().zip(self.skills.iter().cycle()) {
            seat.skills = Some(vec![*skill]);
        }
        for (seat, general) in setup.seats.iter_mut().zip(&self.seated) {
            seat.general = Some(*general);
        }
        let mut rank_offset = lap * RANK_STRIDE;
        for &kind in &self.cards {
            for &suit in Suit::ALL {
                setup.cards.push(Face {
                    kind,
                    suit: Some(suit),
                    rank: Some((rank_offset % RANKS + 1) as u8),
                });
                rank_offset += RANK_STRIDE;
            }
        }
        // Odd laps have the bots pick a mode's generals, as they do at a real table.
        if lap % 2 == 1 && self.subjects.contains(&setup.mode) {
            setup.opening = Opening::Chosen;
        }
        Some(setup)
    }
}

/// Gives some seats to generals of the base pack. Who leaves and who comes changes with the lap.
fn mix_in_base_generals(options: &mut GameOptions, book: &Rulebook, lap: usize) {
    let players = options.players;
    let generals = &mut options.generals;
    let rotation = lap / 2 % generals.len();
    generals.rotate_left(rotation);
    generals.truncate(players - players / SEATS_PER_BASE_GENERAL);

    let catalog = &book.content.generals;
    let base_pack = book.content.packs.first().map(|pack| pack.id);
    let base_generals: Vec<Name> = catalog
        .iter()
        .filter(|(id, general)| id.pack() == base_pack && !general.hidden)
        .map(|(id, _)| catalog.short_id(id))
        .collect();
    if base_generals.is_empty() {
        return;
    }
    let mut index = lap * players;
    while generals.len() < players {
        generals.push(base_generals[index % base_generals.len()].to_string());
        index += BASE_GENERAL_STRIDE;
    }
}
