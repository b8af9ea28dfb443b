//! A record as frames to look at. It needs no content.

use std::collections::BTreeMap;

use serde::Deserialize;
use serde_json::Value;

use super::{Record, RecordLine, patch};
use crate::base::Text;
use crate::protocol::{Event, EventWithSecrets, Frame, Frames, Rule, View, Viewpoint, Weight};

const MAX_FRAMES: usize = 100;
const RECENT_EVENTS: usize = 200;

pub struct Replay {
    shots: Vec<Shot>,
    /// The last text of each.
    rules: BTreeMap<String, Rule>,
}

/// A frame with all its secrets.
struct Shot {
    /// In the record.
    line: usize,
    events: Vec<EventWithSecrets>,
    view: View,
}

impl Replay {
    pub fn new(record: &Record) -> Result<Replay, Text> {
        let mut replay = Replay {
            shots: Vec::new(),
            rules: BTreeMap::new(),
        };
        let (mut json, mut notes) = (Value::Null, Vec::new());
        for (number, line) in &record.lines {
            match line {
                RecordLine::Rules(rules) => replay
                    .rules
                    .extend(rules.iter().map(|rule| (rule.key.clone(), rule.clone()))),
                RecordLine::Note(note) => notes.push(Event::new("note", note.clone()).into()),
                RecordLine::Frame { events, view } => {
                    // Reading the record has shown that its patches fit.
                    view.iter()
                        .try_for_each(|patch| patch::apply(&mut json, patch));
                    let view =
                        View::deserialize(&json).map_err(|error| Text::same(error.to_string()));
                    let view = view
                        .and_then(checked)
                        .map_err(|why| record.damaged(*number, &why))?;
                    let events = notes.drain(..).chain(events.iter().cloned()).collect();
                    replay.add(Shot {
                        line: *number,
                        events,
                        view,
                    });
                }
                _ => {}
            }
        }
        Ok(replay)
    }

    /// Every step shows something new in the log: a frame with no line joins the next.
    fn add(&mut self, mut shot: Shot) {
        if let Some(silent) = self
            .shots
            .pop_if(|last| last.events.iter().all(|it| it.event.line.is_none()))
        {
            shot.events.splice(..0, silent.events);
        }
        self.shots.push(shot);
    }

    pub fn len(&self) -> usize {
        self.shots.len()
    }

    pub fn seats(&self) -> usize {
        self.shots.first().map_or(0, |shot| shot.view.seats.len())
    }

    /// The first frame with an event of this kind.
    pub fn first_with(&self, kind: &str) -> Option<usize> {
        self.shots.iter().position(|shot| {
            shot.events
                .iter()
                .any(|happening| happening.event.kind == kind)
        })
    }

    /// The line of the record that holds a frame.
    pub fn line_of(&self, frame: usize) -> Option<usize> {
        self.shots.get(frame).map(|shot| shot.line)
    }

    pub fn rules(&self) -> impl Iterator<Item = &Rule> {
        self.rules.values()
    }

    /// A start past the end gives the last frame.
    pub fn frames(&self, viewpoint: Viewpoint, from: usize, count: Option<usize>) -> Frames {
        let from = from.min(self.len().saturating_sub(1));
        let (before, rest) = self.shots.split_at(from);
        let seen = |happening: &EventWithSecrets| happening.seen_from(viewpoint);
        let frame = |shot: &Shot| Frame {
            events: shot.events.iter().filter_map(seen).collect(),
            view: shot.view.seen_from(viewpoint),
        };
        let frames: Vec<Frame> = rest
            .iter()
            .take(count.unwrap_or(1).min(MAX_FRAMES))
            .map(frame)
            .collect();
        let earlier = before
            .iter()
            .flat_map(|shot| &shot.events)
            .rev()
            .filter_map(seen);
        let mut log: Vec<Event> = earlier
            .filter(|event| event.line.is_some())
            .take(RECENT_EVENTS)
            .collect();
        log.reverse();
        let events = frames.iter().flat_map(|frame| &frame.events).chain(&log);
        let keys = frames
            .iter()
            .flat_map(|frame| frame.view.rule_keys())
            .chain(events.flat_map(Event::rule_keys));
        let rules: BTreeMap<_, _> = keys
            .filter_map(|key| self.rules.get_key_value(key))
            .collect();
        let rules = rules.into_values().cloned().collect();
        let opens_turn = |frame: &usize| {
            self.shots[*frame]
                .events
                .iter()
                .any(|it| it.event.weight == Weight::Turn)
        };
        let turns = (0..self.len()).filter(opens_turn).collect();
        Frames {
            viewpoint,
            from,
            total: self.len(),
            turns,
            log,
            frames,
            rules,
        }
    }
}

/// Front ends may rely on a view's seats being there.
fn checked(view: View) -> Result<View, Text> {
    let numbered = view
        .seats
        .iter()
        .enumerate()
        .all(|(index, seat)| seat.seat.index() == index);
    let winners = view.result.iter().flat_map(|result| &result.winners);
    let exist = view
        .order
        .iter()
        .chain(&view.current)
        .chain(winners)
        .all(|seat| view.seat(*seat).is_some());
    if numbered && exist {
        Ok(view)
    } else {
        Err(text!("there is no such seat", "没有这个座位"))
    }
}
