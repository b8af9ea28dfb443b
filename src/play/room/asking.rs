//! Putting questions to seats: to people through their viewers, to bots, or to the record of a resumed game.

use std::cell::OnceCell;
use std::time::{Duration, Instant};

use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::json;

use super::{Room, Stopped, ViewerId};
use crate::base::{MAX_SEATS, Seat, Text};
use crate::play::record::{AnswerLine, RecordLine};
use crate::protocol::{
    ClientMessage, Closing, Next, Question, QuestionId, Refusal, RefusalCode, Selection,
    ServerMessage, Waiting,
};

/// After each resume the ids start this much higher, so that an answer sent before it is late.
const IDS_PER_RUN: u64 = 1_000_000;
const RUNS_PER_GAME: u64 = 1_000;

/// Questions for one or more seats at once. `at` is an index into [`Asking::seats`].
pub trait Asking {
    /// The game's own form of an answer, which the record keeps.
    type Answer: Serialize + DeserializeOwned;

    /// Who answers, in action order.
    fn seats(&self) -> Vec<Seat>;

    /// Called only for a person. Its places refer to the view last published.
    fn question(&mut self, at: usize) -> Question;

    /// What may be added to a selection, which comes from a client and may hold anything.
    fn next(&mut self, at: usize, selection: &Selection) -> Result<Next, Text>;

    /// The legal answer that a client's reply stands for, or why there is none.
    fn judge(&mut self, at: usize, reply: Reply) -> Result<Self::Answer, Text>;

    /// A legal answer from the seat's bot, also for a person whose time has run out.
    fn bot(&mut self, at: usize) -> Self::Answer;

    /// What a bot would answer; `None` for declining.
    fn hint(&mut self, at: usize) -> Option<Selection>;

    /// Whether an answer read from a record is legal here.
    fn accepts(&mut self, at: usize, answer: &Self::Answer) -> bool;

    /// For [`Manner::Window`]: whether this answer makes those of later seats needless.
    fn settles(&self, _answer: &Self::Answer) -> bool {
        false
    }

    /// Whether a reload or an aid can apply while this is open.
    fn is_rest_point(&self) -> bool {
        false
    }

