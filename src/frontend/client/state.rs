//! What a client knows, kept up to date from the messages that it receives.

use std::collections::{HashMap, VecDeque};
use std::time::{Duration, Instant};

use super::{Connection, Disconnected, SelectionBuilder};
use crate::base::{Seat, Text};
use crate::protocol::{
    ClientMessage, Event, Frames, GameInfo, Lobby, News, Next, QuestionId, RefusalCode, Rule,
    Selection, ServerMessage, View, Viewpoint,
};

const MAX_LOG: usize = 5_000;

type ResultKeeper = fn(&View) -> Result<(), Text>;

/// Its texts come from mods and other people: pass them through [`printable`](crate::base::printable).
pub struct Client {
    connection: Box<dyn Connection>,
    /// Applied already, but not yet returned by [`Client::poll`].
    backlog: VecDeque<ServerMessage>,
    /// The last selection sent as `select`.
    selecting: Option<(QuestionId, Selection)>,
    /// The question whose hint is to become the draft.
    wants_hint: Option<QuestionId>,
    /// Called when a game that this client played without aids comes to its result.
    pub on_result: Option<ResultKeeper>,
    pub seat: Option<Seat>,
    /// Whether design aids may be used.
    pub aids: bool,
    pub view: Option<View>,
    /// The events that have a line, with news as the kind `note` and chat as `chat`.
    pub log: VecDeque<Event>,
    pub rules: HashMap<String, Rule>,
    /// The open question, with what has been picked for it.
    pub draft: Option<SelectionBuilder>,
    /// An answer has been sent, and the table has yet to close the question or refuse it.
    pub has_answered: bool,
    /// Whom the table is waiting for; nobody where that is a secret.
    pub waiting: Option<Vec<Seat>>,
    /// When time runs out for the open question, or else for those who are waited for.
    pub deadline: Option<Instant>,
    /// What the server offers.
    pub games: Vec<GameInfo>,
    pub lobby: Option<Lobby>,
    /// On a shared screen, show nothing but a call for this seat's person, and then call [`Client::ready`].
    pub hand_over: Option<Seat>,
    /// In a replay, where it stands: the frame shown is `from`. Its lists of frames, events and rules are empty.
    pub replay: Option<Frames>,
}

impl Client {
    pub fn new(connection: Box<dyn Connection>) -> Client {
        Client {
            connection,
            backlog: VecDeque::new(),
            selecting: None,
            wants_hint: None,
            on_result: None,
            seat: None,
            aids: false,
            view: None,
            log: VecDeque::new(),
            rules: HashMap::new(),
            draft: None,
            has_answered: false,
            waiting: None,
            deadline: None,
            games: Vec::new(),
            lobby: None,
            hand_over: None,
            replay: None,
        }
    }

    pub fn send(&mut self, message: ClientMessage) {
        self.connection.send(message);
    }

    /// Takes in one message, and returns it for whatever else it calls for: an animation, a refusal to show.
    pub fn poll(&mut self, timeout: Duration) -> Result<Option<ServerMessage>, Disconnected> {
        match self.backlog.pop_front() {
            Some(message) => Ok(Some(message)),
            None => self.take_in(timeout),
        }
    }

    fn take_in(&mut self, timeout: Duration) -> Result<Option<ServerMessage>, Disconnected> {
        Ok(self
            .connection
            .receive(timeout)?
            .inspect(|message| self.apply(message)))
    }

    /// Whether the table is waiting for this client: to answer, to take the screen, or to rewind a finished game.
    pub fn is_awaited(&self) -> bool {
        let is_over = self.view.as_ref().is_some_and(|view| view.result.is_some());
        (self.draft.is_some() && !self.has_answered)
            || self.hand_over.is_some()
            || (is_over && self.aids)
    }

    pub fn is_owner(&self) -> bool {
        self.seat.is_some()
            && self
                .lobby
                .as_ref()
                .is_some_and(|lobby| lobby.owner == self.seat)
    }

