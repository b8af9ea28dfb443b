//! The questions that people have been sent and not yet answered, with their ids and deadlines.

use std::cell::OnceCell;
use std::time::{Duration, Instant};

use crate::base::{MAX_SEATS, Seat};
use crate::play::session::Manner;
use crate::protocol::{Question, QuestionId, Selection, Waiting};

/// After each resume the ids start this much higher, so that an answer sent before it is late.
const IDS_PER_RUN: u64 = 1_000_000;
/// The next game at a table starts as if this one had been resumed so often.
const RUNS_PER_GAME: u64 = 1_000;

pub(super) struct SentQuestion {
    /// Its index in the session's open ask.
    pub at: usize,
    pub seat: Seat,
    pub question: Question,
    deadline: Option<Instant>,
    /// A bot thinks once, so that asking again and again can't hold up the table.
    pub hint: OnceCell<Option<Selection>>,
}

pub(super) struct SentQuestions {
    open: Vec<SentQuestion>,
    /// Each seat has ids of its own, since a common count would tell when others are asked.
    last_ids: [QuestionId; MAX_SEATS],
    /// `None` between asks.
    pub manner: Option<Manner>,
}

impl SentQuestions {
    pub fn new(earlier_games: u32, resumes: u64) -> SentQuestions {
        let runs = u64::from(earlier_games) * RUNS_PER_GAME + resumes;
        SentQuestions {
            open: Vec::new(),
            last_ids: [runs * IDS_PER_RUN; MAX_SEATS],
            manner: None,
        }
    }

    /// Gives a question its id and starts its clock. A limit of 0 is none.
    pub fn add(
        &mut self,
        at: usize,
        seat: Seat,
        mut question: Question,
        time_limit_ms: u64,
    ) -> &Question {
        self.last_ids[seat.index()] += 1;
        question.id = self.last_ids[seat.index()];
        let deadline = deadline_after(time_limit_ms);
        if time_limit_ms > 0 {
            question.time_limit_ms = Some(time_limit_ms);
            question.time_left_ms = Some(time_limit_ms);
        }
        let sent = self.open.push_mut(SentQuestion {
            at,
            seat,
            question,
            deadline,
            hint: OnceCell::new(),
        });
        &sent.question
    }

    pub fn of_seat(&self, seat: Seat) -> Option<&SentQuestion> {
        self.open.iter().find(|sent| sent.seat == seat)
    }

    /// A seat's question as it is sent to a viewer who comes later.
    pub fn resend(&self, seat: Seat) -> Option<Question> {
        let sent = self.of_seat(seat)?;
        Some(Question {
            time_left_ms: sent.deadline.map(milliseconds_until),
            ..sent.question.clone()
        })
    }

    /// Removes those whose index in the ask passes the test.
    pub fn remove(&mut self, is_closed: impl Fn(usize) -> bool) -> Vec<SentQuestion> {
        self.open
            .extract_if(.., |sent| is_closed(sent.at))
            .collect()
    }

    /// What everybody may know of who is asked.
    pub fn awaited(&self) -> Option<Awaited> {
        match self.manner? {
            Manner::Window => Some(Awaited::default()),
            Manner::All if self.open.is_empty() => None,
            Manner::All => Some(Awaited {
                seats: self.open.iter().map(|sent| sent.seat).collect(),
                deadline: self.first_deadline(),
            }),
        }
    }

    pub fn first_deadline(&self) -> Option<Instant> {
        self.open.iter().filter_map(|sent| sent.deadline).min()
    }

    /// The index in the ask of a question whose time has run out.
    pub fn first_late(&self) -> Option<usize> {
        let now = Instant::now();
        let late = self
            .open
            .iter()
            .find(|sent| sent.deadline.is_some_and(|deadline| deadline <= now))?;
        Some(late.at)
    }
}

/// Whom the table is said to wait for.
#[derive(Default)]
pub(super) struct Awaited {
    /// Empty where that is a secret.
    pub seats: Vec<Seat>,
    deadline: Option<Instant>,
}

impl Awaited {
    /// As if the seat had just been sent a question.
    pub fn from_now(seat: Seat, time_limit_ms: u64) -> Awaited {
        Awaited {
            seats: vec![seat],
            deadline: deadline_after(time_limit_ms),
        }
    }

    pub fn message(&self) -> Waiting {
        Waiting {
            seats: self.seats.clone(),
            time_left_ms: self.deadline.map(milliseconds_until),
        }
    }
}

fn deadline_after(time_limit_ms: u64) -> Option<Instant> {
    if time_limit_ms == 0 {
        return None;
    }
    Instant::now().checked_add(Duration::from_millis(time_limit_ms))
}

/// Rounded up, so that a question that has just been sent always has its whole limit left.
fn milliseconds_until(deadline: Instant) -> u64 {
    const NANOS_PER_MILLISECOND: u128 = 1_000_000;
    let left = deadline.saturating_duration_since(Instant::now());
    left.as_nanos().div_ceil(NANOS_PER_MILLISECOND) as u64
}
