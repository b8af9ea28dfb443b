//! A match of Dou Dizhu as a session plays it.

use std::collections::VecDeque;
use std::rc::Rc;
use std::sync::Arc;

use serde::Deserialize;
use serde_json::{Value, json};

use super::MatchOptions;
use super::match_state::{Match, MatchState, RecordedMove};
use super::narrator::MatchNarrator;
use super::questions::MoveAdapter;
use crate::base::source::Diagnostic;
use crate::base::{BotKind, Random, Seat, Text};
use crate::doudizhu::{DealStage, DoudizhuBot, PLAYERS};
use crate::play::games::hosted::GameWithContent;
use crate::play::record::{Checkpoint, CheckpointCause, NewCheckpoint, Seed};
use crate::play::session::{
    AcceptedAnswer, GameStart, LoadedGame, Manner, Progress, Reloaded, Reply, RunningGame,
};
use crate::protocol::{Aid, Event, Next, Question, Selection};

/// A bot's stream has the deal in its high bits, and the number of the move in this many low ones.
const MOVE_BITS: u32 = 16;

pub(super) struct DoudizhuGame {
    options: MatchOptions,
    seed: Seed,
    people: Vec<Seat>,
    current: Match,
    bot: DoudizhuBot,
    unreported: VecDeque<Progress>,
    /// The answer to the last ask, which the next step plays.
    answer: Option<RecordedMove>,
    /// How many of this deal's moves stay after the rewind that is waiting.
    rewinds_to: Option<usize>,
}

impl DoudizhuGame {
    pub fn start(content: &GameWithContent, start: GameStart) -> Result<DoudizhuGame, Text> {
        let setup = start.setup;
        let options = MatchOptions::read(&setup.options).map_err(|problem| problem.message)?;
        let state = match start.checkpoint {
            Some(checkpoint) => {
                MatchState::deserialize(checkpoint.state).map_err(|_| no_position())?
            }
            None => MatchState::default(),
        };
        let mut game = DoudizhuGame {
            options,
            seed: setup.seed,
            people: setup.people.clone(),
            current: Match::at(state, setup.seed).ok_or_else(no_position)?,
            bot: DoudizhuBot::new(content.program.book.content.house_rules),
            unreported: VecDeque::new(),
            answer: None,
            rewinds_to: None,
        };
        game.report_frame(game.narrator().opening());
        Ok(game)
    }

    fn narrator(&self) -> MatchNarrator<'_> {
        MatchNarrator {
            game_match: &self.current,
            rules: &self.bot.rules,
            deals: self.options.deals,
        }
    }

    fn adapter(&self) -> MoveAdapter<'_> {
        MoveAdapter(self.narrator())
    }

    /// Between deals, everybody is asked whether they are ready.
    fn seats_to_ask(&self) -> Vec<Seat> {
        let deal = &self.current.deal;
        if deal.is_running() {
            vec![deal.public.turn]
        } else {
            Seat::first(PLAYERS).collect()
        }
    }

    fn step(&mut self) {
        if let Some(answer) = self.answer.take() {
            self.play(answer);
        } else if self.narrator().is_match_over() {
            self.unreported.push_back(Progress::Over);
        } else if self.current.deal.public.stage == DealStage::Void {
            self.deal_again();
        } else {
            self.unreported.push_back(Progress::Asking {
                seats: self.seats_to_ask(),
                manner: Manner::All,
            });
        }
    }

    fn play(&mut self, answer: RecordedMove) {
        match answer.in_deal(&self.current.deal, &self.bot.rules) {
            Some(chosen) => {
                self.current.apply(chosen);
                self.report_frame(self.narrator().last_move());
            }
            None => self.deal_again(),
        }
    }

    fn deal_again(&mut self) {
        let next = self.current.next(&self.bot.rules);
        self.go_to(next, CheckpointCause::Turn);
    }

    /// `state` has no moves, or the first of this deal's, so they fit.
    fn go_to(&mut self, state: MatchState, cause: CheckpointCause) {
        let checkpoint = Checkpoint {
            state: json!(state),
            history: Vec::new(),
        };
        self.unreported
            .push_back(Progress::Checkpoint(NewCheckpoint::new(cause, checkpoint)));
        if let Some(current) = Match::at(state, self.seed) {
            self.current = current;
        }
        self.report_frame(self.narrator().opening());
    }

    fn report_frame(&mut self, events: Vec<Event>) {
        let events = events.into_iter().map(Into::into).collect();
        let view = Rc::new(self.narrator().view());
        self.unreported.push_back(Progress::Frame { events, view });
    }

    /// Each decision has a stream of its own, so that neither a hint nor a resume changes what bots
    /// do.
    fn bot_move(&mut self, kind: BotKind) -> RecordedMove {
        let Match {
            deal, state, moves, ..
        } = &self.current;
        if !deal.is_running() {
            return RecordedMove::Ready;
        }
        let stream = ((state.stream() + 1) << MOVE_BITS) | moves.len() as u64;
        let mut random = Random::new(self.seed.for_bots(), stream);
        self.bot.choose(kind, &deal.view(), &mut random).into()
    }

    fn accept(&mut self, answer: RecordedMove) -> AcceptedAnswer {
        self.answer = Some(answer);
        AcceptedAnswer {
            stored: json!(answer),
            declines: answer == RecordedMove::Pass,
            was_by_position: false,
        }
    }
}

