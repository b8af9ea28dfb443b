//! The index of the effects that players hold, by what they listen for. Thanks to it, skills that
//! aren't in play cost nothing.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use crate::base::{Keyword, Seat, Seats};
use crate::engine::rules::{HandlerContext, Modifier, ScriptId};
use crate::engine::state::{CardId, GeneralPosition, Timing};

/// What an effect listens for.
#[derive(Clone, Copy, Debug)]
pub enum Hook {
    Timing(Timing),
    Modifier(Modifier),
    /// A question in which an active skill or a conversion could be offered.
    Activation,
}

/// All timings, all modifiers, and [`Hook::Activation`].
const HOOK_COUNT: usize = Timing::COUNT + Modifier::ALL.len() + 1;

impl Hook {
    pub(super) fn index(self) -> usize {
        match self {
            Hook::Timing(timing) => timing as usize,
            Hook::Modifier(modifier) => Timing::COUNT + modifier as usize,
            Hook::Activation => HOOK_COUNT - 1,
        }
    }
}

/// A player handles their triggers in this order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum TriggerGroup {
    General,
    Equipment,
    Card,
}

/// One effect of one player's skill, listening for one hook.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Listener {
    pub script: ScriptId,
    /// An index into the script's effects.
    pub effect: u16,
    /// Absent for the mode's effects.
    pub owner: Option<Seat>,
    /// It stands for a chance to reveal a general, and not for a run of the effect.
    pub is_cue: bool,
    /// See [`HandlerContext::grant`].
    pub(super) grant: u32,
    pub(super) group: TriggerGroup,
    pub(super) priority: i16,
    /// The general that gives the skill, if its grant says so.
    pub position: Option<GeneralPosition>,
    /// The card that gives the skill.
    pub(super) equipment: Option<CardId>,
    /// The `default_equipment` modifier that gives the skill, if no card does.
    pub(super) lent_by: Option<EffectId>,
    pub(super) is_armor: bool,
    /// The [`Hook::index`], in a byte to keep listeners small.
    pub(super) hook: u8,
}

/// One effect of one script.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct EffectId {
    pub script: ScriptId,
    pub effect: u16,
}

impl Listener {
    /// The context in which the effect's handlers run.
    pub fn context(&self, me: Seat) -> HandlerContext {
        HandlerContext {
            grant: self.grant,
            ..HandlerContext::new(self.script, me)
        }
    }

    /// The effect through which the owner counts as wearing this equipment.
    pub fn lender(&self) -> Option<Listener> {
        let EffectId { script, effect } = self.lent_by?;
        let hook = Hook::Modifier(Modifier::DefaultEquipment).index() as u8;
        Some(Listener {
            script,
            effect,
            hook,
            lent_by: None,
            is_armor: false,
            is_cue: false,
            ..*self
        })
    }

    pub(super) fn listens_for(&self, hook: Hook) -> bool {
        usize::from(self.hook) == hook.index()
    }
}

/// All the listeners of a game, sorted by hook.
pub struct ListenerIndex {
    sorted: Vec<Listener>,
    /// Where each hook's listeners start in `sorted`, and lastly where they all end.
    starts: [u32; HOOK_COUNT + 1],
}

impl ListenerIndex {
    /// A counting sort, which keeps each hook's listeners in the order in which they are given.
    pub(super) fn new(listeners: &[Listener]) -> ListenerIndex {
        let mut starts = [0; HOOK_COUNT + 1];
        for listener in listeners {
            starts[usize::from(listener.hook) + 1] += 1;
        }
        for hook in 0..HOOK_COUNT {
            starts[hook + 1] += starts[hook];
        }
        let mut sorted = listeners.to_vec();
        let mut next_positions = starts;
        for listener in listeners {
            let position = &mut next_positions[usize::from(listener.hook)];
            sorted[*position as usize] = *listener;
            *position += 1;
        }
        ListenerIndex { sorted, starts }
    }

    pub fn all(&self) -> &[Listener] {
        &self.sorted
    }

    pub fn of_modifiers(&self) -> &[Listener] {
        let start = self.starts[Timing::COUNT] as usize;
        let end = self.starts[Hook::Activation.index()] as usize;
        &self.sorted[start..end]
    }

    pub fn of(&self, hook: Hook) -> &[Listener] {
        let start = self.starts[hook.index()] as usize;
        let end = self.starts[hook.index() + 1] as usize;
        &self.sorted[start..end]
    }
}

/// The current index, as a game keeps it.
pub struct ListenerCache {
    /// It is shared so that a flow can go through it while a handler causes it to be rebuilt.
    pub(super) index: RefCell<Rc<ListenerIndex>>,
    /// For each hook, the players whose events and values some listener may care about.
    pub(super) watched_seats: [Cell<Seats>; HOOK_COUNT],
    /// The players who have a hidden general.
    pub(super) hiding: Cell<Seats>,
}

impl Default for ListenerCache {
    fn default() -> ListenerCache {
        ListenerCache {
            index: RefCell::new(Rc::new(ListenerIndex::new(&[]))),
            watched_seats: std::array::from_fn(|_| Cell::default()),
            hiding: Cell::default(),
        }
    }
}
