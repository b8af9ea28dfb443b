//! Reading one step, such as `a play slash via wusheng with jink -> b`.

use super::names::{NameResolver, Resolved};
use crate::base::source::{Diagnostic, Location, is_word_part, normalize};
use crate::base::{Name, Seat};
use crate::engine::content::{Face, suggest};

const MAX_STEP_BYTES: usize = 2_000;
const VERBS: [&str; 7] = [
    "play", "invoke", "choose", "recast", "decline", "end", "cannot",
];

pub(super) struct ScenarioStep {
    pub text: String,
    pub location: Location,
    pub seat: Seat,
    pub verb: Verb,
    /// A word that nothing is known to offer. A script may still build it, so it is not always an error.
    pub doubt: Option<Diagnostic>,
}

pub(super) enum Verb {
    Do(StepAction),
    Cannot(StepAction),
    Decline(Option<CardOrSkill>),
    End,
}

/// A name that may be a card's, a skill's, or both.
pub(super) struct CardOrSkill {
    pub card: Option<Face>,
    pub script: Option<Name>,
}

pub(super) struct StepAction {
    pub deed: Deed,
    pub via: Option<Name>,
    /// After `as`: one of a skill's effects or options.
    pub label: Option<String>,
    pub with: Option<Vec<Face>>,
    pub targets: Option<Vec<Seat>>,
}

pub(super) enum Deed {
    Play(Face),
    Recast(Face),
    Invoke(Name),
    /// Every reading of the items; the question decides between them.
    Choose {
        option: String,
        cards: Option<Vec<Face>>,
        players: Option<Vec<Seat>>,
    },
}

/// What follows a verb, cut at its keywords.
#[derive(Default)]
struct Clauses<'a> {
    head: &'a str,
    via: Option<&'a str>,
    label: Option<&'a str>,
    with: Option<&'a str>,
    targets: Option<&'a str>,
}

fn first_word(text: &str) -> (String, &str) {
    let (word, rest) = text.split_at(text.find(|c| !is_word_part(c)).unwrap_or(text.len()));
    (word.to_lowercase(), rest.trim())
}

fn items(list: &str) -> impl Iterator<Item = &str> {
    list.split(',')
        .map(str::trim)
        .filter(|item| !item.is_empty())
}

impl<'a> Clauses<'a> {
    fn split(text: &'a str) -> Resolved<Clauses<'a>> {
        let mut cuts = Vec::new();
        for (start, _) in text.char_indices() {
            let (before, after) = text.split_at(start);
            if let Some(rest) = after
                .strip_prefix('-')
                .and_then(|rest| rest.trim_start().strip_prefix('>'))
            {
                cuts.push((
                    before.trim_end_matches('-').len(),
                    text.len() - rest.len(),
                    "->",
                ));
            } else if start > 0 && !before.ends_with(is_word_part) {
                let word = first_word(after).0;
                let keyword = ["via", "as", "with"]
                    .into_iter()
                    .find(|keyword| *keyword == word);
                cuts.extend(keyword.map(|keyword| (start, start + keyword.len(), keyword)));
            }
        }
        let end_of = |cut: usize| cuts.get(cut).map_or(text.len(), |(start, ..)| *start);
        let mut clauses = Clauses {
            head: text[..end_of(0)].trim(),
            ..Clauses::default()
        };
        for (index, &(_, start, keyword)) in cuts.iter().enumerate() {
            let words = text
                .get(start..end_of(index + 1))
                .unwrap_or_default()
                .trim();
            let clause = match keyword {
                "via" => &mut clauses.via,
                "as" => &mut clauses.label,
                "with" => &mut clauses.with,
                _ => &mut clauses.targets,
            };
            if items(words).next().is_none() {
                return Err(nothing_after(keyword));
            }
            if clause.replace(words).is_some() {
                return Err(Diagnostic::error(text!(
                    "`{keyword}` is written twice",
                    "`{keyword}` 写了两次"
                ))
                .help(text!(
                    "separate the items of a list with commas",
                    "列表各项请用逗号分隔"
                )));
            }
        }
        Ok(clauses)
    }
}

fn nothing_after(word: &str) -> Diagnostic {
    Diagnostic::error(text!(
        "something must follow `{word}`",
        "`{word}` 后面缺少内容"
    ))
}

fn malformed(form: &str) -> Diagnostic {
    Diagnostic::error(text!(
        "this step must have the form `PLAYER {form}`",
        "此步骤的写法应为 `PLAYER {form}`"
    ))
}

impl ScenarioStep {
    pub fn parse(
        written: &str,
        location: &Location,
        names: &NameResolver,
    ) -> Resolved<ScenarioStep> {
        let text = normalize(written);
        let mut reader = StepParser { names, doubt: None };
        let (seat, verb) = reader
            .step(&text)
            .map_err(|mistake| mistake.at(location.clone()))?;
        let doubt = reader.doubt.map(|doubt| doubt.at(location.clone()));
        Ok(ScenarioStep {
            text,
            location: location.clone(),
            seat,
            verb,
            doubt,
        })
    }

