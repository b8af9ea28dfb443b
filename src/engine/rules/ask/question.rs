//! Every decision has one shape: take one of some offers and make its selection, or decline.

use crate::base::{Name, Seat, Seats};
use crate::engine::rules::skills::listeners::Listener;
use crate::engine::rules::skills::supposition::{GeneralPositions, Supposition};
use crate::engine::rules::{HandlerContext, Likeness, Pattern, Rulebook, ScriptId, TargetRule};
use crate::engine::state::{Card, CardIds, EventId, GeneralPosition, Handler, SeatList, Timing};

#[derive(Clone, Debug)]
pub struct Question {
    /// The player who acts.
    pub seat: Seat,
    /// The seat that answers; rarely another.
    pub decider: Seat,
    pub topic: Topic,
    /// Each can be completed in at least one way.
    pub offers: Vec<Offer>,
    pub optional: bool,
    /// The option that a scenario takes if it has no step for the question.
    pub default: Option<Name>,
    /// The skill, card or mode whose script asks.
    pub cause: Option<Name>,
    /// A term to show in place of the usual words.
    pub prompt: Option<Name>,
    /// The event that a trigger is about, or else the innermost one in flight.
    pub event: Option<EventId>,
    pub timing: Option<Timing>,
    /// What cards are wanted, and what for.
    pub request: Option<Request>,
}

impl Question {
    /// The number that an option stands for: `3` itself, or under the prompt `bid` the term `bid_3`.
    pub fn number_of(&self, option: Name) -> Option<i32> {
        let word = option.bare().as_str();
        let after_prompt = self.prompt.and_then(|prompt| {
            let rest = word.strip_prefix(prompt.bare().as_str())?;
            rest.strip_prefix('_')
        });
        after_prompt.unwrap_or(word).parse().ok()
    }
}

keywords! {
    /// The kind of a question, which decides its wording and how bots weigh it.
    pub enum Topic {
        /// The play-phase question; declining ends the phase.
        Play = "play" "出牌",
        /// Declining drops every optional trigger; compulsory ones come up again.
        Trigger = "trigger" "发动技能",
        /// A running skill asks whether to go on.
        Confirm = "confirm" "确认",
        /// A card is called for: see [`Question::request`].
        Card = "card" "使用或打出牌",
        Discard = "discard" "弃牌",
        /// Cards from another player's zones.
        Pick = "pick" "选择其他角色的牌",
        Pindian = "pindian" "拼点",
        /// Cards in order, for the end of the draw pile that the only option names.
        Arrange = "arrange" "排列",
        /// Some cards and who gets them.
        Share = "share" "分配",
        /// The options are generals.
        General = "general" "选择武将",
        Choose = "choose" "选择",
    }
}

/// A call for a card, which is then used or responded with.
#[derive(Clone, Debug)]
pub struct Request {
    pub purpose: Purpose,
    pub wanted: Pattern,
    /// Targets that the question fixes. A selection then holds only the extra ones.
    pub targets: SeatList,
    /// The players who may be picked if no targets are fixed. Extra targets may be others.
    pub among: Seats,
    pub extra_targets: ExtraTargets,
    pub ignore_range: bool,
    /// The aim that the card answers.
    pub answering: Option<EventId>,
}

/// Whether a card that is called for may have the extra targets that skills allow.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ExtraTargets {
    Allowed,
    Forbidden,
    /// The card will be used on the fixed targets anyway, and the question is only for extra ones.
    Asked,
}

keywords! {
    pub enum Purpose {
        /// A use at will, the only kind that counts towards a limit.
        Play = "play" "出牌",
        Use = "use" "使用",
        Respond = "respond" "打出",
        Offset = "offset" "抵消",
        Rescue = "rescue" "救援",
    }
}

impl Request {
    pub fn new(purpose: Purpose, wanted: Pattern) -> Request {
        Request {
            purpose,
            wanted,
            targets: SeatList::new(),
            among: Seats::ALL,
            extra_targets: ExtraTargets::Allowed,
            ignore_range: false,
            answering: None,
        }
    }
}

/// What taking an offer does.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Action {
    /// Use or respond with the one card in the pool.
    Play,
    /// Use or respond with the selected cards as a card of this kind.
    Convert(Listener, Name),
    /// Pick targets for a card of this kind that is already at hand.
    Aim(Name),
    Recast(Option<Listener>),
    Invoke(Listener),
    /// Go on with a running skill.
    Confirm(ScriptId),
    Choose,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Bounds {
    pub min: usize,
    pub max: usize,
}

impl Bounds {
    pub const ONE: Bounds = Bounds { min: 1, max: 1 };

    pub fn exactly(count: usize) -> Bounds {
        Bounds {
            min: count,
            max: count,
        }
    }

    pub fn contains(self, count: usize) -> bool {
        (self.min..=self.max).contains(&count)
    }
}

