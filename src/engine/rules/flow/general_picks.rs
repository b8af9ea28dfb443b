//! Picking generals out of piles.

use super::general_piles::GeneralDestination;
use crate::base::{Name, Seat, Seats};
use crate::engine::rules::{Action, Answer, Flow, Game, Gather, Offer, Question, Topic};
use crate::engine::state::{GeneralPileKey, Opening, PiledGeneral, Stage, State};

/// What the option for a face-down general begins with. Its number follows, from 1.
const FACE_DOWN: &str = "face_down_";

/// Which of a question's face-down generals an option stands for, if it stands for one.
pub fn face_down_number(option: &str) -> Option<usize> {
    option.strip_prefix(FACE_DOWN)?.parse().ok()
}

/// One general to be picked.
pub struct GeneralPick {
    /// Whom it is for.
    pub player: Seat,
    pub picker: Seat,
    pub from: GeneralPileKey,
    pub to: GeneralDestination,
    /// Having seen the general in `from` doesn't tell anybody that it is the one.
    pub is_secret: bool,
    pub prompt: Option<Name>,
}

/// A general that may be picked, with the word for it in the question.
#[derive(Clone, Copy)]
struct PickOption {
    word: Name,
    /// Its index in the pile.
    index: usize,
}

/// Whether a general may be picked for a player.
type Fits<'a> = &'a dyn Fn(Name, Seat) -> bool;

impl Game {
    /// Whether generals are being picked at random, with nobody asked.
    pub(super) fn picks_at_random(&self) -> bool {
        let opening = Opening::Random;
        self.read(|state| state.stage == Stage::Setup { opening })
    }

    /// One of some items. It uses up as much chance however many there are, so that games which
    /// are compared stay in step.
    pub(super) fn random_pick<T: Copy>(&self, items: &[T]) -> Option<T> {
        self.write(|state| state.random.split().pick(items).copied())
    }

    /// Has all the picks made at once, and returns their generals. No two may be from one pile.
    pub fn pick_generals(&self, picks: &[GeneralPick], fits: Fits) -> Flow<Vec<Name>> {
        let indexes = if self.picks_at_random() {
            let at_random = |pick| self.random_pick(&self.pick_options(pick, fits));
            let options = picks.iter().map(at_random);
            options.map(|option| Some(option?.index)).collect()
        } else {
            self.ask_for_picks(picks, fits)?
        };
        // Every pick leaves its pile first, so that no stand-in is a general that was just picked.
        let taken: Vec<Option<PiledGeneral>> = picks
            .iter()
            .zip(indexes)
            .map(|(pick, index)| self.take_picked(pick, index))
            .collect();
        let mut generals = Vec::new();
        for (pick, taken) in picks.iter().zip(taken) {
            if let Some(picked) = taken.or_else(|| self.stand_in_for(pick, fits)) {
                self.complete_pick(pick, picked);
                generals.push(picked.general);
            }
        }
        Ok(generals)
    }

    /// For each pick, the index in its pile of the general that is picked.
    fn ask_for_picks(&self, picks: &[GeneralPick], fits: Fits) -> Flow<Vec<Option<usize>>> {
        let mut options = Vec::new();
        let answered = self.gather(Gather::All, || {
            let mut questions = Vec::new();
            for pick in picks {
                let own_options = self.pick_options(pick, fits);
                questions.extend(self.pick_question(pick, &own_options));
                options.push(own_options);
            }
            questions
        })?;
        let mut indexes = Vec::new();
        for (pick, options) in picks.iter().zip(options) {
            let word = chosen_word(&answered, pick.picker);
            let chosen = options.iter().find(|option| Some(option.word) == word);
            indexes.push(chosen.or(options.first()).map(|option| option.index));
        }
        Ok(indexes)
    }

    /// None if the table's options have settled the pick.
    fn pick_options(&self, pick: &GeneralPick, fits: Fits) -> Vec<PickOption> {
        if self.read(|state| fixed_general(state, pick)).is_some() {
            return Vec::new();
        }
        let pile = self.read(|state| state.general_pile(pick.from).cloned());
        let mut options: Vec<PickOption> = Vec::new();
        let mut face_down = 0;
        for (index, piled) in pile.iter().flat_map(|pile| &pile.generals).enumerate() {
            let word = if piled.seen_by.contains(pick.picker) {
                piled.general
            } else {
                face_down += 1;
                Name::new(&format!("{FACE_DOWN}{face_down}"))
            };
            let is_repeat = options.iter().any(|option| option.word == word);
            if !is_repeat && fits(piled.general, pick.player) {
                options.push(PickOption { word, index });
            }
        }
        options
    }

    /// The last general of a pile is taken without asking. The only one of several that fits is
    /// asked for all the same, since others may not know that it is the only one.
    fn pick_question(&self, pick: &GeneralPick, options: &[PickOption]) -> Option<Question> {
        let pile_size = self.read(|state| state.generals_in(pick.from).len());
        if options.is_empty() || pile_size == 1 {
            return None;
        }
        let mut offer = Offer::new(Action::Choose);
        offer.options = options.iter().map(|option| option.word).collect();
        if pick.player != pick.picker {
            offer.holder = Some(pick.player);
        }
        Some(Question {
            optional: false,
            prompt: pick.prompt.or_else(|| self.default_pick_prompt(pick)),
            ..self.question(pick.picker, Topic::General, vec![offer])
        })
    }

