//! Items as people read them: a row in a list, or a page.

use super::{Reference, ReferenceItem, ReferenceKind};
use crate::base::source::Location;
use crate::base::{Keyword, Name, columns, printable};
use crate::engine::content::{CardType, Params};
use crate::engine::state::{Subject, Timing};

impl Reference<'_> {
    /// A heading, then a row for each item.
    pub fn list(&self, kind: ReferenceKind) -> Vec<String> {
        let headings = match kind {
            ReferenceKind::Generals => text!(
                "NAME|PACK|KINGDOM|GENDER|HP|SKILLS",
                "名称|扩展包|势力|性别|体力|技能"
            ),
            ReferenceKind::Skills => text!("NAME|PACK|TAGS|GENERALS", "名称|扩展包|标签|武将"),
            ReferenceKind::Cards => text!("NAME|PACK|TYPE", "名称|扩展包|类别"),
            ReferenceKind::Decks => text!("NAME|PACK|SIZE", "名称|扩展包|张数"),
            ReferenceKind::Modes => text!("NAME|PACK|ROLES", "名称|扩展包|身份"),
            ReferenceKind::Packs => text!("NAME|VERSION|CONTENT", "名称|版本|内容"),
            ReferenceKind::Timings => text!("TERM|WHOSE|WHEN", "术语|属于|说明"),
        };
        let headings = ["ID"]
            .into_iter()
            .chain(headings.get(self.narrator.lang).split('|'))
            .map(String::from);
        let row = |item: ReferenceItem| {
            let mut row = vec![item.short_id.to_string(), self.name(&item).into()];
            row.extend(item.id.pack().map(|pack| pack.to_string()));
            row.extend(self.facts(&item).unwrap_or_default());
            row.extend((kind == ReferenceKind::Timings).then(|| self.rule(kind, item.id).into()));
            row
        };
        columns(
            &[headings.collect()]
                .into_iter()
                .chain(self.items(kind).into_iter().map(row))
                .collect::<Vec<_>>(),
        )
    }

    /// A timing's English name would only repeat its id.
    fn name<'i>(&self, item: &'i ReferenceItem) -> &'i str {
        if item.kind == ReferenceKind::Timings {
            &item.name.zh
        } else {
            item.name.get(self.narrator.lang)
        }
    }

    fn facts(&self, &ReferenceItem { kind, id, .. }: &ReferenceItem) -> Option<Vec<String>> {
        let (narrator, content) = (self.narrator, &self.book.content);
        Some(match kind {
            ReferenceKind::Generals => {
                let general = content.generals.get(id)?;
                let kingdom = general
                    .kingdom
                    .map(|kingdom| narrator.word(kingdom))
                    .unwrap_or_default();
                vec![
                    kingdom,
                    narrator.keyword(general.gender),
                    general.hp.to_string(),
                    self.skill_names(id),
                ]
            }
            ReferenceKind::Skills => {
                vec![
                    self.tag_names(id),
                    narrator.list(
                        self.generals_with(id)
                            .map(|general| narrator.general(general)),
                    ),
                ]
            }
            ReferenceKind::Cards => {
                let card = content.cards.get(id)?;
                let range = (card.card_type == CardType::Weapon)
                    .then(|| say!(narrator, "range {}", "攻击范围{}", card.range));
                vec![narrator.list([narrator.keyword(card.card_type)].into_iter().chain(range))]
            }
            ReferenceKind::Decks => vec![narrator.card_count(content.decks.get(id)?.cards.len())],
            ReferenceKind::Modes => {
                let roles = content.modes.get(id)?.roles.iter();
                vec![narrator.list(roles.map(|role| role.name.get(narrator.lang).into()))]
            }
            ReferenceKind::Packs => {
                let count = |kind: ReferenceKind| {
                    let count = self
                        .items(kind)
                        .iter()
                        .filter(|item| item.id.pack() == Some(id))
                        .count();
                    let (noun, plural) = (kind.noun(), if count == 1 { "" } else { "s" });
                    let noun = noun.get(narrator.lang);
                    (count > 0).then(|| say!(narrator, "{count} {noun}{plural}", "{noun}{count}"))
                };
                let kinds = [
                    ReferenceKind::Generals,
                    ReferenceKind::Skills,
                    ReferenceKind::Cards,
                    ReferenceKind::Decks,
                    ReferenceKind::Modes,
                ];
                let version = content
                    .packs
                    .iter()
                    .find(|pack| pack.id == id)?
                    .version
                    .clone();
                vec![version, narrator.list(kinds.into_iter().filter_map(count))]
            }
            ReferenceKind::Timings => vec![match Timing::parse(id.as_str())?.subject() {
                Subject::Player => say!(narrator, "the player", "当事角色"),
                Subject::Source => say!(narrator, "the source", "来源"),
                Subject::Involved => say!(narrator, "all involved", "相关角色"),
                Subject::Everyone => say!(narrator, "everyone", "所有角色"),
            }],
        })
    }

    fn skill_names(&self, general: Name) -> String {
        let name = |skill: &Name| self.book.title(*skill).get(self.narrator.lang).into();
        self.narrator
            .list(self.book.skills_of(general).iter().map(name))
    }

    fn tag_names(&self, skill: Name) -> String {
        self.narrator.list(
            self.tags(skill)
                .iter()
                .map(|tag| tag.get(self.narrator.lang).into()),
        )
    }

    /// What to show beside the name of a general that is on offer.
    pub fn general_in_brief(&self, id: Name) -> Vec<String> {
        let narrator = self.narrator;
        let Some(general) = self.book.content.generals.get(id) else {
            return Vec::new();
        };
        let kingdom = general
            .kingdom
            .map(|kingdom| narrator.word(kingdom))
            .unwrap_or_default();
        vec![
            kingdom,
            say!(narrator, "{} hp", "{}体力", general.hp),
            self.skill_names(id),
        ]
    }

    /// A skill's name, tags and rule.
    fn skill_rule(&self, id: Name) -> String {
        let narrator = self.narrator;
        let name = narrator.title(id)
            + &narrator.aside(Some(self.tag_names(id)).filter(|tags| !tags.is_empty()));
        match printable(self.rule(ReferenceKind::Skills, id)) {
            rule if rule.is_empty() => name,
            rule => say!(narrator, "{name}: {rule}", "{name}{rule}"),
        }
    }

    /// What a player needs to know of an item: short facts, and lines of text.
    pub(super) fn facts_and_body(&self, item: &ReferenceItem) -> (Vec<String>, Vec<String>) {
        let narrator = self.narrator;
        let mut facts = self.facts(item).unwrap_or_default();
        let mut body: Vec<String> = self
            .rule(item.kind, item.id)
            .lines()
            .map(String::from)
            .collect();
        match item.kind {
            ReferenceKind::Generals => {
                facts.pop();
                facts
                    .last_mut()
                    .into_iter()
                    .for_each(|hp| *hp = say!(narrator, "{hp} hp", "{hp}体力"));
                body.extend(
                    self.book
                        .skills_of(item.id)
                        .iter()
                        .map(|skill| self.skill_rule(*skill)),
                );
            }
            ReferenceKind::Decks => body.extend(
                self.book
                    .content
                    .decks
                    .get(item.id)
                    .into_iter()
                    .flat_map(|deck| self.make_up(&deck.cards)),
            ),
            ReferenceKind::Modes => body.extend(self.book.mode(item.id).tables.iter().map(
                |(players, roles)| {
                    let roles = roles
                        .iter()
                        .filter_map(|role| self.book.mode(item.id).role(*role));
                    let roles =
                        narrator.list(roles.map(|role| role.name.get(narrator.lang).into()));
                    say!(
                        narrator,
                        "{players:>2} players: {roles}",
                        "{players:>2}人：{roles}"
                    )
                },
            )),
            _ => {}
        }
        facts.retain(|fact| !fact.is_empty());
        (facts, body)
    }

    fn rules(&self, item: &ReferenceItem) -> Vec<String> {
        let (narrator, (facts, body)) = (self.narrator, self.facts_and_body(item));
        let (name, noun) = (self.name(item), item.kind.noun());
        let heading = format!(
            "{name} ({} {})  {}",
            noun.get(narrator.lang),
            item.id,
            facts.join(" · ")
        );
        let lines = [heading.trim_end().into()]
            .into_iter()
            .chain(body.iter().map(|line| format!("  {line}")));
        lines.map(|line: String| printable(&line)).collect()
    }

    /// The rules, and then what an author needs: parameters, and the files that define it.
    pub fn page(&self, item: &ReferenceItem) -> Vec<String> {
        let (params, places) = self.sources(item).unwrap_or_default();
        let params = params
            .into_iter()
            .flatten()
            .map(|(key, value)| format!("params.{key} = {value}"));
        let places = places
            .into_iter()
            .flatten()
            .map(Location::to_string)
            .collect::<Vec<_>>()
            .join(", ");
        let places = (!places.is_empty())
            .then(|| say!(self.narrator, "Defined at {places}", "定义于 {places}"));
        let mut lines = self.rules(item);
        lines.extend(
            params
                .chain(places)
                .map(|line| printable(&format!("  {line}"))),
        );
        lines
    }

    fn sources(
        &self,
        &ReferenceItem { kind, id, .. }: &ReferenceItem,
    ) -> Option<(Option<&Params>, [Option<&Location>; 2])> {
        let (book, content) = (self.book, &self.book.content);
        let (params, data, script) = match kind {
            ReferenceKind::Generals => (None, Some(&content.generals.get(id)?.location), None),
            ReferenceKind::Skills => {
                let script = book.holdable(id)?;
                (
                    Some(&book.script(script).params),
                    content.skills.get(id).map(|skill| &skill.location),
                    Some(script),
                )
            }
            ReferenceKind::Cards => {
                let card = book.card(id);
                (
                    Some(&card.params),
                    Some(&card.location),
                    book.holdable(id).or(book.card_rules(id).script),
                )
            }
            ReferenceKind::Decks => (None, Some(&content.decks.get(id)?.location), None),
            ReferenceKind::Modes => {
                let mode = book.mode(id);
                (
                    Some(&mode.params),
                    Some(&mode.location),
                    book.modes.get(id).map(|rules| rules.script),
                )
            }
            ReferenceKind::Packs => (
                None,
                Some(&content.packs.iter().find(|pack| pack.id == id)?.location),
                None,
            ),
            ReferenceKind::Timings => return None,
        };
        let script = script.map(|script| &book.script(script).location);
        Some((
            params,
            [data, script.filter(|script| Some(*script) != data)],
        ))
    }
}