/// One way to answer a question, with what may be selected for it.
#[derive(Clone, Debug)]
pub struct Offer {
    pub action: Action,
    /// If there are any, one must be chosen.
    pub options: Vec<Name>,
    /// The cards to select from; hidden ones are stand-ins.
    pub pool: CardIds,
    pub cards: Bounds,
    /// A card's own number of targets depends on the cards selected: see
    /// [`Next`](crate::engine::rules::Next).
    pub targets: Bounds,
    /// The selected cards are discarded.
    pub discards: bool,
    /// Whose zones a pick is from, or whose cards the stand-ins are.
    pub holder: Option<Seat>,
    pub prompt: Option<Name>,
    /// A trigger that will run sooner or later.
    pub compulsory: bool,
    /// A conversion that has already been tried in vain.
    pub failed: bool,
    /// The hidden passive skill without which it would be illegal.
    pub needs: Option<ScriptId>,
    /// The hidden generals that count as revealed for it.
    pub(in crate::engine::rules) supposition: Supposition,
    /// The offers that do the same and reveal less. It takes no selection that one of those takes.
    pub(in crate::engine::rules) cheaper: Vec<Offer>,
    /// The real cards, by stand-in number.
    pub(in crate::engine::rules) real_cards: CardIds,
    /// What the selected cards must share, or must all differ in.
    pub(in crate::engine::rules) likeness: Option<Likeness>,
    pub(in crate::engine::rules) card_test: Option<Handler>,
    pub(in crate::engine::rules) target_rule: TargetRule,
    pub(in crate::engine::rules) target_per_card: bool,
    /// A script's test of the whole selection.
    pub(in crate::engine::rules) valid: Option<Handler>,
    pub(in crate::engine::rules) context: Option<HandlerContext>,
    /// The event that a trigger's selection is about.
    pub(in crate::engine::rules) event: Option<EventId>,
    /// The card of [`Action::Aim`].
    pub(in crate::engine::rules) card: Option<Box<Card>>,
}

impl Offer {
    pub fn new(action: Action) -> Offer {
        Offer {
            action,
            options: Vec::new(),
            pool: CardIds::new(),
            cards: Bounds::default(),
            targets: Bounds::default(),
            discards: false,
            holder: None,
            prompt: None,
            compulsory: false,
            failed: false,
            needs: None,
            supposition: Supposition::default(),
            cheaper: Vec::new(),
            real_cards: CardIds::new(),
            likeness: None,
            card_test: None,
            target_rule: TargetRule::default(),
            target_per_card: false,
            valid: None,
            context: None,
            event: None,
            card: None,
        }
    }

    pub fn listener(&self) -> Option<&Listener> {
        match &self.action {
            Action::Convert(listener, _)
            | Action::Recast(Some(listener))
            | Action::Invoke(listener) => Some(listener),
            _ => None,
        }
    }

    /// The asked player's hidden generals that are revealed for the sake of its skills.
    pub fn turns_up(&self) -> GeneralPositions {
        self.supposition.positions()
    }

    /// Whether it asks which cards go to the bottom of the draw pile, and not just for their order.
    pub fn picks_for_pile_bottom(&self) -> bool {
        self.options == [name!("bottom")] && self.cards.min == 1
    }

    /// Whether any option and any cards of the pool will do, within the bounds, with no targets.
    pub fn takes_any_cards(&self) -> bool {
        let plays_no_card = matches!(
            self.action,
            Action::Choose | Action::Invoke(_) | Action::Confirm(_)
        );
        let is_tested = self.likeness.is_some() || self.card_test.is_some() || self.valid.is_some();
        plays_no_card && self.targets.max == 0 && !is_tested && self.cheaper.is_empty()
    }

    /// The script that taking this offer invokes.
    pub fn script(&self) -> Option<ScriptId> {
        match self.action {
            Action::Confirm(script) => Some(script),
            _ => Some(self.listener()?.script),
        }
    }

    /// The general that it reveals, if it is an offer to do just that.
    pub fn position_to_reveal(&self, book: &Rulebook) -> Option<GeneralPosition> {
        let listener = self.listener()?;
        book.script(listener.script).effects[usize::from(listener.effect)].position_to_reveal()
    }

    /// The skill that taking this offer invokes.
    pub fn skill(&self, book: &Rulebook) -> Option<Name> {
        Some(book.script(self.script()?).title)
    }
}

/// A selection, whole or partial. The order of cards and targets can matter.
#[derive(Debug, Default, PartialEq)]
pub struct Selection {
    pub option: Option<Name>,
    pub cards: CardIds,
    pub targets: SeatList,
}

/// Written out for speed, like that of [`Card`].
impl Clone for Selection {
    fn clone(&self) -> Selection {
        Selection {
            option: self.option,
            cards: CardIds::from_slice(&self.cards),
            targets: SeatList::from_slice(&self.targets),
        }
    }
}

/// An offer is given by its position in the question.
#[derive(Clone, Debug, PartialEq)]
pub enum Answer {
    Decline,
    /// Declines just one of several triggers.
    Skip(usize),
    Take {
        offer: usize,
        selection: Selection,
    },
}
