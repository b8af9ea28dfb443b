//! A game's state as plain, cloneable data: cards, zones, players, notes, history and the
//! generator.
//!
//! None of it is serialised. A saved game has types of its own, in `play/games/sanguosha/saved/`.

mod card;
mod event;
mod event_kind;
mod game_state;
mod general_pile;
mod general_piles;
mod generals;
mod history;
mod ids;
mod invariants;
mod marks;
mod moved;
mod note;
mod place;
mod player;
mod skill_state;
mod timing;
mod turn;
mod validation;
mod value;

pub use card::{Card, CardState};
pub use event::{AimDetail, AimModifiers, DamageDetail, Detail, Direction, Event, UseDetail};
pub use event_kind::EventKind;
pub use game_state::State;
pub use general_pile::{GeneralPile, GeneralPileKey, PiledGeneral};
pub use history::{History, PerWindow, Window};
pub use ids::{CardId, CardIds, EventId, SeatList};
pub use moved::Moved;
pub use note::{Holder, Lasts, Note, NoteKey};
pub use place::{Place, Reason, Zone, Zones};
pub use player::{
    ConcealedGeneral, FixedValues, GeneralPosition, HiddenGeneral, Life, Player, SkillGrant,
    UseCount, WindowCount,
};
pub use skill_state::{Charge, SkillState};
pub use timing::{Subject, Timing};
pub use turn::{Ending, Opening, Outcome, PausedTiming, Phase, PlannedPhase, Stage, Turn};
pub use value::{Handler, Value};
