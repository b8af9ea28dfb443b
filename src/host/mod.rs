//! Hosts one live game: people answer through a [`FrontEnd`], bots take the other seats, and a [`Workshop`] adds
//! reloads, rewinding and design aids.

mod aids;
mod changes;
mod front_end;
mod workshop;

use std::cell::RefCell;
use std::rc::Rc;
use std::time::Duration;

use crate::bot::{BotKind, BotOptions, Bots};
use crate::rules::{Answer, Ask, Controller, Entry, Game, Interrupt, Position, Settings, Topic};
use crate::script::Program;
use crate::table::{Seats, Text};
pub use aids::Aid;
pub use front_end::{FrontEnd, News, Order, Reply};
pub use workshop::Workshop;

/// How long a front end may wait for input before the host looks for saved files.
const PATIENCE: Duration = Duration::from_millis(40);

pub struct Seating {
    pub people: Seats,
    /// By seat; those of people's seats are unused.
    pub bots: Vec<BotKind>,
    pub bot_seed: u64,
}

pub struct Host<F> {
    pub front_end: F,
    program: Program,
    seating: Seating,
    bots: Bots,
    workshop: Option<Workshop>,
    stop: Option<Stop>,
}

/// Why the host has interrupted the game.
enum Stop {
    Quit,
    /// To apply what the workshop has waiting.
    Alter,
    Rewind,
}

impl<F: FrontEnd + 'static> Host<F> {
    pub fn new(program: Program, seating: Seating, workshop: Option<Workshop>, front_end: F) -> Rc<RefCell<Host<F>>> {
        let bots = seating.new_bots(&program);
        Rc::new(RefCell::new(Host { front_end, program, seating, bots, workshop, stop: None }))
    }

    /// Plays until the game ends or the people leave.
    pub fn run(host: &Rc<RefCell<Host<F>>>, mut position: Position) -> Result<(), Text> {
        let mut game = host.borrow().program.game();
        loop {
            game.load(position)?;
            host.borrow_mut().take_seats(&game);
            game.run(host.clone());
            let mut host = host.borrow_mut();
            let Some(next) = host.after_stop(&game) else { return Ok(()) };
            position = next;
            if !std::sync::Arc::ptr_eq(&game.book, &host.program.book) {
                game = host.program.game();
            }
            // What bots remember may belong to other content, or to a future that has been taken back.
            host.bots = host.seating.new_bots(&host.program);
        }
    }

    fn take_seats(&mut self, game: &Game) {
        let trace = self.front_end.wants_trace();
        game.settings.set(Settings { keep_position: true, log: true, trace, verify: false });
        self.front_end.begin(game);
    }

    /// The position to go on from, if any.
    fn after_stop(&mut self, game: &Game) -> Option<Position> {
        self.tell_faults(game);
        let workshop = self.workshop.as_mut()?;
        let mut news = Vec::new();
        let mut position = match self.stop.take() {
            Some(Stop::Alter) => game.position()?,
            Some(Stop::Rewind) => workshop.rewind(&mut news)?,
            None if workshop.can_rewind() && self.front_end.rewinds_after_the_end() => workshop.rewind(&mut news)?,
            None | Some(Stop::Quit) => return None,
        };
        workshop.apply(&mut self.program, &mut position, &mut news);
        news.into_iter().for_each(|news| self.front_end.hear(news));
        Some(position)
    }

    fn tell_faults(&mut self, game: &Game) {
        game.take_faults().into_iter().for_each(|fault| self.front_end.hear(News::Fault(fault)));
    }

    fn interrupt(&mut self, stop: Stop) -> Interrupt {
        self.stop = Some(stop);
        Interrupt
    }

    /// Looks for saved files, and at a rest point stops the game for whatever is waiting.
    fn tend_workshop(&mut self, at_rest: bool) -> Result<(), Interrupt> {
        let Some(workshop) = &mut self.workshop else { return Ok(()) };
        if workshop.has_saved_files() {
            workshop.load(at_rest).into_iter().for_each(|news| self.front_end.hear(news));
        }
        if at_rest && workshop.has_waiting() { Err(self.interrupt(Stop::Alter)) } else { Ok(()) }
    }

    fn carry_out(&mut self, order: Order, at_rest: bool) -> Result<(), Interrupt> {
        let news = match (order, &mut self.workshop) {
            (Order::Quit, _) => return Err(self.interrupt(Stop::Quit)),
            (_, None) => vec![News::Note(text!("That needs --watch.", "此命令需要 --watch。"))],
            (Order::Rewind, Some(workshop)) if workshop.can_rewind() => return Err(self.interrupt(Stop::Rewind)),
            (Order::Rewind, _) => vec![News::Note(text!("There is nothing to take back.", "没有可以撤回的操作。"))],
            (Order::Reload, Some(workshop)) => workshop.load_on_request(at_rest),
            (Order::Aid(aid), Some(workshop)) => workshop.queue(aid, at_rest),
        };
        news.into_iter().for_each(|news| self.front_end.hear(news));
        Ok(())
    }

    fn ask_person(&mut self, ask: &Ask) -> Result<Answer, Interrupt> {
        let at_rest = ask.question.topic == Topic::Play;
        self.tell_faults(ask.referee());
        if let Some(forced) = self.front_end.pose(ask) {
            return Ok(forced);
        }
        loop {
            self.tend_workshop(at_rest)?;
            let reply = self.front_end.wait(ask, PATIENCE);
            // Exploring a selection runs scripts too.
            self.tell_faults(ask.referee());
            match reply {
                Some(Reply::Answer(answer)) => {
                    self.workshop.iter_mut().for_each(|workshop| workshop.note_action(ask.referee()));
                    return Ok(answer);
                }
                Some(Reply::Order(order)) => self.carry_out(order, at_rest)?,
                None => {}
            }
        }
    }
}

impl Seating {
    fn new_bots(&self, program: &Program) -> Bots {
        Bots::new(program, &self.bots, self.bot_seed, BotOptions::default())
    }
}

impl<F: FrontEnd + 'static> Controller for Host<F> {
    fn answer(&mut self, ask: &Ask) -> Result<Answer, Interrupt> {
        if self.seating.people.contains(ask.question.decider) { self.ask_person(ask) } else { self.bots.answer(ask) }
    }

    fn refused(&mut self, ask: &Ask, reason: Text) {
        if self.seating.people.contains(ask.question.decider) {
            self.front_end.hear(News::Note(reason));
        } else {
            self.bots.refused(ask, reason);
        }
    }

    fn observe(&mut self, game: &Game, entries: &[Entry]) {
        self.front_end.observe(game, entries);
        self.tell_faults(game);
    }

    fn rest(&mut self, game: &Game) -> Result<(), Interrupt> {
        self.workshop.iter_mut().for_each(Workshop::note_rest);
        self.tend_workshop(true)?;
        self.bots.rest(game)
    }
}