    pub fn error(&self, message: crate::base::Text) -> Diagnostic {
        Diagnostic::error(message).at(self.location.clone())
    }
}

struct StepParser<'a> {
    names: &'a NameResolver<'a>,
    doubt: Option<Diagnostic>,
}

impl StepParser<'_> {
    fn step(&mut self, text: &str) -> Resolved<(Seat, Verb)> {
        if text.len() > MAX_STEP_BYTES {
            return Err(Diagnostic::error(text!(
                "this step is too long",
                "此步骤过长"
            )));
        }
        let (player, rest) = text
            .split_once(' ')
            .ok_or_else(|| malformed("VERB ...").help(suggest("", &VERBS)))?;
        let seat = self.names.player(player)?;
        let (verb, tail) = first_word(rest);
        let verb = match verb.as_str() {
            "end" if tail.is_empty() => Verb::End,
            "end" => return Err(malformed("end")),
            "decline" => Verb::Decline((!tail.is_empty()).then(|| self.subject(tail)).transpose()?),
            "cannot" => match first_word(tail) {
                (verb, tail) if ["play", "recast", "invoke"].contains(&&*verb) => {
                    Verb::Cannot(self.action(&verb, tail)?)
                }
                _ => return Err(malformed("cannot play|recast|invoke ...")),
            },
            _ if VERBS.contains(&&*verb) => Verb::Do(self.action(&verb, tail)?),
            _ => {
                let word = rest.split(' ').next().unwrap_or(rest);
                let unknown =
                    Diagnostic::error(text!("unknown verb `{word}`", "未知的动词 `{word}`"));
                return Err(unknown.help(suggest(word, &VERBS)));
            }
        };
        Ok((seat, verb))
    }

    fn subject(&self, written: &str) -> Resolved<CardOrSkill> {
        match (self.names.card(written), self.names.script(written)) {
            (Err(no_card), Err(no_skill)) => {
                let mut unknown = Diagnostic::error(text!(
                    "unknown card or skill `{written}`",
                    "未知的牌或技能 `{written}`"
                ));
                unknown.help = [no_card.help, no_skill.help].concat();
                unknown.help.dedup();
                Err(unknown)
            }
            (card, script) => Ok(CardOrSkill {
                card: card.ok(),
                script: script.ok(),
            }),
        }
    }

    fn action(&mut self, verb: &str, text: &str) -> Resolved<StepAction> {
        let Clauses {
            head,
            via,
            label,
            with,
            targets,
        } = Clauses::split(text)?;
        if items(head).next().is_none() {
            return Err(nothing_after(verb));
        }
        let deed = match verb {
            "play" if via.is_some() || (with.is_none() && label.is_none()) => {
                Deed::Play(self.names.card(head)?)
            }
            "play" => return Err(malformed("play CARD [via SKILL [with CARDS]] [-> PLAYERS]")),
            "recast" if targets.is_none() => Deed::Recast(self.names.card(head)?),
            "recast" => return Err(malformed("recast CARD [via SKILL [with CARDS]]")),
            "invoke" if via.is_none() => Deed::Invoke(self.names.script(head)?),
            "invoke" => {
                return Err(malformed(
                    "invoke SKILL [as PROMPT] [with CARDS] [-> PLAYERS]",
                ));
            }
            _ if via.is_none() && label.is_none() => self.choice(head)?,
            _ => return Err(malformed("choose ITEMS [with CARDS] [-> PLAYERS]")),
        };
        if let Some(label) = label {
            self.doubt = self.names.option(label).err();
        }
        Ok(StepAction {
            deed,
            via: via.map(|skill| self.names.script(skill)).transpose()?,
            label: label.map(str::to_owned),
            with: with.map(|cards| self.cards(cards)).transpose()?,
            targets: targets.map(|players| self.players(players)).transpose()?,
        })
    }

    fn choice(&mut self, list: &str) -> Resolved<Deed> {
        let cards = self.cards(list).or_else(|unknown| {
            list.eq_ignore_ascii_case("nothing")
                .then(Vec::new)
                .ok_or(unknown)
        });
        let players = self.players(list);
        if let (Err(no_cards), Err(no_players)) = (&cards, &players) {
            if list.contains(',') {
                let starts_with_player = items(list)
                    .next()
                    .is_some_and(|first| self.names.player(first).is_ok());
                return Err(if starts_with_player {
                    no_players
                } else {
                    no_cards
                }
                .clone());
            }
            self.doubt = self.names.option(list).err();
        }
        Ok(Deed::Choose {
            option: list.into(),
            cards: cards.ok(),
            players: players.ok(),
        })
    }

    fn cards(&self, list: &str) -> Resolved<Vec<Face>> {
        Ok(items(list)
            .map(|card| self.names.cards(card))
            .collect::<Resolved<Vec<_>>>()?
            .concat())
    }

    fn players(&self, list: &str) -> Resolved<Vec<Seat>> {
        items(list)
            .map(|player| self.names.player(player))
            .collect()
    }
}
