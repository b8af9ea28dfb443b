//! The smallest game that a room can play. Seats name numbers, and 0 is declining.

use std::collections::VecDeque;
use std::path::PathBuf;
use std::rc::Rc;
use std::sync::Arc;

use serde_json::{Value, json};

use crate::base::source::Diagnostic;
use crate::base::{Seat, Text};
use crate::play::session::{
    AcceptedAnswer, GameStart, LoadedGame, Manner, Progress, Reply, RuleQuery, RunningGame,
};
use crate::protocol::{Aid, Event, Next, Outcome, Question, Rule, Selection, View};

const BOT_NUMBER: u64 = 9;

/// The option `rounds` lists, for each round, whether it is a window and who is asked. The option
/// `passed_over` is a seat that has nothing to say, except in a window.
pub struct Numbers;

impl LoadedGame for Numbers {
    fn hash(&self) -> &str {
        "numbers"
    }

    fn mods(&self) -> &[PathBuf] {
        &[]
    }

    fn sets(&self) -> &[String] {
        &[]
    }

    fn rules(&self, _: RuleQuery) -> Result<Vec<Rule>, Diagnostic> {
        Ok(Vec::new())
    }

    fn reload(&self) -> (Arc<dyn LoadedGame>, Vec<Diagnostic>) {
        (Arc::new(Numbers), Vec::new())
    }

    fn start(&self, start: GameStart) -> Result<Box<dyn RunningGame>, Text> {
        let rounds = serde_json::from_value(start.setup.options["rounds"].clone()).unwrap();
        let passed_over = start.setup.options.get("passed_over");
        Ok(Box::new(NumbersGame {
            passed_over: passed_over.map(|seat| serde_json::from_value(seat.clone()).unwrap()),
            rounds,
            named: None,
            is_window: false,
        }))
    }
}

#[derive(Clone)]
struct NumbersGame {
    rounds: VecDeque<(bool, Vec<Seat>)>,
    passed_over: Option<Seat>,
    /// The answers of the open round.
    named: Option<Vec<u64>>,
    is_window: bool,
}

impl NumbersGame {
    fn accept(&mut self, at: usize, number: u64) -> AcceptedAnswer {
        self.named.as_mut().unwrap()[at] = number;
        AcceptedAnswer {
            stored: json!(number),
            declines: number == 0,
            was_by_position: false,
        }
    }

    fn frame(&self, mut named: Vec<u64>) -> Progress {
        named.retain(|number| *number > 0);
        if self.is_window {
            named.truncate(1);
        }
        let event = Event::new("named", Text::same(format!("{named:?}")));
        let view = View {
            result: self.rounds.is_empty().then(Outcome::default),
            ..View::default()
        };
        Progress::Frame {
            events: vec![event.into()],
            view: Rc::new(view.into()),
        }
    }
}

impl RunningGame for NumbersGame {
    fn advance(&mut self) -> Progress {
        if let Some(named) = self.named.take() {
            return self.frame(named);
        }
        let Some((is_window, seats)) = self.rounds.pop_front() else {
            return Progress::Over;
        };
        self.named = Some(vec![0; seats.len()]);
        self.is_window = is_window;
        if let Some(seat) = self.passed_over
            && !is_window
            && seats == [seat]
        {
            return Progress::PassedOver(seat);
        }
        let manner = if is_window {
            Manner::Window
        } else {
            Manner::All
        };
        Progress::Asking { seats, manner }
    }

    fn question(&mut self, _: usize) -> Question {
        Question::default()
    }

    fn next(&mut self, _: usize, _: &Selection) -> Result<Next, Text> {
        Ok(Next::default())
    }

    fn hint(&mut self, _: usize) -> Option<Selection> {
        None
    }

    fn answer(&mut self, at: usize, reply: Reply) -> Result<AcceptedAnswer, Text> {
        let number = match reply {
            Reply::Text(text) => text.parse().map_err(|_| Text::same("no number"))?,
            _ => 0,
        };
        Ok(self.accept(at, number))
    }

    fn answer_by_bot(&mut self, at: usize) -> AcceptedAnswer {
        self.accept(at, BOT_NUMBER)
    }

    fn answer_from_record(&mut self, at: usize, stored: &Value) -> Option<AcceptedAnswer> {
        Some(self.accept(at, stored.as_u64()?))
    }

    fn set_people(&mut self, _: &[Seat]) {}

    fn take_faults(&mut self) -> Vec<Diagnostic> {
        Vec::new()
    }

    fn copy(&self) -> Result<Box<dyn RunningGame>, Text> {
        Ok(Box::new(self.clone()))
    }

    fn is_at_rest(&self) -> bool {
        false
    }

    fn queue_aid(&mut self, _: Aid, _: Option<Seat>) -> Vec<Text> {
        Vec::new()
    }

    fn has_aid_due(&self) -> bool {
        false
    }

    fn apply_changes(&mut self, _: Option<Arc<dyn LoadedGame>>) -> Result<(), Text> {
        Ok(())
    }

    fn can_rewind_after_end(&self) -> bool {
        false
    }
}