    /// Changes the draft, if there is one, and sends `select` if that leaves its next step unknown.
    pub fn edit<T>(&mut self, change: impl FnOnce(&mut SelectionBuilder) -> T) -> Option<T> {
        let draft = self.draft.as_mut().filter(|_| !self.has_answered)?;
        let outcome = change(draft);
        let wanted = draft
            .unjudged()
            .map(|selection| (draft.question.id, selection.clone()));
        if std::mem::replace(&mut self.selecting, wanted.clone()) != wanted
            && let Some((question, selection)) = wanted
        {
            self.send(ClientMessage::Select {
                question,
                selection,
            });
        }
        Some(outcome)
    }

    /// Blocks until the draft's next step is known or its question is gone.
    pub fn settle(&mut self) -> Result<(), Disconnected> {
        while self
            .draft
            .as_ref()
            .is_some_and(|draft| draft.unjudged().is_some())
        {
            let message = self.take_in(Duration::from_secs(1))?;
            self.backlog.extend(message);
        }
        Ok(())
    }

    /// Answers with the draft. If the table refuses, the draft is still there.
    pub fn confirm(&mut self) {
        if let Some(selection) = self
            .draft
            .as_ref()
            .and_then(SelectionBuilder::selection)
            .cloned()
        {
            self.answer(|question| ClientMessage::Answer {
                question,
                selection,
            });
        }
    }

    pub fn decline(&mut self) {
        self.answer(|question| ClientMessage::Decline { question });
    }

    pub fn answer_text(&mut self, text: String) {
        self.answer(|question| ClientMessage::AnswerText { question, text });
    }

    fn answer(&mut self, message: impl FnOnce(QuestionId) -> ClientMessage) {
        if let Some(question) = self.question().filter(|_| !self.has_answered) {
            self.has_answered = true;
            self.send(message(question));
        }
    }

    /// The hint, when it comes, becomes the draft.
    pub fn ask_for_hint(&mut self) {
        if let Some(question) = self.question() {
            self.wants_hint = Some(question);
            self.send(ClientMessage::Hint { question });
        }
    }

    pub fn ready(&mut self) {
        if self.hand_over.take().is_some() {
            self.send(ClientMessage::Ready);
        }
    }

    /// Shows a frame of the replay.
    pub fn seek(&mut self, frame: usize, viewpoint: Viewpoint) {
        self.send(ClientMessage::Replay {
            code: None,
            viewpoint,
            from: frame,
            count: None,
        });
    }

    fn question(&self) -> Option<QuestionId> {
        self.draft.as_ref().map(|draft| draft.question.id)
    }

