//! Items as people read them: a row in `sgs list`, or a page of `sgs show`.

use super::{Reference, ReferenceItem, ReferenceKind};
use crate::base::source::Location;
use crate::base::{columns, printable};
use crate::engine::content::Params;

impl Reference<'_> {
    /// A line of headings, then a line for each item.
    pub fn list(&self, kind: ReferenceKind) -> Vec<String> {
        let mut rows = vec![self.headings(kind)];
        for item in self.items(kind) {
            rows.push(self.row(&item));
        }
        if kind == ReferenceKind::Generals {
            drop_empty_columns(&mut rows);
        }
        columns(&rows)
    }

    fn headings(&self, kind: ReferenceKind) -> Vec<String> {
        let headings = match kind {
            ReferenceKind::Generals => text!(
                "ID|NAME|PACK|KINGDOM|GENDER|HP|SKILLS|TITLE|DESIGNER|ILLUSTRATOR",
                "ID|名称|扩展包|势力|性别|体力|技能|称号|设计|画师"
            ),
            ReferenceKind::Skills => {
                text!("ID|NAME|PACK|TAGS|GENERALS", "ID|名称|扩展包|标签|武将")
            }
            ReferenceKind::Cards => text!("ID|NAME|PACK|TYPE", "ID|名称|扩展包|类别"),
            ReferenceKind::Decks => text!("ID|NAME|PACK|SIZE", "ID|名称|扩展包|张数"),
            ReferenceKind::Modes => text!("ID|NAME|PACK|ROLES", "ID|名称|扩展包|身份"),
            ReferenceKind::Options => text!(
                "ID|NAME|PACK|VALUES|DEFAULT|MODES",
                "ID|名称|扩展包|取值|默认值|模式"
            ),
            ReferenceKind::Packs => text!("ID|NAME|VERSION|CONTENT", "ID|名称|版本|内容"),
            ReferenceKind::Timings => text!("ID|TERM|WHOSE|WHEN", "ID|术语|属于|说明"),
        };
        let headings = headings.get(self.narrator.lang);
        headings.split('|').map(String::from).collect()
    }

    fn row(&self, item: &ReferenceItem) -> Vec<String> {
        let mut row = vec![item.short_id.to_string(), self.display_name(item).into()];
        if let Some(pack) = item.id.pack() {
            row.push(pack.to_string());
        }
        row.extend(self.row_facts(item).unwrap_or_default());
        if item.kind == ReferenceKind::Timings {
            row.push(self.rule_text(item.kind, item.id).into());
        }
        row
    }

    fn display_name<'i>(&self, item: &'i ReferenceItem) -> &'i str {
        if item.kind == ReferenceKind::Timings {
            // A timing's English name would only repeat its id.
            &item.name.zh
        } else {
            item.name.get(self.narrator.lang)
        }
    }

    /// The rules, and then what an author needs: parameters, and the files that define the item.
    pub fn page(&self, item: &ReferenceItem) -> Vec<String> {
        let description = self.describe(item);
        let mut body = description.lines;
        if let Some(params) = self.params(item) {
            for (key, value) in params {
                body.push(format!("params.{key} = {value}"));
            }
        }
        let places = self.defining_places(item).join(", ");
        if !places.is_empty() {
            body.push(say!(
                self.narrator,
                "Defined at {places}",
                "定义于 {places}"
            ));
        }

        let mut lines = vec![self.page_heading(item, &description.facts)];
        for line in body {
            lines.push(printable(&format!("  {line}")));
        }
        lines
    }

    fn page_heading(&self, item: &ReferenceItem, facts: &[String]) -> String {
        let name = self.display_name(item);
        let noun = item.kind.noun();
        let noun = noun.get(self.narrator.lang);
        let facts = facts.join(" · ");
        let heading = format!("{name} ({noun} {})  {facts}", item.id);
        printable(heading.trim_end())
    }

    fn params(&self, item: &ReferenceItem) -> Option<&Params> {
        let book = self.book;
        match item.kind {
            ReferenceKind::Skills => {
                Some(&book.script(book.skill_or_named_effect(item.id)?).params)
            }
            ReferenceKind::Cards => Some(&book.card(item.id).params),
            ReferenceKind::Modes => Some(&book.mode(item.id).params),
            ReferenceKind::Options => Some(&book.content.options.get(item.id)?.params),
            _ => None,
        }
    }

    /// Where an item's data is, and where its script is if that is somewhere else.
    fn defining_places(&self, item: &ReferenceItem) -> Vec<String> {
        let data = self.data_location(item);
        let mut places = Vec::new();
        if let Some(data) = data {
            places.push(data.to_string());
        }
        if let Some(script) = self.script_location(item)
            && Some(script) != data
        {
            places.push(script.to_string());
        }
        places
    }

    fn data_location(&self, item: &ReferenceItem) -> Option<&Location> {
        let content = &self.book.content;
        let id = item.id;
        match item.kind {
            ReferenceKind::Generals => Some(&content.generals.get(id)?.location),
            ReferenceKind::Skills => Some(&content.skills.get(id)?.location),
            ReferenceKind::Cards => Some(&content.cards.get(id)?.location),
            ReferenceKind::Decks => Some(&content.decks.get(id)?.location),
            ReferenceKind::Modes => Some(&content.modes.get(id)?.location),
            ReferenceKind::Options => Some(&content.options.get(id)?.location),
            ReferenceKind::Packs => Some(&self.pack(id)?.location),
            ReferenceKind::Timings => None,
        }
    }

    fn script_location(&self, item: &ReferenceItem) -> Option<&Location> {
        let book = self.book;
        let id = item.id;
        let script = match item.kind {
            ReferenceKind::Skills => book.skill_or_named_effect(id)?,
            ReferenceKind::Cards if book.is_standalone_skill(id) => book.card_rules(id).script?,
            ReferenceKind::Cards => book
                .skill_or_named_effect(id)
                .or(book.card_rules(id).script)?,
            ReferenceKind::Modes => book.modes.get(id)?.script,
            ReferenceKind::Options => book.options.get(id)?.script,
            _ => return None,
        };
        Some(&book.script(script).location)
    }
}

/// Takes out each column that has nothing under its heading.
fn drop_empty_columns(rows: &mut [Vec<String>]) {
    let column_count = rows.first().map_or(0, Vec::len);
    for column in (0..column_count).rev() {
        if rows[1..].iter().all(|row| row[column].is_empty()) {
            for row in rows.iter_mut() {
                row.remove(column);
            }
        }
    }
}
