// Every general, card and deck, to search, and to print as cards.

/** @import {Card, Rule} from "./protocol.ts" */
/** @import {Tree} from "./dom.js" */
import { corner, inColor, portrait, startingHealth } from "./art.js";
import { send } from "./connection.js";
import { button, h, withValue } from "./dom.js";
import { change, state } from "./state.js";
import { facts, paragraphs } from "./tips.js";
import { matches, say, t } from "./words.js";

/** @typedef {NonNullable<typeof state.catalogue>} Catalogue */

export function openCatalogue() {
  change({ catalogue: { game: state.lobby?.game ?? state.games[0].id, rules: [], kind: "", search: "" } });
  refreshCatalogue();
}

export function refreshCatalogue() {
  if (state.catalogue) send({ type: "catalogue", game: state.catalogue.game });
}

/** A card of the size of a real one. @type {(rule: Rule, face?: Card) => Tree} */
function cutOut(rule, face) {
  const length = t(rule.text.en, rule.text.zh.repeat(2)).length;
  const factsBesideTitle = rule.title ? rule.facts.slice(0, -1) : rule.facts;
  return h(
    "article.cut-out",
    {
      class: [rule.hp != null && "general", length > 330 && "wordy", length > 600 && "crammed"],
      ...inColor(rule.color),
    },
    h(
      "header",
      {},
      portrait(rule.name, rule),
      face && corner(face),
      h("h3", {}, rule.title && h("span.title", {}, say(rule.title)), say(rule.name)),
      startingHealth(rule),
    ),
    h("small", {}, facts({ ...rule, facts: factsBesideTitle })),
    h("div.text", {}, paragraphs(rule)),
  );
}

/** On screen a deck is a list; on paper, one card for each of its cards. @type {(deck: Rule, isAlone: boolean) => Tree} */
function deckSheet(deck, isAlone) {
  const kinds = Map.groupBy(deck.cards, (card) => card.id);
  const rows = [...kinds.values()].map((cards) =>
    h("li", {}, h("b", {}, `${say(cards[0].name)} ×${cards.length}`), h("span.corners", {}, cards.map(corner))),
  );
  const cards = deck.cards.flatMap((card) => {
    const rule = isAlone && state.rules.get(card.rule ?? "");
    return rule ? [cutOut(rule, card)] : [];
  });
  const only = () => state.catalogue && change({ catalogue: { ...state.catalogue, search: deck.key } });
  return h(
    "section.deck",
    { key: deck.key },
    h(
      "div.panel",
      { class: isAlone && "unprinted" },
      h("h2", {}, say(deck.name), h("small", {}, facts(deck))),
      h("ul", {}, rows),
      !isAlone && button(t("Lay out its cards", "展开全部卡牌"), only),
    ),
    h("div.sheet", {}, cards),
  );
}

/** @type {(catalogue: Catalogue) => Tree} */
export function catalogueScreen(catalogue) {
  /** @type {(changes: Partial<Catalogue>) => void} */
  const show = (changes) => change({ catalogue: { ...catalogue, ...changes } });
  const kinds = new Map(catalogue.rules.map(({ kind }) => [kind.id, kind.name]));
  const kind = catalogue.kind || [...kinds.keys()][0];
  /** @type {(rule: Rule) => boolean} */
  const isFound = (rule) => matches(catalogue.search, [rule.name, rule.text, { en: rule.key, zh: "" }, ...rule.facts]);
  const found = Map.groupBy(catalogue.rules.filter(isFound), (rule) => rule.kind.id);
  const shown = found.get(kind) ?? [];
  const tabs = [...kinds].map(([id, name]) =>
    button(`${say(name)} ${found.get(id)?.length ?? 0}`, () => show({ kind: id }), {
      "aria-pressed": id === kind,
      class: "tab",
    }),
  );
  const search = t("Search names, texts and packs", "搜索名称、描述或扩展包");
  return h(
    "main.catalogue",
    { key: "catalogue" },
    h(
      "nav.row.unprinted",
      {},
      button(t("← Back", "← 返回"), () => change({ catalogue: null })),
      h("input", {
        type: "search",
        placeholder: search,
        "aria-label": search,
        value: catalogue.search,
        oninput: withValue((text) => show({ search: text })),
      }),
      tabs,
      button(t("Print", "打印"), () => print(), { class: "primary" }),
    ),
    kind === "deck"
      ? h(
          "div",
          {},
          shown.map((deck) => deckSheet(deck, shown.length === 1)),
        )
      : h(
          "div.sheet",
          {},
          shown.map((rule) => cutOut(rule)),
        ),
    !shown.length && catalogue.rules.length > 0 && h("p.quiet", {}, t("Nothing matches.", "没有符合的条目。")),
  );
}
