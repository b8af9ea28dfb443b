//! A record as frames to look at. It needs no content.

use std::collections::BTreeMap;

use serde_json::Value;

use super::{Record, RecordLine, patch};
use crate::base::Text;
use crate::protocol::{
    Event, EventWithSecrets, Frame, Frames, Rule, StoredView, Viewpoint, Weight,
};

/// How many frames one request may ask for, which keeps a message small.
const MAX_FRAMES: usize = 100;
/// How many earlier lines of the log come with the frames.
const RECENT_EVENTS: usize = 200;

/// A whole record, ready to be looked at from any viewpoint.
pub struct Replay {
    frames: Vec<RecordedFrame>,
    /// The last text of each rule, by its key.
    rules: BTreeMap<String, Rule>,
}

/// A frame with all its secrets.
struct RecordedFrame {
    /// The number of its line in the record.
    line: usize,
    events: Vec<EventWithSecrets>,
    view: StoredView,
}

impl RecordedFrame {
    fn has_event(&self, test: impl Fn(&Event) -> bool) -> bool {
        self.events.iter().any(|recorded| test(&recorded.event))
    }

    fn seen_from(&self, viewpoint: Viewpoint) -> Frame {
        let events = self.events.iter();
        Frame {
            events: events
                .filter_map(|event| event.seen_from(viewpoint))
                .collect(),
            view: self.view.seen_from(viewpoint),
        }
    }
}

impl Replay {
    pub fn new(record: &Record) -> Result<Replay, Text> {
        let mut replay = Replay {
            frames: Vec::new(),
            rules: BTreeMap::new(),
        };
        let mut view_json = Value::Null;
        // A note has no view of its own, so it waits here for the next frame.
        let mut pending_events: Vec<EventWithSecrets> = Vec::new();
        for (number, line) in &record.lines {
            match line {
                RecordLine::Rules(rules) => {
                    for rule in rules {
                        replay.rules.insert(rule.key.clone(), rule.clone());
                    }
                }
                RecordLine::Note(note) => {
                    pending_events.push(Event::new("note", note.clone()).into());
                }
                RecordLine::Frame { events, view } => {
                    if let Some(view_patch) = view {
                        // Reading the record has already shown that its patches fit.
                        patch::apply(&mut view_json, view_patch);
                    }
                    let view =
                        read_view(&view_json).map_err(|why| record.damaged(*number, &why))?;
                    pending_events.extend_from_slice(events);
                    replay.add(RecordedFrame {
                        line: *number,
                        events: std::mem::take(&mut pending_events),
                        view,
                    });
                }
                _ => {}
            }
        }
        Ok(replay)
    }

    /// A frame with no line joins the next, so that every step shows something new in the log.
    fn add(&mut self, mut frame: RecordedFrame) {
        let silent = self
            .frames
            .pop_if(|last| !last.has_event(|event| event.line.is_some()));
        if let Some(silent) = silent {
            frame.events.splice(..0, silent.events);
        }
        self.frames.push(frame);
    }

    /// The number of frames.
    pub fn len(&self) -> usize {
        self.frames.len()
    }

    /// The number of seats.
    pub fn seat_count(&self) -> usize {
        let first = self.frames.first();
        first.map_or(0, |frame| frame.view.seat_count())
    }

    /// The first frame with an event of this kind.
    pub fn first_with(&self, kind: &str) -> Option<usize> {
        self.frames
            .iter()
            .position(|frame| frame.has_event(|event| event.kind == kind))
    }

    /// The line of the record that holds a frame.
    pub fn line_of(&self, frame: usize) -> Option<usize> {
        self.frames.get(frame).map(|frame| frame.line)
    }

    pub fn rules(&self) -> impl Iterator<Item = &Rule> {
        self.rules.values()
    }

    /// `count` frames, or else one. A start past the end gives the last frame.
    pub fn frames(&self, viewpoint: Viewpoint, from: usize, count: Option<usize>) -> Frames {
        let from = from.min(self.len().saturating_sub(1));
        let count = count.unwrap_or(1).min(MAX_FRAMES);
        let wanted = self.frames[from..].iter().take(count);
        let frames: Vec<Frame> = wanted.map(|frame| frame.seen_from(viewpoint)).collect();
        let log = self.log_before(from, viewpoint);
        Frames {
            viewpoint,
            from,
            total: self.len(),
            turns: self.turn_starts(),
            rules: self.rules_mentioned(&frames, &log),
            log,
            frames,
        }
    }

    /// The last events with a line before a frame.
    fn log_before(&self, frame: usize, viewpoint: Viewpoint) -> Vec<Event> {
        let earlier = self.frames[..frame].iter().flat_map(|frame| &frame.events);
        let mut log: Vec<Event> = earlier
            .rev()
            .filter_map(|event| event.seen_from(viewpoint))
            .filter(|event| event.line.is_some())
            .take(RECENT_EVENTS)
            .collect();
        log.reverse();
        log
    }

    fn turn_starts(&self) -> Vec<usize> {
        (0..self.len())
            .filter(|index| self.frames[*index].has_event(|event| event.weight == Weight::Turn))
            .collect()
    }

    /// Only the rules of what the viewer was shown, since any other would hint at a secret.
    fn rules_mentioned(&self, frames: &[Frame], log: &[Event]) -> Vec<Rule> {
        let mut keys: Vec<&String> = log.iter().flat_map(Event::rule_keys).collect();
        for frame in frames {
            keys.extend(frame.view.rule_keys());
            keys.extend(frame.events.iter().flat_map(Event::rule_keys));
        }
        keys.sort_unstable();
        keys.dedup();
        let rules = keys.into_iter().filter_map(|key| self.rules.get(key));
        rules.cloned().collect()
    }
}

fn read_view(json: &Value) -> Result<StoredView, Text> {
    let view = StoredView::read(json).map_err(|error| Text::same(error.to_string()))?;
    if !view.has_valid_seats() {
        return Err(text!("there is no such seat", "没有这个座位"));
    }
    Ok(view)
}
