//! What happens when a script fails: it is blamed and turned off, and the game goes on.

use std::cell::RefCell;

use crate::base::{Keyword, Name, Seats, Text};
use crate::engine::rules::{
    Fault, Game, HandlerContext, LogEvent, ScriptError, ScriptId, ScriptKind, limits,
};
use crate::engine::state::{Ending, Event, EventKind, Handler};

/// How many of the events in flight a fault lists. Runaway recursion would make hundreds.
const EVENTS_SHOWN: usize = 12;

/// What a fault costs the card whose script it is in. Any other script is always turned off.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum CardPenalty {
    VoidThisUse,
    TurnOff,
}

impl CardPenalty {
    /// A card whose effect fails loses only that use, but one whose condition fails is turned off.
    pub fn for_handler(context: HandlerContext) -> CardPenalty {
        if context.read_only {
            CardPenalty::TurnOff
        } else {
            CardPenalty::VoidThisUse
        }
    }
}

impl Game {
    /// Blames a script for an error. A fault in the mode ends the game.
    pub(super) fn fail(
        &self,
        id: ScriptId,
        handler: Handler,
        mut error: ScriptError,
        penalty: CardPenalty,
    ) {
        let script = self.book.script(id);
        if error.location.is_none() {
            error.location = self.machine.scripts.locate(handler);
        }
        let is_card = script.kind == ScriptKind::Card && !script.is_armable();
        if !is_card || penalty == CardPenalty::TurnOff {
            self.break_script(script.title);
        }
        if script.kind == ScriptKind::Mode {
            self.finish(Ending::ModeFault, Seats::NONE);
        }
        self.log(|| LogEvent::Fault {
            script: script.title,
        });
        self.report_fault(Fault {
            script: script.title,
            error,
            events: self.describe_events_in_flight(),
        });
    }

    /// Blames a script for returning something other than what is `wanted`.
    pub fn fail_result(&self, script: ScriptId, handler: Handler, wanted: Text) {
        let Text { en, zh } = wanted;
        let message = text!("this function must return {en}", "此函数必须返回{zh}");
        self.fail(script, handler, message.into(), CardPenalty::TurnOff);
    }

    /// Blames a script because `stack` is too deep for `handler` to be called in `context`.
    pub fn fail_nesting(
        &self,
        stack: &RefCell<Vec<HandlerContext>>,
        context: HandlerContext,
        handler: Handler,
    ) {
        let culprit = self.most_nested(&stack.borrow()).unwrap_or(context);
        let limit = limits::NESTING;
        let mut error = ScriptError::from(text!(
            "handlers are nested {limit} deep",
            "处理函数嵌套达到 {limit} 层"
        ));
        error.help = Some(text!(
            "skills may be setting each other off for ever; add a `when` or a `limit`",
            "技能可能在无休止地互相触发；请加上 `when` 或 `limit`"
        ));
        if culprit.script != context.script {
            error.location = Some(self.book.script(culprit.script).location.clone());
        }
        let penalty = CardPenalty::for_handler(culprit);
        self.fail(culprit.script, handler, error, penalty);
    }

    /// The script that fills most of a stack. It is blamed because the one that happens to reach
    /// the limit may be innocent. A skill or mode that repeats is blamed before any card.
    fn most_nested(&self, stack: &[HandlerContext]) -> Option<HandlerContext> {
        stack.iter().copied().max_by_key(|suspect| {
            let script = suspect.script;
            let count = stack.iter().filter(|other| other.script == script).count();
            let is_repeating_skill = count > 1 && self.book.script(script).kind != ScriptKind::Card;
            (is_repeating_skill, count)
        })
    }

    /// Keeps a fault for [`Game::take_faults`], unless its script has failed in that place before.
    pub fn report_fault(&self, fault: Fault) {
        let mut faults = self.machine.faults.borrow_mut();
        let is_known = faults.iter().any(|known| {
            known.script == fault.script && known.error.location == fault.error.location
        });
        if !is_known {
            faults.push(fault);
        }
    }

    fn describe_events_in_flight(&self) -> Vec<Text> {
        let stack = self.run.event_stack.borrow();
        let mut descriptions: Vec<Text> = stack
            .iter()
            .take(EVENTS_SHOWN)
            .map(|id| self.event(*id, describe_event))
            .collect();
        if stack.len() > EVENTS_SHOWN {
            descriptions.push(Text::same("..."));
        }
        descriptions
    }
}

/// The event's latest timing, or else its kind, with what it is about in brackets.
fn describe_event(event: &Event) -> Text {
    let label = match event.reached.last() {
        Some(timing) => timing.word(),
        None => event.kind.word(),
    };
    match topic_of(event) {
        Some(topic) => Text::same(format!("{label}({})", topic.bare())),
        None => Text::same(label),
    }
}

/// The card, skill or phase that an event is about.
fn topic_of(event: &Event) -> Option<Name> {
    if let Some(card) = &event.card {
        Some(card.kind)
    } else if event.skill.is_some() {
        event.skill
    } else if event.kind == EventKind::Phase {
        event.phase.map(Keyword::name)
    } else {
        None
    }
}
