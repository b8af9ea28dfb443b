//! Parsing the text of one step.

use super::clauses::{Clauses, list_items, require_items, split_first_word};
use super::names::{NameResolver, Resolved};
use super::step::{CardOrSkill, ChosenItems, ScenarioStep, StepAction, StepActionKind, Verb};
use crate::base::Seat;
use crate::base::source::{Diagnostic, Location, normalize};
use crate::engine::content::{Face, suggest};

/// Far longer than any real step. It bounds the time that parsing takes.
const MAX_STEP_BYTES: usize = 2_000;
const VERBS: [&str; 8] = [
    "play", "invoke", "choose", "recast", "reveal", "decline", "end", "cannot",
];

pub(super) fn parse_step(
    written: &str,
    location: &Location,
    names: &NameResolver,
) -> Resolved<ScenarioStep> {
    let text = normalize(written);
    let mut parser = StepParser {
        names,
        unknown_option: None,
    };
    let locate = |mistake: Diagnostic| mistake.at(location.clone());
    let (seat, verb) = parser.step(&text).map_err(locate)?;
    Ok(ScenarioStep {
        text,
        location: location.clone(),
        seat,
        verb,
        unknown_option: parser.unknown_option.map(locate),
    })
}

struct StepParser<'a> {
    names: &'a NameResolver<'a>,
    /// Becomes [`ScenarioStep::unknown_option`].
    unknown_option: Option<Diagnostic>,
}