    /// A player's own main general needs none.
    fn default_pick_prompt(&self, pick: &GeneralPick) -> Option<Name> {
        let to = pick.to.pile;
        if to.is_reserves() {
            return Some(name!("pick_reserve"));
        }
        if to != GeneralPileKey::starting(pick.picker) {
            return Some(name!("pick_general"));
        }
        let has_main = self.read(|state| !state.generals_in(to).is_empty());
        has_main.then_some(name!("pick_deputy"))
    }

    fn take_picked(&self, pick: &GeneralPick, index: Option<usize>) -> Option<PiledGeneral> {
        self.write(|state| {
            if let Some(general) = fixed_general(state, pick) {
                state.take_general(GeneralPileKey::fixed(pick.player));
                return Some(face_down(general));
            }
            let index = index?;
            let generals = &mut state.general_pile_mut(pick.from).generals;
            // A pile `fixed` may have lost a general to its own player's pick.
            (index < generals.len()).then(|| generals.remove(index))
        })
    }

    /// An opening must go on even if a pile has nothing that fits, as when the pool is small or a
    /// fixed general has no partner in its player's offer. Then the pick is a free general, or else
    /// one that is left in a pile like its own, or else a repeat. Only as a last resort is it one
    /// that doesn't fit.
    fn stand_in_for(&self, pick: &GeneralPick, fits: Fits) -> Option<PiledGeneral> {
        if !self.read(|state| matches!(state.stage, Stage::Setup { .. })) {
            return None;
        }
        let pool = self.read(|state| state.general_pool.to_vec());
        let own = self.read(|state| state.generals_in(pick.to.pile));
        let is_like_source = |key: GeneralPileKey| key.name == pick.from.name;
        let left_over = self.read(|state| {
            let piles = state.general_piles.iter();
            let alike = piles.filter(|pile| is_like_source(pile.key));
            alike.flat_map(|pile| state.generals_in(pile.key)).collect()
        });
        let sources = [self.free_generals(), left_over, pool.clone()];
        let first_that_has = |is_wanted: &dyn Fn(Name) -> bool| {
            sources.iter().find_map(|generals| {
                let mut wanted = generals.clone();
                wanted.retain(|general| !own.contains(general) && is_wanted(*general));
                (!wanted.is_empty()).then_some(wanted)
            })
        };
        let fitting = first_that_has(&|general| fits(general, pick.player));
        let candidates = fitting.or_else(|| first_that_has(&|_| true));
        let candidates = candidates.unwrap_or(pool);
        let general = self.write(|state| {
            // A copy of the generator, so that games with and without a stand-in stay in step.
            let general = *state.random.clone().pick(&candidates)?;
            for pile in &mut state.general_piles {
                if is_like_source(pile.key) {
                    pile.generals.retain(|piled| piled.general != general);
                }
            }
            Some(general)
        })?;
        Some(face_down(general))
    }

    fn complete_pick(&self, pick: &GeneralPick, picked: PiledGeneral) {
        let knowers = pick.to.seen_by().with(pick.picker);
        let mut to = pick.to;
        if pick.is_secret {
            to.viewers = knowers;
            // What is left would show what is gone.
            self.write(|state| {
                let piles = state.general_piles.iter_mut();
                let source = piles.filter(|pile| pile.key == pick.from);
                for piled in source.flat_map(|pile| &mut pile.generals) {
                    piled.seen_by = piled.seen_by.intersection(knowers);
                }
            });
        } else {
            to.viewers = knowers.union(picked.seen_by);
        }
        self.put_generals(to, &[picked.general], Some(pick.picker));
    }
}

fn face_down(general: Name) -> PiledGeneral {
    PiledGeneral {
        general,
        seen_by: Seats::NONE,
    }
}

fn chosen_word(answered: &[(Question, Answer)], picker: Seat) -> Option<Name> {
    let mut answers = answered.iter();
    match answers.find(|(question, _)| question.seat == picker)? {
        (_, Answer::Take { selection, .. }) => selection.option,
        _ => None,
    }
}

/// The general that the table's options put in place of a pick of a starting general. It waits in
/// the player's pile `fixed`, or is seated already.
fn fixed_general(state: &State, pick: &GeneralPick) -> Option<Name> {
    let starting = GeneralPileKey::starting(pick.player);
    if pick.to.pile != starting || !matches!(state.stage, Stage::Setup { .. }) {
        return None;
    }
    let waiting = state.generals_in(GeneralPileKey::fixed(pick.player));
    let picked_so_far = state.generals_in(starting).len();
    let mut seated = state.player(pick.player).true_generals();
    waiting.first().copied().or(seated.nth(picked_so_far))
}
