//! Who is looking at a table, and what each of them is sent.

use std::collections::VecDeque;
use std::rc::Rc;

use rustc_hash::FxHashSet;
use serde::Deserialize;

use super::questions::Awaited;
use super::{Viewer, ViewerId};
use crate::base::{Seat, Text};
use crate::play::record::{Record, RecordLine};
use crate::play::session::{Feed, RuleTexts};
use crate::protocol::{
    Event, EventWithSecrets, Question, ServerMessage, ViewWithSecrets, Viewpoint, Waiting,
};

/// How much of the log is sent to somebody who arrives late.
const RECENT_EVENTS: usize = 200;

pub(super) struct AttachedViewer {
    pub id: ViewerId,
    pub viewer: Viewer,
    /// Its outbox has refused a message.
    is_gone: bool,
    feed: Feed,
    /// Whom it was last told that the table is waiting for. An update ends that.
    waiting_for: Option<Vec<Seat>>,
    /// The keys of the rule texts that it has been sent.
    known_rules: FxHashSet<String>,
}

impl AttachedViewer {
    fn new(id: ViewerId, viewer: Viewer) -> AttachedViewer {
        AttachedViewer {
            id,
            feed: Feed::new(Viewpoint::of(viewer.seat)),
            viewer,
            is_gone: false,
            waiting_for: None,
            known_rules: FxHashSet::default(),
        }
    }

    pub fn send(&mut self, message: ServerMessage) {
        if self.is_gone {
            return;
        }
        let was_taken = (self.viewer.outbox)(message);
        self.is_gone = !was_taken;
    }

    fn send_rules<'a>(&mut self, keys: impl Iterator<Item = &'a String>, texts: &RuleTexts) {
        let rules = texts.learn(keys, &mut self.known_rules);
        if !rules.is_empty() {
            self.send(ServerMessage::Rules { rules });
        }
    }

    /// A recap holds events that happened before the viewer came.
    fn send_update<'a>(
        &mut self,
        events: impl IntoIterator<Item = &'a EventWithSecrets>,
        view: &Rc<ViewWithSecrets>,
        recap: bool,
        texts: &RuleTexts,
    ) {
        let Some(frame) = self.feed.frame(events, view) else {
            return;
        };
        let event_keys = frame.events.iter().flat_map(Event::rule_keys);
        self.send_rules(frame.view.rule_keys().chain(event_keys), texts);
        self.waiting_for = None;
        self.send(ServerMessage::Update {
            recap,
            frame: Box::new(frame),
        });
    }

    fn send_question(&mut self, question: &Question, texts: &RuleTexts) {
        self.send_rules(question.rule_keys(), texts);
        self.send(ServerMessage::Question(Box::new(question.clone())));
    }

    fn send_waiting(&mut self, waiting: &Waiting) {
        if self.waiting_for.as_ref() != Some(&waiting.seats) {
            self.waiting_for = Some(waiting.seats.clone());
            self.send(ServerMessage::Waiting(waiting.clone()));
        }
    }
}

/// Where a resumed table had got to.
#[derive(Default)]
pub(super) struct Recap {
    log: RecentLog,
    view: Option<ViewWithSecrets>,
    /// How often the game has been resumed, this time included.
    pub resumes: u64,
}

impl Recap {
    pub fn of(record: &Record) -> Result<Recap, Text> {
        let mut log = RecentLog::default();
        for (_, line) in &record.lines {
            if let RecordLine::Frame { events, .. } = line {
                log.add(events.iter().cloned());
            }
        }
        let last_line = record.lines.len() + 1;
        let view = Option::deserialize(&record.end.view)
            .map_err(|error| record.damaged(last_line, &Text::same(error.to_string())))?;
        Ok(Recap {
            log,
            view,
            resumes: record.end.resumes + 1,
        })
    }
}

/// The last events that have a line in the log.
#[derive(Default)]
struct RecentLog(VecDeque<EventWithSecrets>);

impl RecentLog {
    fn add(&mut self, events: impl Iterator<Item = EventWithSecrets>) {
        self.0
            .extend(events.filter(|event| event.event.line.is_some()));
        let excess = self.0.len().saturating_sub(RECENT_EVENTS);
        self.0.drain(..excess);
    }
}

pub(super) struct Audience {
    viewers: Vec<AttachedViewer>,
    pub rule_texts: Rc<RuleTexts>,
    view: Option<Rc<ViewWithSecrets>>,
    /// The events that have been published but not sent. `None` if the view has been sent too.
    unsent: Option<Vec<EventWithSecrets>>,
    log: RecentLog,
    /// What viewers have been told since the last public event. It outlasts a question, since a
    /// newcomer must not learn whether there was one.
    awaited: Option<Awaited>,
}