impl StepParser<'_> {
    fn step(&mut self, text: &str) -> Resolved<(Seat, Verb)> {
        if text.len() > MAX_STEP_BYTES {
            let message = text!("this step is too long", "此步骤过长");
            return Err(Diagnostic::error(message));
        }
        let Some((player, rest)) = text.split_once(' ') else {
            return Err(malformed("VERB ...").help(suggest("", &VERBS)));
        };
        let seat = self.names.player(player)?;
        let verb = self.verb(rest)?;
        Ok((seat, verb))
    }

    /// Parses all that follows the player's id.
    fn verb(&mut self, text: &str) -> Resolved<Verb> {
        let (verb, rest) = split_first_word(text);
        match verb.as_str() {
            "play" | "invoke" | "choose" | "recast" | "reveal" => {
                Ok(Verb::Do(self.action(&verb, rest)?))
            }
            "cannot" => self.cannot(rest),
            "decline" if rest.is_empty() => Ok(Verb::Decline(None)),
            "decline" => Ok(Verb::Decline(Some(self.card_or_skill(rest)?))),
            "end" if rest.is_empty() => Ok(Verb::End),
            "end" => Err(malformed("end")),
            _ => {
                let word = text.split(' ').next().unwrap_or(text);
                let message = text!("unknown verb `{word}`", "未知的动词 `{word}`");
                Err(Diagnostic::error(message).help(suggest(word, &VERBS)))
            }
        }
    }

    fn cannot(&mut self, text: &str) -> Resolved<Verb> {
        let (verb, rest) = split_first_word(text);
        match verb.as_str() {
            "play" | "recast" | "invoke" | "reveal" => Ok(Verb::Cannot(self.action(&verb, rest)?)),
            _ => Err(malformed("cannot play|recast|invoke|reveal ...")),
        }
    }

    fn card_or_skill(&self, written: &str) -> Resolved<CardOrSkill> {
        let card = self.names.card(written);
        let script = self.names.script(written);
        if let Err(card_error) = &card
            && let Err(script_error) = &script
        {
            let mut error = Diagnostic::error(text!(
                "unknown card or skill `{written}`",
                "未知的牌或技能 `{written}`"
            ));
            error.help.extend_from_slice(&card_error.help);
            error.help.extend_from_slice(&script_error.help);
            error.help.dedup();
            return Err(error);
        }
        Ok(CardOrSkill {
            card: card.ok(),
            script: script.ok(),
        })
    }

    fn action(&mut self, verb: &str, text: &str) -> Resolved<StepAction> {
        let clauses = Clauses::split(text)?;
        require_items(verb, clauses.head)?;
        let mut action = StepAction {
            kind: self.action_kind(verb, &clauses)?,
            via: None,
            label: None,
            with: None,
            targets: None,
        };
        if let Some(label) = clauses.label {
            self.unknown_option = self.names.check_option(label).err();
            action.label = Some(label.to_owned());
        }
        if let Some(skill) = clauses.via {
            action.via = Some(self.names.script(skill)?);
        }
        if let Some(cards) = clauses.with {
            action.with = Some(self.cards(cards)?);
        }
        if let Some(players) = clauses.targets {
            action.targets = Some(self.players(players)?);
        }
        Ok(action)
    }

    /// Checks that the verb takes these clauses, and resolves the words that follow the verb.
    fn action_kind(&mut self, verb: &str, clauses: &Clauses) -> Resolved<StepActionKind> {
        match verb {
            "play" => {
                // A general after `as` is the hidden one that the card reveals.
                let is_prompt = |label| self.names.general(label).is_err();
                let needs_via = clauses.with.is_some() || clauses.label.is_some_and(is_prompt);
                if needs_via && clauses.via.is_none() {
                    return Err(malformed("play CARD [via SKILL [with CARDS]] [-> PLAYERS]"));
                }
                Ok(StepActionKind::Play(self.names.card(clauses.head)?))
            }
            "recast" => {
                if clauses.targets.is_some() {
                    return Err(malformed("recast CARD [via SKILL [with CARDS]]"));
                }
                Ok(StepActionKind::Recast(self.names.card(clauses.head)?))
            }
            "invoke" => {
                if clauses.via.is_some() {
                    let form = "invoke SKILL [as PROMPT] [with CARDS] [-> PLAYERS]";
                    return Err(malformed(form));
                }
                Ok(StepActionKind::Invoke(self.names.script(clauses.head)?))
            }
            "reveal" => {
                let others = [clauses.via, clauses.label, clauses.with, clauses.targets];
                if others.iter().any(Option::is_some) {
                    return Err(malformed("reveal GENERAL"));
                }
                Ok(StepActionKind::Reveal(self.names.general(clauses.head)?))
            }
            _ => {
                if clauses.via.is_some() || clauses.label.is_some() {
                    return Err(malformed("choose ITEMS [with CARDS] [-> PLAYERS]"));
                }
                Ok(StepActionKind::Choose(self.chosen_items(clauses.head)?))
            }
        }
    }

    fn chosen_items(&mut self, list: &str) -> Resolved<ChosenItems> {
        let mut cards = self.cards(list);
        if cards.is_err() && list.eq_ignore_ascii_case("nothing") {
            cards = Ok(Vec::new());
        }
        let players = self.players(list);
        if let Err(cards_error) = &cards
            && let Err(players_error) = &players
        {
            // An option is never a list, so the first item shows which kind of list was meant.
            if list.contains(',') {
                let first = list_items(list).next();
                if first.is_some_and(|first| self.names.player(first).is_ok()) {
                    return Err(players_error.clone());
                }
                return Err(cards_error.clone());
            }
            self.unknown_option = self.names.check_option(list).err();
        }
        Ok(ChosenItems {
            option: list.into(),
            cards: cards.ok(),
            players: players.ok(),
        })
    }

    fn cards(&self, list: &str) -> Resolved<Vec<Face>> {
        let mut cards = Vec::new();
        for item in list_items(list) {
            cards.extend(self.names.cards(item)?);
        }
        Ok(cards)
    }

    fn players(&self, list: &str) -> Resolved<Vec<Seat>> {
        list_items(list)
            .map(|player| self.names.player(player))
            .collect()
    }
}

fn malformed(form: &str) -> Diagnostic {
    Diagnostic::error(text!(
        "this step must have the form `PLAYER {form}`",
        "此步骤的写法应为 `PLAYER {form}`"
    ))
}
