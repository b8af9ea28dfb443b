//! Who is looking at a table, and what each of them is sent.

use std::collections::VecDeque;

use rustc_hash::{FxHashMap, FxHashSet};

use super::{Hosted, RuleQuery, ViewerId};
use crate::base::Seat;
use crate::engine::lua::Program;
use crate::protocol::{
    Event, EventWithSecrets, Frame, Question, Rule, ServerMessage, ViewWithSecrets, Viewpoint,
    Waiting,
};

const RECENT_EVENTS: usize = 200;

pub struct Viewer {
    /// `None` for a spectator. A seat may have several viewers, any of whom can answer.
    pub seat: Option<Seat>,
    /// Hears of problems and faults, which name files and may tell secrets, and may use design aids.
    pub is_host: bool,
    /// Called on the table's thread, so it must not block. Returning false, as for a full queue, detaches the viewer.
    pub outbox: Box<dyn FnMut(ServerMessage) -> bool + Send>,
}

pub(super) struct Attached {
    pub id: ViewerId,
    pub viewer: Viewer,
    is_gone: bool,
    has_view: bool,
    waiting: Option<Waiting>,
    rules: FxHashSet<String>,
}

impl Attached {
    pub fn send(&mut self, message: ServerMessage) {
        self.is_gone = self.is_gone || !(self.viewer.outbox)(message);
    }

    fn send_rules<'a>(&mut self, keys: impl Iterator<Item = &'a String>, library: &mut RuleTexts) {
        let rules = library.unknown(keys, &mut self.rules);
        if !rules.is_empty() {
            self.send(ServerMessage::Rules { rules });
        }
    }

    /// Nothing is sent twice, since even an empty update would tell that something happened.
    fn update<'a>(
        &mut self,
        all: impl Iterator<Item = &'a EventWithSecrets>,
        (before, view): (Option<&ViewWithSecrets>, &ViewWithSecrets),
        recap: bool,
        library: &mut RuleTexts,
    ) {
        let viewpoint = Viewpoint::of(self.viewer.seat);
        let events: Vec<Event> = all
            .filter_map(|happening| happening.seen_from(viewpoint))
            .collect();
        let view = view.seen_from(viewpoint);
        if !events.is_empty()
            || !self.has_view
            || before.is_none_or(|before| before.seen_from(viewpoint) != view)
        {
            self.send_rules(
                view.rule_keys()
                    .chain(events.iter().flat_map(Event::rule_keys)),
                library,
            );
            (self.has_view, self.waiting) = (true, None);
            self.send(ServerMessage::Update {
                recap,
                frame: Box::new(Frame { events, view }),
            });
        }
    }

    pub fn pose(&mut self, question: &Question, library: &mut RuleTexts) {
        self.send_rules(question.rule_keys(), library);
        self.send(ServerMessage::Question(Box::new(question.clone())));
    }

    pub fn wait_for(&mut self, waiting: &Waiting) {
        if self
            .waiting
            .replace(waiting.clone())
            .is_none_or(|last| last.seats != waiting.seats)
        {
            self.send(ServerMessage::Waiting(waiting.clone()));
        }
    }
}

/// The rule texts of the content in play, made as they are needed.
pub(super) struct RuleTexts {
    game: &'static dyn Hosted,
    program: Program,
    rules: FxHashMap<String, Option<Rule>>,
}

impl RuleTexts {
    pub fn new(game: &'static dyn Hosted, program: Program) -> RuleTexts {
        RuleTexts {
            game,
            program,
            rules: FxHashMap::default(),
        }
    }

    /// The rules whose keys are not yet `known`, which they then are.
    pub fn unknown<'a>(
        &mut self,
        keys: impl Iterator<Item = &'a String>,
        known: &mut FxHashSet<String>,
    ) -> Vec<Rule> {
        let keys: Vec<&String> = keys
            .filter(|key| !known.contains(*key) && known.insert((*key).clone()))
            .collect();
        let missing: Vec<String> = keys
            .iter()
            .filter(|key| !self.rules.contains_key(**key))
            .map(|key| (*key).clone())
            .collect();
        if !missing.is_empty() {
            let found = self
                .game
                .rules(&self.program, RuleQuery::Keys(&missing))
                .unwrap_or_default();
            self.rules
                .extend(missing.into_iter().map(|key| (key, None)));
            self.rules
                .extend(found.into_iter().map(|rule| (rule.key.clone(), Some(rule))));
        }
        keys.into_iter()
            .filter_map(|key| self.rules.get(key)?.clone())
            .collect()
    }
}

pub(super) struct Audience {
    pub viewers: Vec<Attached>,
    pub library: RuleTexts,
    /// With all its secrets.
    pub view: Option<ViewWithSecrets>,
    /// What has been published but not sent, with the view that was sent last.
    unsent: Option<(Vec<EventWithSecrets>, Option<ViewWithSecrets>)>,
    log: VecDeque<EventWithSecrets>,
}

impl Audience {
    pub fn new(library: RuleTexts) -> Audience {
        Audience {
            viewers: Vec::new(),
            library,
            view: None,
            unsent: None,
            log: VecDeque::new(),
        }
    }

    pub fn attach(
        &mut self,
        id: ViewerId,
        viewer: Viewer,
        aids: bool,
        question: Option<&Question>,
    ) -> &mut Attached {
        self.flush();
        let (seat, aids) = (viewer.seat, aids && viewer.is_host);
        let mut attached = Attached {
            id,
            viewer,
            is_gone: false,
            has_view: false,
            waiting: None,
            rules: FxHashSet::default(),
        };
        attached.send(ServerMessage::Attached { seat, aids });
        if let Some(view) = &self.view {
            attached.update(self.log.iter(), (None, view), true, &mut self.library);
        }
        question
            .into_iter()
            .for_each(|question| attached.pose(question, &mut self.library));
        self.viewers.push_mut(attached)
    }

    pub fn find(&mut self, id: ViewerId) -> Option<&mut Attached> {
        self.viewers
            .iter_mut()
            .find(|attached| attached.id == id && !attached.is_gone)
    }

    /// It goes out with [`Audience::flush`], as one update with whatever else is unsent.
    pub fn publish(&mut self, events: Vec<EventWithSecrets>, view: ViewWithSecrets) {
        let before = self.view.replace(view);
        self.unsent
            .get_or_insert((Vec::new(), before))
            .0
            .extend(events);
    }

    pub fn flush(&mut self) {
        let Some(((events, before), view)) = self.unsent.take().zip(self.view.as_ref()) else {
            return;
        };
        self.viewers.retain(|attached| !attached.is_gone);
        for attached in &mut self.viewers {
            attached.update(
                events.iter(),
                (before.as_ref(), view),
                false,
                &mut self.library,
            );
        }
        self.remember(events);
    }

    pub fn remember(&mut self, events: impl IntoIterator<Item = EventWithSecrets>) {
        self.log.extend(
            events
                .into_iter()
                .filter(|happening| happening.event.line.is_some()),
        );
        self.log
            .drain(..self.log.len().saturating_sub(RECENT_EVENTS));
    }

    pub fn send(&mut self, to: impl Fn(&Viewer) -> bool, message: &ServerMessage) {
        self.flush();
        let viewers = self
            .viewers
            .iter_mut()
            .filter(|attached| to(&attached.viewer));
        viewers.for_each(|attached| attached.send(message.clone()));
    }

    /// Everybody is sent the new texts with the next view.
    pub fn change_library(&mut self, library: RuleTexts) {
        self.flush();
        self.library = library;
        self.viewers
            .iter_mut()
            .for_each(|attached| (attached.has_view, attached.rules) = Default::default());
    }
}