    /// Called before each wait, to see to [`Room::take_aids`] and [`Room::has_reload`]. An error withdraws the
    /// questions, and [`Room::ask`] returns it.
    fn attend(&mut self, room: &mut Room) -> Result<(), Stopped> {
        if !room.take_aids().is_empty() {
            room.tell_hosts(text!(
                "This game has no design aids.",
                "这个游戏没有设计辅助命令。"
            ));
        }
        Ok(())
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Manner {
    /// Every seat answers, and everybody sees whom the table is waiting for.
    All,
    /// The first seat in order whose answer [settles](Asking::settles) it wins. Nobody is told who is asked, and the
    /// table pauses even if nobody is.
    Window,
}

#[derive(Clone, Copy, Debug)]
pub enum Reply<'a> {
    Take(&'a Selection),
    Text(&'a str),
    Decline,
}

struct Open {
    at: usize,
    seat: Seat,
    question: Question,
    deadline: Option<Instant>,
    /// A bot thinks once, so that asking again and again can't hold up the table.
    hint: OnceCell<Option<Selection>>,
}

pub(super) struct Questions {
    open: Vec<Open>,
    /// Each seat has ids of its own, since a common count would tell when others are asked.
    last_ids: [QuestionId; MAX_SEATS],
    manner: Option<Manner>,
    /// Windows with nothing between them share one pause.
    has_paused: bool,
}

fn time_left(deadline: Option<Instant>) -> Option<u64> {
    deadline.map(|deadline| {
        deadline
            .saturating_duration_since(Instant::now())
            .as_millis() as u64
    })
}

impl Questions {
    pub fn new(earlier_games: u32, resumes: u64) -> Questions {
        let runs = u64::from(earlier_games) * RUNS_PER_GAME + resumes;
        Questions {
            open: Vec::new(),
            last_ids: [runs * IDS_PER_RUN; MAX_SEATS],
            manner: None,
            has_paused: false,
        }
    }

    pub fn note_update(&mut self, is_public: bool) {
        self.has_paused &= !is_public;
    }

    pub fn open_for(&self, seat: Seat) -> Option<Question> {
        let open = self.open.iter().find(|open| open.seat == seat)?;
        Some(Question {
            time_left_ms: time_left(open.deadline),
            ..open.question.clone()
        })
    }

    pub fn waiting(&self) -> Option<Waiting> {
        match self.manner? {
            Manner::Window => Some(Waiting::default()),
            Manner::All if self.open.is_empty() => None,
            Manner::All => {
                let seats = self.open.iter().map(|open| open.seat).collect();
                Some(Waiting {
                    seats,
                    time_left_ms: time_left(self.deadline()),
                })
            }
        }
    }

    fn deadline(&self) -> Option<Instant> {
        self.open.iter().filter_map(|open| open.deadline).min()
    }
}

/// One call of [`Room::ask`].
struct Round<'a, A: Asking> {
    asking: &'a mut A,
    manner: Manner,
    seats: Vec<Seat>,
    answers: Vec<Option<A::Answer>>,
}

impl<A: Asking> Round<'_, A> {
    /// How many of the seats, from the first, have to answer.
    fn needed(&self) -> usize {
        let settles = |answer: &Option<_>| {
            answer
                .as_ref()
                .is_some_and(|answer| self.asking.settles(answer))
        };
        let settled = self
            .answers
            .iter()
            .position(settles)
            .filter(|_| self.manner == Manner::Window);
        settled.map_or(self.seats.len(), |at| at + 1)
    }

    fn missing(&self) -> Vec<usize> {
        (0..self.needed())
            .filter(|at| self.answers[*at].is_none())
            .collect()
    }

    fn recall(&mut self, AnswerLine { at, seat, with, .. }: AnswerLine) {
        if self.seats.get(at) == Some(&seat) {
            self.answers[at] = serde_json::from_value(with)
                .ok()
                .filter(|answer| self.asking.accepts(at, answer));
        }
    }
}

impl Room {
    /// Returns the answers in the order of the seats, in a window only as far as the one that settles it.
    pub fn ask<A: Asking>(
        &mut self,
        asking: &mut A,
        manner: Manner,
    ) -> Result<Vec<A::Answer>, Stopped> {
        // Whoever is asked, so that the moment of an update tells nothing.
        self.audience.flush();
        let (start, seats) = (Instant::now(), asking.seats());
        let mut round = Round {
            answers: seats.iter().map(|_| None).collect(),
            asking,
            manner,
            seats,
        };
        if !round.seats.is_empty() {
            self.journal
                .next_ask()
                .into_iter()
                .for_each(|answered| round.recall(answered));
        }
        (self.questions.manner, self.is_at_rest) = (Some(manner), round.asking.is_rest_point());
        self.tell_waiting();
        let mut outcome = self.gather(&mut round);
        self.withdraw_questions();
        self.is_at_rest = false;
        if manner == Manner::Window && !std::mem::replace(&mut self.questions.has_paused, true) {
            outcome = outcome.and_then(|()| self.pause_until(start + self.pace()));
        }
        self.questions.manner = None;
        round.answers.truncate(round.needed());
        outcome.map(|()| round.answers.into_iter().flatten().collect())
    }

    fn gather<A: Asking>(&mut self, round: &mut Round<A>) -> Result<(), Stopped> {
        loop {
            let missing = round.missing();
            let Some(&first) = missing.first() else {
                return Ok(());
            };
            if self.journal.is_rerun || self.has_stopped() {
                return Err(self.stop());
            }
            self.journal.go_live();
            let is_late = |open: &&Open| {
                open.deadline
                    .is_some_and(|deadline| deadline <= Instant::now())
            };
            let late = self.questions.open.iter().find(is_late).map(|open| open.at);
            // In a window a bot waits for those before it, as it would among bots alone.
            let may_answer = |at: &usize| {
                !self.is_person(round.seats[*at]) && (round.manner == Manner::All || *at == first)
            };
            if let Some(at) = missing.iter().copied().find(may_answer).or(late) {
                let answer = round.asking.bot(at);
                self.accept(round, at, answer, Closing::Timeout);
                continue;
            }
            round.asking.attend(self)?;
            missing.into_iter().for_each(|at| self.pose(round, at));
            self.tell_waiting();
            if let Some((viewer, message)) = self
                .receive(self.questions.deadline())?
                .and_then(|it| self.obey(it))
            {
                self.hear(round, viewer, &message);
            }
        }
    }