    fn apply(&mut self, message: &ServerMessage) {
        let after = |left: Option<u64>| Instant::now().checked_add(Duration::from_millis(left?));
        let open = self.question();
        match message {
            ServerMessage::Attached { seat, aids } => {
                self.forget_game();
                (self.seat, self.aids) = (*seat, *aids);
            }
            ServerMessage::HandOver { seat } => {
                self.forget_game();
                (self.seat, self.hand_over) = (Some(*seat), Some(*seat));
            }
            ServerMessage::Rules { rules }
            | ServerMessage::Found { rules }
            | ServerMessage::Catalogue { rules, .. } => self.learn_rules(rules),
            ServerMessage::Update { frame, recap } => {
                let is_new = !recap && self.view.as_ref().is_none_or(|view| view.result.is_none());
                if let Some(count) = self
                    .on_result
                    .filter(|_| is_new && !self.aids && frame.view.result.is_some())
                {
                    self.backlog.extend(
                        count(&frame.view)
                            .err()
                            .map(News::note)
                            .map(ServerMessage::News),
                    );
                }
                self.add_to_log(frame.events.iter().cloned());
                (self.view, self.waiting) = (Some(frame.view.clone()), None);
                self.deadline = self.deadline.filter(|_| open.is_some());
            }
            ServerMessage::Question(question) => {
                self.close_question();
                (self.draft, self.deadline) = (
                    Some(SelectionBuilder::new(*question.clone())),
                    after(question.time_left_ms),
                );
            }
            ServerMessage::Next {
                question,
                selection,
                next,
            } if open == Some(*question) => {
                self.selecting.take_if(|(_, asked)| asked == selection);
                self.draft
                    .iter_mut()
                    .for_each(|draft| draft.learn(selection, next));
            }
            ServerMessage::Hint {
                question,
                selection,
            } if open == Some(*question) && self.wants_hint == open => {
                self.edit(|draft| match selection {
                    Some(selection) => draft.set(selection.clone()),
                    None => draft.clear(),
                });
            }
            ServerMessage::Closed { question, .. } if open == Some(*question) => {
                self.close_question()
            }
            ServerMessage::Refused(refusal)
                if refusal.code == RefusalCode::Late && refusal.question == open =>
            {
                self.close_question()
            }
            ServerMessage::Refused(refusal)
                if refusal.question == open || refusal.code == RefusalCode::Limit =>
            {
                (self.has_answered, self.selecting) = (false, None);
                if let Some(draft) = &mut self.draft
                    && let Some(selection) = draft.unjudged().cloned()
                {
                    draft.learn(
                        &selection,
                        &Next {
                            note: Some(refusal.message.clone()),
                            ..Next::default()
                        },
                    );
                }
            }
            ServerMessage::Waiting(waiting) => {
                self.waiting = Some(waiting.seats.clone());
                self.deadline = if open.is_some() {
                    self.deadline
                } else {
                    after(waiting.time_left_ms)
                };
            }
            ServerMessage::News(news) => self.add_to_log(
                news.lines
                    .iter()
                    .map(|line| Event::new("note", line.clone())),
            ),
            ServerMessage::Chat(chat) => {
                let line = text!("{}: {}", "{}：{}", chat.name, chat.text);
                self.add_to_log([Event {
                    source: chat.seat,
                    ..Event::new("chat", line)
                }]);
            }
            ServerMessage::Frames(frames) => self.show_frames(frames),
            ServerMessage::Welcome { games, .. } => self.games.clone_from(games),
            ServerMessage::Joined { seat, .. } => self.seat = *seat,
            ServerMessage::Lobby(lobby) => self.lobby = Some(*lobby.clone()),
            ServerMessage::Left => {
                self.forget_game();
                (self.seat, self.lobby) = (None, None);
            }
            _ => {}
        }
    }

    fn show_frames(&mut self, frames: &Frames) {
        self.forget_game();
        self.learn_rules(&frames.rules);
        let shown = frames.frames.first();
        self.add_to_log(
            frames
                .log
                .iter()
                .chain(shown.iter().flat_map(|frame| &frame.events))
                .cloned(),
        );
        (self.seat, self.view) = (
            frames.viewpoint.seat(),
            shown.map(|frame| frame.view.clone()),
        );
        let (log, rules) = Default::default();
        self.replay = Some(Frames {
            log,
            rules,
            frames: Vec::new(),
            turns: frames.turns.clone(),
            ..*frames
        });
    }

    fn learn_rules(&mut self, rules: &[Rule]) {
        self.rules
            .extend(rules.iter().map(|rule| (rule.key.clone(), rule.clone())));
    }

    fn add_to_log(&mut self, events: impl IntoIterator<Item = Event>) {
        self.log
            .extend(events.into_iter().filter(|event| event.line.is_some()));
        self.log.drain(..self.log.len().saturating_sub(MAX_LOG));
    }

    fn close_question(&mut self) {
        (self.draft, self.has_answered, self.selecting, self.deadline) = (None, false, None, None);
    }

    fn forget_game(&mut self) {
        self.close_question();
        self.log.clear();
        (self.view, self.waiting, self.replay) = (None, None, None);
    }
}
