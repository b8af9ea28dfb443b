//! Every event of a game. Finished turns are shared between clones, which keeps checkpoints cheap.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{Event, EventId};

/// Room for the events of most turns.
const USUAL_TURN: usize = 96;

keywords! {
    /// The current phase, turn or round, or the whole game.
    pub enum Window {
        Phase = "phase" "阶段",
        Turn = "turn" "回合",
        Round = "round" "轮",
        Game = "game" "整局",
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct History {
    /// Each run of events with the id of its first.
    sealed: Arc<Vec<(u32, Arc<Vec<Event>>)>>,
    first_open: u32,
    open: Vec<Event>,
    starts: [EventId; 4],
}

impl History {
    /// The id that the next event will get.
    pub fn end(&self) -> EventId {
        EventId(self.first_open + self.open.len() as u32)
    }

    pub fn push(&mut self, event: Event) -> EventId {
        let id = self.end();
        self.open.push(event);
        id
    }

    #[inline]
    pub fn get(&self, id: EventId) -> &Event {
        match id.0.checked_sub(self.first_open) {
            Some(offset) => &self.open[offset as usize],
            None => {
                let (first, events) =
                    &self.sealed[self.sealed.partition_point(|(first, _)| *first <= id.0) - 1];
                &events[(id.0 - first) as usize]
            }
        }
    }

    /// Events of earlier turns can't change.
    pub fn get_mut(&mut self, id: EventId) -> Option<&mut Event> {
        self.open
            .get_mut(id.0.checked_sub(self.first_open)? as usize)
    }

    /// Call when no event is in flight.
    pub fn seal(&mut self) {
        if !self.open.is_empty() {
            let first = self.first_open;
            self.first_open = self.end().0;
            let mut events = std::mem::replace(&mut self.open, Vec::with_capacity(USUAL_TURN));
            events.shrink_to_fit();
            Arc::make_mut(&mut self.sealed).push((first, Arc::new(events)));
        }
    }

    /// Leaves out the events that can't change, to be saved apart, and says how many they were.
    pub fn drop_sealed(&mut self) -> usize {
        self.sealed = Arc::default();
        self.first_open as usize
    }

    pub fn restore_sealed(&mut self, events: Vec<Event>) -> Result<(), String> {
        let (found, expected) = (events.len(), self.first_open as usize);
        self.sealed = Arc::new(vec![(0, Arc::new(events))]);
        if found == expected {
            Ok(())
        } else {
            Err(format!("the history has {found} events, not {expected}"))
        }
    }

    /// Starts a new window, and with it every shorter one.
    pub fn open_window(&mut self, window: Window) {
        let end = self.end();
        self.starts[..=window as usize].fill(end);
    }

    pub fn start(&self, window: Window) -> EventId {
        self.starts[window as usize]
    }

    pub fn starts(&self) -> [EventId; 4] {
        self.starts
    }

    pub fn since(&self, start: EventId) -> impl DoubleEndedIterator<Item = (EventId, &Event)> {
        (start.0..self.end().0).map(|id| (EventId(id), self.get(EventId(id))))
    }
}