impl Audience {
    pub fn new(rule_texts: Rc<RuleTexts>, recap: Recap) -> Audience {
        Audience {
            viewers: Vec::new(),
            rule_texts,
            view: recap.view.map(Rc::new),
            unsent: None,
            log: recap.log,
            awaited: None,
        }
    }

    /// Brings a new viewer up to date, with their seat's open question and whom the table is
    /// waiting for.
    pub fn attach(
        &mut self,
        id: ViewerId,
        viewer: Viewer,
        table_has_aids: bool,
        question: Option<Question>,
    ) {
        self.flush();
        let greeting = ServerMessage::Attached {
            seat: viewer.seat,
            aids: table_has_aids && viewer.is_host,
        };
        let attached = self.viewers.push_mut(AttachedViewer::new(id, viewer));
        attached.send(greeting);
        if let Some(view) = &self.view {
            attached.send_update(&self.log.0, view, true, &self.rule_texts);
        }
        if let Some(question) = &question {
            attached.send_question(question, &self.rule_texts);
        }
        let Some(awaited) = &self.awaited else { return };
        let own_seat = attached.viewer.seat;
        let names_them = own_seat.is_some_and(|seat| awaited.seats.contains(&seat));
        if question.is_some() || !names_them {
            attached.send_waiting(&awaited.message());
        }
    }

    /// Whether anybody is looking who doesn't sit in this seat.
    pub fn has_others_than(&self, seat: Seat) -> bool {
        let mut viewers = self.viewers.iter();
        viewers.any(|attached| attached.viewer.seat != Some(seat))
    }

    pub fn detach(&mut self, id: ViewerId) {
        self.viewers.retain(|attached| attached.id != id);
    }

    pub fn detach_all(&mut self) {
        self.viewers.clear();
    }

    pub fn find(&mut self, id: ViewerId) -> Option<&mut AttachedViewer> {
        self.viewers
            .iter_mut()
            .find(|attached| attached.id == id && !attached.is_gone)
    }

    /// It goes out with [`Audience::flush`], as one update with whatever else is unsent.
    pub fn publish(&mut self, events: Vec<EventWithSecrets>, view: Rc<ViewWithSecrets>) {
        self.view = Some(view);
        self.unsent.get_or_insert_default().extend(events);
    }

    pub fn flush(&mut self) {
        let Some(view) = &self.view else { return };
        let Some(events) = self.unsent.take() else {
            return;
        };
        self.viewers.retain(|attached| !attached.is_gone);
        for attached in &mut self.viewers {
            attached.send_update(&events, view, false, &self.rule_texts);
        }
        if events.iter().any(EventWithSecrets::is_public) {
            self.awaited = None;
        }
        self.log.add(events.into_iter());
    }

    /// Sends a message after whatever has been published before it.
    pub fn send(&mut self, is_addressed: impl Fn(&Viewer) -> bool, message: &ServerMessage) {
        self.flush();
        for attached in &mut self.viewers {
            if is_addressed(&attached.viewer) {
                attached.send(message.clone());
            }
        }
    }

    pub fn send_question(&mut self, seat: Seat, question: &Question) {
        for attached in &mut self.viewers {
            if attached.viewer.seat == Some(seat) {
                attached.send_question(question, &self.rule_texts);
            }
        }
    }

    pub fn send_waiting(&mut self, awaited: Awaited) {
        let waiting = awaited.message();
        for attached in &mut self.viewers {
            attached.send_waiting(&waiting);
        }
        self.note_awaited(awaited);
    }

    /// It gives the whole time limit, since a millisecond less could tell that a question was made.
    pub fn send_waiting_to_others(&mut self, seat: Seat, time_limit_ms: u64) {
        let waiting = Waiting {
            seats: vec![seat],
            time_left_ms: (time_limit_ms > 0).then_some(time_limit_ms),
        };
        for attached in &mut self.viewers {
            if attached.viewer.seat != Some(seat) {
                attached.send_waiting(&waiting);
            }
        }
        self.note_awaited(Awaited::from_now(seat, time_limit_ms));
    }

    fn note_awaited(&mut self, awaited: Awaited) {
        // The clock stays that of the first question, or it would tell of a second.
        let known_seats = self.awaited.as_ref().map(|known| &known.seats);
        if known_seats != Some(&awaited.seats) {
            self.awaited = Some(awaited);
        }
    }

    /// Everybody is sent the new texts with the next view.
    pub fn change_rule_texts(&mut self, rule_texts: Rc<RuleTexts>) {
        self.flush();
        self.rule_texts = rule_texts;
        for attached in &mut self.viewers {
            attached.feed.forget_view();
            attached.known_rules.clear();
        }
    }
}