fn no_position() -> Text {
    text!(
        "the checkpoint is no position of Dou Dizhu",
        "存档点不是斗地主的局面"
    )
}

impl RunningGame for DoudizhuGame {
    fn advance(&mut self) -> Progress {
        loop {
            if let Some(progress) = self.unreported.pop_front() {
                return progress;
            }
            self.step();
        }
    }

    fn question(&mut self, at: usize) -> Question {
        Question {
            seat: self.seats_to_ask()[at],
            ..self.adapter().question()
        }
    }

    fn next(&mut self, _: usize, selection: &Selection) -> Result<Next, Text> {
        Ok(self.adapter().next(selection))
    }

    fn hint(&mut self, _: usize) -> Option<Selection> {
        let hinted = self.bot_move(BotKind::Basic);
        self.adapter().selection(hinted)
    }

    fn answer(&mut self, _: usize, reply: Reply) -> Result<AcceptedAnswer, Text> {
        let answer = self.adapter().check_reply(reply)?;
        Ok(self.accept(answer))
    }

    fn answer_by_bot(&mut self, at: usize) -> AcceptedAnswer {
        let seat = self.seats_to_ask()[at];
        let kind =
            BotKind::cycle_by_seat(&self.options.bots, self.seed.for_bots()).nth(seat.index());
        let answer = self.bot_move(kind.unwrap_or_default());
        self.accept(answer)
    }

    fn answer_from_record(&mut self, _: usize, stored: &Value) -> Option<AcceptedAnswer> {
        let answer = RecordedMove::deserialize(stored).ok()?;
        let deal = &self.current.deal;
        let is_legal = if deal.is_running() {
            answer.in_deal(deal, &self.bot.rules).is_some()
        } else {
            answer == RecordedMove::Ready
        };
        if is_legal {
            Some(self.accept(answer))
        } else {
            None
        }
    }

    fn set_people(&mut self, people: &[Seat]) {
        self.people = people.to_vec();
    }

    /// It runs no scripts.
    fn take_faults(&mut self) -> Vec<Diagnostic> {
        Vec::new()
    }

    fn copy(&self) -> Result<Box<dyn RunningGame>, Text> {
        Ok(Box::new(DoudizhuGame {
            options: self.options.clone(),
            seed: self.seed,
            people: self.people.clone(),
            current: self.current.clone(),
            bot: self.bot.clone(),
            unreported: VecDeque::new(),
            answer: self.answer,
            rewinds_to: None,
        }))
    }

    /// A deal that has been scored keeps its score.
    fn is_at_rest(&self) -> bool {
        self.current.deal.is_running()
    }

    fn queue_aid(&mut self, aid: Aid, _: Option<Seat>) -> Vec<Text> {
        if !matches!(aid, Aid::Rewind) {
            return vec![text!(
                "Dou Dizhu has only rewind and reload.",
                "斗地主只有 rewind 和 reload。"
            )];
        }
        let moves = &self.current.moves;
        self.rewinds_to = moves
            .iter()
            .rposition(|(seat, _)| self.people.contains(seat));
        match self.rewinds_to {
            Some(_) => Vec::new(),
            None => vec![text!(
                "This deal has no move to take back.",
                "本局没有可撤回的操作。"
            )],
        }
    }

    fn has_aid_due(&self) -> bool {
        self.rewinds_to.is_some()
    }

    fn apply_changes(&mut self, reload: Option<Arc<dyn LoadedGame>>) -> Result<(), Text> {
        self.answer = None;
        if let Some(length) = self.rewinds_to.take() {
            let note = text!("The last move has been taken back.", "已撤回上一步。");
            self.unreported.push_back(Progress::Announcement(note));
            let mut state = self.current.state.clone();
            state.moves.truncate(length);
            self.go_to(state, CheckpointCause::Rewind);
        }
        if let Some(reload) = reload {
            let program = GameWithContent::program_of(reload.as_ref())?;
            self.bot.rules = program.book.content.house_rules;
            let line = text!(
                "Reloaded: the house rules apply from now on.",
                "已重新加载：本桌规则即刻生效。"
            );
            self.unreported.push_back(Progress::Reloaded(Reloaded {
                hash: reload.hash().into(),
                in_play: reload,
                details: vec![line],
            }));
            self.go_to(self.current.state.clone(), CheckpointCause::Reload);
        }
        Ok(())
    }

    fn can_rewind_after_end(&self) -> bool {
        false
    }
}