    fn pose<A: Asking>(&mut self, round: &mut Round<A>, at: usize) {
        let seat = round.seats[at];
        if !self.is_person(seat) || self.questions.open.iter().any(|open| open.seat == seat) {
            return;
        }
        self.questions.last_ids[seat.index()] += 1;
        let (id, limit) = (
            self.questions.last_ids[seat.index()],
            Some(self.setup.time_limit_ms).filter(|limit| *limit > 0),
        );
        let question = Question {
            id,
            time_left_ms: limit,
            time_limit_ms: limit,
            ..round.asking.question(at)
        };
        for attached in self
            .audience
            .viewers
            .iter_mut()
            .filter(|attached| attached.viewer.seat == Some(seat))
        {
            attached.pose(&question, &mut self.audience.library);
        }
        let deadline =
            limit.and_then(|limit| Instant::now().checked_add(Duration::from_millis(limit)));
        self.questions.open.push(Open {
            at,
            seat,
            question,
            deadline,
            hint: OnceCell::new(),
        });
    }

    fn tell_waiting(&mut self) {
        if let Some(waiting) = self
            .questions
            .waiting()
            .filter(|_| !self.journal.is_catching_up())
        {
            self.audience
                .viewers
                .iter_mut()
                .for_each(|attached| attached.wait_for(&waiting));
        }
    }

    fn hear<A: Asking>(&mut self, round: &mut Round<A>, viewer: ViewerId, message: &ClientMessage) {
        let Some((question, at)) = self.find_question(viewer, message) else {
            return;
        };
        let mut judge = |reply| {
            let answer = round.asking.judge(at, reply)?;
            self.accept(round, at, answer, Closing::Answered);
            Ok(None)
        };
        let outcome = match message {
            ClientMessage::Answer { selection, .. } => judge(Reply::Take(selection)),
            ClientMessage::AnswerText { text, .. } => judge(Reply::Text(text)),
            ClientMessage::Decline { .. } => judge(Reply::Decline),
            ClientMessage::Select { selection, .. } => {
                let next = round.asking.next(at, selection);
                next.map(|next| {
                    Some(ServerMessage::Next {
                        question,
                        selection: selection.clone(),
                        next,
                    })
                })
            }
            _ => Ok(self
                .questions
                .open
                .iter()
                .find(|open| open.at == at)
                .map(|open| ServerMessage::Hint {
                    question,
                    selection: open.hint.get_or_init(|| round.asking.hint(at)).clone(),
                })),
        };
        let illegal = |why| Refusal {
            question: Some(question),
            ..Refusal::new(RefusalCode::Illegal, why)
        };
        if let Some(message) = outcome.unwrap_or_else(|why| Some(illegal(why).into())) {
            self.reply(viewer, message);
        }
    }

    /// The id and index of the open question that a message is about. Without one, it refuses the message.
    pub(super) fn find_question(
        &mut self,
        viewer: ViewerId,
        message: &ClientMessage,
    ) -> Option<(QuestionId, usize)> {
        let seat = self.audience.find(viewer)?.viewer.seat;
        let refusal = match *message {
            ClientMessage::Select { question, .. }
            | ClientMessage::Answer { question, .. }
            | ClientMessage::AnswerText { question, .. }
            | ClientMessage::Decline { question }
            | ClientMessage::Hint { question } => {
                let is_meant =
                    |open: &&Open| Some(open.seat) == seat && open.question.id == question;
                if let Some(open) = self.questions.open.iter().find(is_meant) {
                    return Some((question, open.at));
                }
                let late = text!("That question is not open.", "这个问题已不需要回答。");
                Refusal {
                    question: Some(question),
                    ..Refusal::new(RefusalCode::Late, late)
                }
            }
            _ => Refusal::new(
                RefusalCode::NotAllowed,
                text!("That can't be done here.", "这里不能这样做。"),
            ),
        };
        self.reply(viewer, refusal.into());
        None
    }

    /// The answer is in the record before anybody hears that it counts.
    fn accept<A: Asking>(
        &mut self,
        round: &mut Round<A>,
        at: usize,
        answer: A::Answer,
        reason: Closing,
    ) {
        let (ask, seat) = (self.journal.asks, round.seats[at]);
        self.journal.write(RecordLine::Answer(AnswerLine {
            ask,
            at,
            seat,
            with: json!(answer),
        }));
        round.answers[at] = Some(answer);
        self.close_questions(reason, |other| other == at);
        let needed = round.needed();
        self.close_questions(Closing::Withdrawn, |other| other >= needed);
    }

    pub(super) fn withdraw_questions(&mut self) {
        self.close_questions(Closing::Withdrawn, |_| true);
    }

    fn close_questions(&mut self, reason: Closing, which: impl Fn(usize) -> bool) {
        for Open { seat, question, .. } in self.questions.open.extract_if(.., |open| which(open.at))
        {
            let closed = ServerMessage::Closed {
                question: question.id,
                reason,
            };
            self.audience
                .send(|viewer| viewer.seat == Some(seat), &closed);
        }
    }
}
