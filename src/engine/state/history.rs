//! Every event of a game. Finished turns are shared between clones, which keeps checkpoints cheap.

use std::sync::Arc;

use super::{Event, EventId};

/// Room for the events of most turns.
const EVENTS_PER_TURN: usize = 96;

keywords! {
    /// The current phase, turn or round, or the whole game.
    pub enum Window {
        Phase = "phase" "阶段",
        Turn = "turn" "回合",
        Round = "round" "轮",
        Game = "game" "整局",
    }
}

/// One value for each [`Window`], from the shortest to the longest.
pub type PerWindow<T> = [T; 4];

#[derive(Clone, Debug, Default)]
pub struct History {
    sealed: Arc<Vec<SealedEvents>>,
    /// The id of the first of `open`, which is also the number of sealed events.
    first_open: u32,
    /// The events of this turn, which can still change.
    open: Vec<Event>,
    /// The first event of each current window.
    starts: PerWindow<EventId>,
}

/// Consecutive events that can no longer change, usually those of one turn.
#[derive(Clone, Debug)]
struct SealedEvents {
    first_id: u32,
    events: Arc<Vec<Event>>,
}

/// How the events are divided makes no difference, and saving a game changes it.
impl PartialEq for History {
    fn eq(&self, other: &History) -> bool {
        let first = EventId(0);
        self.starts == other.starts && self.since(first).eq(other.since(first))
    }
}

impl History {
    /// Puts a saved history together again.
    pub fn from_parts(sealed: Vec<Event>, open: Vec<Event>, starts: PerWindow<EventId>) -> History {
        History {
            first_open: sealed.len() as u32,
            sealed: Arc::new(vec![SealedEvents {
                first_id: 0,
                events: Arc::new(sealed),
            }]),
            open,
            starts,
        }
    }

    /// The events before this one are sealed.
    pub fn first_open(&self) -> EventId {
        EventId(self.first_open)
    }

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
        if let Some(offset) = id.0.checked_sub(self.first_open) {
            return &self.open[offset as usize];
        }
        let following = self
            .sealed
            .partition_point(|sealed| sealed.first_id <= id.0);
        let sealed = &self.sealed[following - 1];
        &sealed.events[(id.0 - sealed.first_id) as usize]
    }

    /// `None` for an event of an earlier turn, which can't change.
    pub fn get_mut(&mut self, id: EventId) -> Option<&mut Event> {
        let offset = id.0.checked_sub(self.first_open)?;
        self.open.get_mut(offset as usize)
    }

    /// Lets even an event of an earlier turn be changed, as a redeal must. That turn is copied
    /// first, so other clones of the history keep theirs.
    pub fn rewrite(&mut self, id: EventId) -> &mut Event {
        if let Some(offset) = id.0.checked_sub(self.first_open) {
            return &mut self.open[offset as usize];
        }
        let following = self
            .sealed
            .partition_point(|sealed| sealed.first_id <= id.0);
        let sealed = &mut Arc::make_mut(&mut self.sealed)[following - 1];
        &mut Arc::make_mut(&mut sealed.events)[(id.0 - sealed.first_id) as usize]
    }

    /// Makes the open events unchangeable. Call it when no event is in flight.
    pub fn seal(&mut self) {
        if self.open.is_empty() {
            return;
        }
        let first_id = self.first_open;
        self.first_open = self.end().0;
        let mut events = std::mem::replace(&mut self.open, Vec::with_capacity(EVENTS_PER_TURN));
        events.shrink_to_fit();
        Arc::make_mut(&mut self.sealed).push(SealedEvents {
            first_id,
            events: Arc::new(events),
        });
    }

    /// Starts a new window, and with it every shorter one.
    pub fn open_window(&mut self, window: Window) {
        let end = self.end();
        self.starts[..=window as usize].fill(end);
    }

    pub fn start(&self, window: Window) -> EventId {
        self.starts[window as usize]
    }

    pub fn starts(&self) -> PerWindow<EventId> {
        self.starts
    }

    /// Every event, from the first. For a whole game this is much faster than [`History::since`].
    pub fn iter(&self) -> impl Iterator<Item = &Event> {
        let sealed = self.sealed.iter().flat_map(|sealed| sealed.events.iter());
        sealed.chain(&self.open)
    }

    pub fn since(&self, start: EventId) -> impl DoubleEndedIterator<Item = (EventId, &Event)> {
        let ids = (start.0..self.end().0).map(EventId);
        ids.map(|id| (id, self.get(id)))
    }
}
