//! The index of effects that players hold, by what they listen for. Skills that aren't in play cost nothing.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use crate::base::{Keyword, Seat, Seats};
use crate::engine::rules::{HandlerContext, Modifier, ScriptId};
use crate::engine::state::{CardId, Timing};

#[derive(Clone, Copy, Debug)]
pub enum Hook {
    Timing(Timing),
    Modifier(Modifier),
    /// Active skills and conversions.
    Button,
}

pub const HOOKS: usize = Timing::COUNT + Modifier::ALL.len() + 1;

impl Hook {
    pub(super) fn index(self) -> usize {
        match self {
            Hook::Timing(timing) => timing as usize,
            Hook::Modifier(modifier) => Timing::COUNT + modifier as usize,
            Hook::Button => HOOKS - 1,
        }
    }
}

/// A player handles their triggers in this order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Group {
    General,
    Equipment,
    Card,
}

/// One effect of one player's skill.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Listener {
    pub script: ScriptId,
    pub effect: u16,
    /// Absent for the mode's effects.
    pub owner: Option<Seat>,
    pub(in crate::engine::rules) grant: u32,
    pub(in crate::engine::rules) group: Group,
    pub(in crate::engine::rules) priority: i16,
    /// The card that gives the skill.
    pub(in crate::engine::rules) equipment: Option<CardId>,
    /// The `default_equipment` modifier that gives the skill, if no card does.
    pub(super) lent_by: Option<(ScriptId, u16)>,
    pub(super) is_armor: bool,
    pub(super) hook: u8,
}

impl Listener {
    pub fn frame(&self, me: Seat) -> HandlerContext {
        HandlerContext {
            grant: self.grant,
            ..HandlerContext::new(self.script, me)
        }
    }

    /// The effect through which the owner counts as wearing this equipment.
    pub fn lender(&self) -> Option<Listener> {
        let (script, effect) = self.lent_by?;
        let hook = Hook::Modifier(Modifier::DefaultEquipment).index() as u8;
        Some(Listener {
            script,
            effect,
            hook,
            lent_by: None,
            is_armor: false,
            ..*self
        })
    }
}

pub struct Listeners {
    pub(super) all: Vec<Listener>,
    /// Where each hook's listeners start in `all`.
    pub(super) starts: [u32; HOOKS + 1],
}

impl Default for Listeners {
    fn default() -> Listeners {
        Listeners {
            all: Vec::new(),
            starts: [0; HOOKS + 1],
        }
    }
}

impl Listeners {
    pub fn of(&self, hook: Hook) -> &[Listener] {
        &self.all[self.starts[hook.index()] as usize..self.starts[hook.index() + 1] as usize]
    }
}

/// The current index, as a game keeps it.
pub struct ListenerCache {
    /// It is shared so that a flow can go through it while a handler causes it to be rebuilt.
    pub(super) index: RefCell<Rc<Listeners>>,
    /// For each hook, the players whose events and values some listener may care about.
    pub(super) watched_seats: [Cell<Seats>; HOOKS],
}

impl Default for ListenerCache {
    fn default() -> ListenerCache {
        ListenerCache {
            index: RefCell::default(),
            watched_seats: std::array::from_fn(|_| Cell::default()),
        }
    }
}
