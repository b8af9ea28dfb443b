import assert from "node:assert/strict";
import { appendFileSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, before, test } from "node:test";
import { DESKTOP, PHONE, answer, asked, labels, launch, playOn, press, stage } from "./harness.js";

const EXAM = [
  "play",
  "--general",
  "examinee",
  "--generals",
  "recruit",
  "--players",
  "3",
  "--mode",
  "free",
  "--seed",
  "1",
];
const DOT = "R0lGODlhAQABAIAAAAAAAP///yH5BAEAAAAALAAAAAABAAEAAAIBRAA7";
const HAND = ".hand .card";
const TRAY = ".tray .card";

let browser;
before(async () => (browser = await launch()));
after(() => browser.close());

const shows = (page, selector, text) => page.locator(selector, { hasText: text }).first().waitFor();
const logs = (page, text) => page.locator(".log p", { hasText: text }).first().waitFor({ state: "attached" });
const click = (page, selector, index = 0) => page.locator(selector).nth(index).click();

function edit(path, from, to) {
  const text = readFileSync(path, "utf8");
  assert.ok(text.includes(from), `${path} has no ${from}`);
  writeFileSync(path, text.replace(from, to));
}

test("two browsers and a terminal play a whole game, with a reload, and replay it", async (t) => {
  const { serve, open, run } = stage(t, browser);
  const ann = await open(await serve());
  await ann.getByLabel("Your name").fill("<b>Ann</b>");
  await press(ann, "Set up a table");
  await press(ann.getByRole("group", { name: "Players" }), "4");
  await press(ann, "Basic");
  await press(ann, "Random");
  await ann.getByText("Only these generals").click();
  await press(ann, "Recruit");
  await ann.getByLabel("Time for each decision").selectOption("120");
  await press(ann, "Create the table");
  const link = await ann.locator("input.link").inputValue();

  const bo = await open(link, { ...PHONE, locale: "zh-CN" });
  await press(bo, "入座");
  await shows(bo, ".chair", "<b>Ann</b>");
  const terminal = run("join", link, "--plain", "--name", "Cy");
  await shows(ann, ".chair", "Cy");
  await shows(ann, ".waiting .quiet", /^Players: 4 · Mode: Identity · .* · Bots: Random · Time limit: 120 s$/);
  const watcher = await open(link);
  await press(watcher, "Watch");
  await bo.getByLabel("说点什么").fill("<img src=x> 你好");
  await press(bo, "发送");
  await shows(ann, ".chat p", "<img src=x> 你好");
  await terminal.until(/你好/);

  await click(ann, ".start");
  await watcher.locator(".board").waitFor();
  // Whatever the terminal is asked, one of these fits.
  terminal.stdin.on("error", () => {}).write("1\n2\n1\n3\n4\n0\n".repeat(2000));
  const reloading = async () => {
    await playOn(ann, 2);
    await ann.locator('.question[aria-busy="false"], .result').waitFor();
    await ann.reload();
    await shows(ann, '.own [data-seat="0"]', "<b>Ann</b>");
    await playOn(ann);
  };
  await Promise.all([reloading(), playOn(bo)]);
  await terminal.until(/Game over/);
  const winners = (page) => page.locator(".result li").evaluateAll((all) => all.map((it) => it.matches(".winner")));
  await shows(watcher, ".result h1", "Game over");
  assert.ok((await winners(ann)).includes(true));
  assert.deepEqual(await winners(bo), await winners(ann));

  await press(ann, "Replay");
  await press(ann, "Next turn");
  await ann.locator(".ring .known").first().waitFor();
  await ann.getByLabel("Seen by").selectOption('{"seat":2}');
  await ann.locator('.own [data-seat="2"]').waitFor();
  assert.equal(await ann.locator(".ring .known").count(), 0);
  await ann.getByLabel("Timeline").press("End");
  await shows(ann, ".log p", "Game over");
  await press(ann, "Close");
  await press(ann, "Play again");
  await bo.locator(".result").waitFor({ state: "detached" });
});

for (const [name, size] of Object.entries({ desktop: DESKTOP, phone: PHONE })) {
  test(`every kind of question is answered on a ${name}`, async (t) => {
    const { play, open } = stage(t, browser);
    const page = await open(await play(...EXAM), { ...size, reducedMotion: "no-preference" });
    await asked(page, "trigger");
    assert.equal(await page.locator(".own .name").textContent(), "<i>Examinee</i>");
    await answer(page, ".offer");

    await asked(page, "choose");
    await answer(page, '.option:text-is("Right")');
    await shows(page, ".own .chip", "Went right");

    await asked(page, "arrange");
    const peeked = await labels(page, TRAY);
    await click(page, TRAY, 1);
    await answer(page);
    await shows(page, ".question h2", "on top");
    await click(page, TRAY, 1);
    await click(page, TRAY, 0);
    assert.deepEqual(await page.locator(".tray .tick").allTextContents(), ["2", "1"]);
    await answer(page);

    await page.locator(HAND).nth(5).waitFor();
    await page.locator(`${TRAY}.lit`).nth(2).waitFor();
    const holds = async (label) => (await labels(page, HAND)).some((card) => label.startsWith(card));
    assert.ok((await holds(peeked[0])) && (await holds(peeked[2])));
    const revealed = await labels(page, TRAY);
    await click(page, TRAY, 0);
    await click(page, TRAY, 1);
    await answer(page);

    await asked(page, "share");
    assert.ok(await holds(revealed[1]));
    await click(page, TRAY);
    await click(page, '[data-seat="2"] .lit');
    await answer(page);
    await answer(page, ".decline");
    await shows(page, '[data-seat="2"] .held', "5");

    await asked(page, "pick");
    await click(page, `${TRAY}.back`);
    await answer(page);
    await shows(page, '[data-seat="1"] .held', "3");

    await asked(page, "pindian");
    await click(page, HAND);
    await answer(page);

    await asked(page, "discard");
    await click(page, HAND, 0);
    assert.ok(await page.locator(".confirm").isDisabled());
    await click(page, HAND, 1);
    await answer(page);

    await click(page, '[data-seat="1"] .lit');
    await click(page, '[data-seat="2"] .lit');
    await answer(page);
    await shows(page, '[data-seat="2"] .chip', "Chosen");

    await asked(page, "confirm");
    await answer(page, ".offer");

    await asked(page, "card");
    await shows(page, ".guidance", "Guhuo");
    await click(page, `${HAND}.lit`);
    await answer(page);
    await logs(page, "Guhuo");

    while ((await page.locator('.question[aria-busy="false"]').getAttribute("data-topic")) !== "play")
      await playOn(page, 1);
    await press(page, "Guhuo …");
    await click(page, '.offer:has-text("Ex Nihilo")');
    await click(page, `${HAND}.lit`);
    await answer(page);
    await logs(page, "Guhuo for Ex Nihilo");
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), size.viewport.width);
  });
}

const texts = (page, selector) => page.locator(selector).allTextContents();

test("a mode brings its table and options, and its leader drafts from another seat", async (t) => {
  const { serve, open } = stage(t, browser);
  const page = await open(await serve());
  const picked = (legend) => texts(page, `fieldset:has(legend:text-is("${legend}")) [aria-pressed="true"]`);
  await press(page, "Set up a table");
  await press(page, "3v3");
  await press(page, "2012");
  assert.deepEqual([await picked("Players"), await picked("Deck")], [["6"], ["3v3, 2012 edition"]]);
  await press(page, "Identity");
  assert.deepEqual([await picked("Deck"), await picked("Edition")], [["Standard"], []]);
  await press(page, "3v3");
  await press(page, "Basic");
  await press(page, "Random");
  await press(page, "Create the table");
  await shows(page, ".waiting .quiet", "Mode: 3v3 · Edition: 2012 · Deck: 3v3, 2012 edition");

  await press(page, "Sit here");
  await shows(page, ".chair.own .number", "2");
  await click(page, ".start");
  await asked(page, "general");
  assert.equal(await page.locator(".options .tile").count(), 15);
  assert.equal(await page.locator(".others-generals .general").count(), 1);
  assert.deepEqual(await texts(page, ".ring .ally .number").then((all) => all.sort()), ["1", "3"]);
  await click(page, ".options .tile");
  await shows(page, ".chosen-rules b", /./);
  const name = await page.locator(".options .picked .name").evaluate((it) => it.firstChild.textContent);
  await answer(page);
  await shows(page, ".hand .tile", name);
});

test("face-down generals are drafted on a phone, and the other's reserves stay so", async (t) => {
  const { play, open } = stage(t, browser);
  const page = await open(await play("play", "--mode", "1v1", "--seed", "2"), PHONE);
  await asked(page, "general");
  await click(page, ".options .back");
  await answer(page);
  await page.locator(".hand .tile:not(.back)").waitFor();
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), PHONE.viewport.width);
  while ((await page.locator('.question[aria-busy="false"]').getAttribute("data-topic")) === "general")
    await playOn(page, 1);
  assert.deepEqual(await texts(page, '.ring [data-pile="reserves"] .general'), ["", ""]);
  assert.equal(await page.locator('.own [data-pile="reserves"] .general:not(.back)').count(), 2);
});

test("hidden generals show to their owner alone, until one is revealed", async (t) => {
  const { play, open } = stage(t, browser);
  const page = await open(await play("play", "--mode", "hegemony", "--players", "4", "--seed", "2"));
  const reveal = page.locator('.offer:has-text("Reveal the main")');
  const settled = page.locator('.question[aria-busy="false"]');
  await settled.waitFor();
  while (!(await reveal.count())) {
    if (await page.locator(".decline").count()) await answer(page, ".decline");
    else await playOn(page, 1);
    await settled.waitFor();
  }
  assert.equal(await page.locator(".own .half.is-hidden:not(.unknown)").count(), 2);
  assert.equal(await page.locator(".own .skill:not(.is-hidden)").count(), 0);
  assert.equal(await page.locator(".ring .half.is-hidden:not(.unknown)").count(), 0);
  await reveal.click();
  await page.locator(".own .kingdom").waitFor();
  assert.equal(await page.locator(".own .half.is-hidden").count(), 1);
  await page.locator(".own .skill:not(.is-hidden)").first().waitFor();
});

test("a save shows in the open page, and so does its mistake", async (t) => {
  const { play, open, mod } = stage(t, browser);
  const generals = join(mod, "data/generals.toml");
  mkdirSync(join(mod, "images"));
  writeFileSync(join(mod, "images/dot.gif"), Buffer.from(DOT, "base64"));
  edit(generals, "hp = 4", 'hp = 4\nimage = "images/dot.gif"');
  const page = await open(await play(...EXAM, "--watch"));
  await answer(page, ".decline");
  await page.waitForFunction(() => document.querySelector(".own img")?.naturalWidth === 1);

  edit(generals, "every kind of question", "<u>less</u>");
  await logs(page, "generals.toml");
  await page.locator(".skill", { hasText: "Exam" }).hover();
  await shows(page, "#tip", "You are asked <u>less</u>.");
  const script = join(mod, "scripts/exam.lua");
  const line = readFileSync(script, "utf8").split("\n").length;
  appendFileSync(script, "local = 1\n");
  await shows(page, ".problems", `exam.lua:${line}`);
  edit(script, "local = 1\n", "");
  await page.locator(".problems").waitFor({ state: "detached" });
  appendFileSync(script, "local = 1\n");
  await page.locator(".problems").waitFor();
  edit(script, "local = 1", "-- mended");
  await page.locator(".problems").waitFor({ state: "detached" });
});

test("a password, a game in one click, and a general chosen by keyboard", async (t) => {
  const { serve, open } = stage(t, browser);
  const page = await open(await serve("--password", "peach"));
  await page.getByLabel("Password").fill("peach");
  await page.keyboard.press("Enter");
  await page.getByRole("button", { name: "Play against bots" }).first().press("Enter");
  await asked(page, "general");
  await page.keyboard.press("ArrowRight");
  const name = await page.locator(":focus .name").textContent();
  await page.keyboard.press("Enter");
  await page.keyboard.press("c");
  await shows(page, ".own .name", name);
});

test("a page comes back to its question by itself after the server is killed and restarted", async (t) => {
  const { serve, open, kill } = stage(t, browser);
  const address = await serve();
  const page = await open(address);
  await press(page, "Play against bots");
  await asked(page, "general");
  const offered = await page.locator(".candidate .name").allTextContents();

  await kill();
  await shows(page, ".notice", "The connection is lost");
  assert.equal(await page.locator(".question").count(), 0);
  await serve("--port", new URL(address).port);
  await asked(page, "general");
  assert.deepEqual(await page.locator(".candidate .name").allTextContents(), offered);
  assert.equal(await page.locator(".notice").count(), 0);
  await click(page, ".candidate");
  await answer(page);
  await shows(page, ".own .name", offered[0]);
});

test("a long press shows a rule and picks nothing", async (t) => {
  const { play, open } = stage(t, browser);
  const page = await open(await play(...EXAM), PHONE);
  await asked(page, "trigger");
  const { x, y } = await page.locator(".offer").boundingBox();
  const screen = await page.context().newCDPSession(page);
  await screen.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: [{ x: x + 9, y: y + 9 }] });
  await shows(page, "#tip", "every kind of question");
  await screen.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
  await page.locator(".decline").tap();
  await logs(page, "Round 1");
  assert.equal(await page.locator(".log p", { hasText: "invokes Exam" }).count(), 0);
});

test("the catalogue is searched, and a deck prints as its cards", async (t) => {
  const { serve, open } = stage(t, browser);
  const page = await open(await serve());
  await press(page, "Catalogue");
  await shows(page, ".cut-out", "Cao Cao");
  await page.getByRole("searchbox").fill("考生");
  assert.deepEqual(await page.locator(".cut-out h3").allTextContents(), ["<i>Examinee</i>"]);
  await page.getByRole("searchbox").fill("");
  await click(page, '.tab:has-text("deck")');
  await press(page, "Lay out its cards");
  await page.emulateMedia({ media: "print" });
  assert.equal(await page.locator(".cut-out").count(), 108);
  assert.equal((await page.pdf({ format: "A4" })).toString("latin1").match(/\/Type \/Page\b/g).length, 108 / 9);
  const { width, height } = await page.locator(".cut-out").first().boundingBox();
  assert.deepEqual(
    [width, height].map((pixels) => Math.round((pixels / 96) * 25.4)),
    [63, 88],
  );
});

test("a printed general has its starting health, title, credits and drafts", async (t) => {
  const { serve, open, mod } = stage(t, browser);
  const data = readFileSync(new URL("../frozen/v2/mod/data/modern_generals.toml", import.meta.url), "utf8");
  writeFileSync(join(mod, "data/modern.toml"), data.replace("Bells", "<b>Bells</b>"));
  const page = await open(await serve());
  await press(page, "Catalogue");
  await shows(page, ".cut-out", "Cao Cao");
  await page.getByRole("searchbox").fill("A. Designer");
  await page.emulateMedia({ media: "print" });
  assert.equal(await page.locator(".cut-out .title").textContent(), "<b>Bells</b> on the River");
  assert.equal(await page.locator(".cut-out .hp").textContent(), "3/6");
  assert.deepEqual(await labels(page, ".cut-out .shield"), ["1 shield"]);
  assert.deepEqual(await page.locator(".cut-out p").allTextContents(), [
    "Plunder (draft): Not settled yet.",
    "Designer: A. Designer · Illustrator: A. Painter",
  ]);
});

test("Dou Dizhu is bid, refused with a reason, typed, and played out by hints", async (t) => {
  const { play, open } = stage(t, browser);
  const page = await open(await play("doudizhu", "play", "--deals", "1", "--seed", "1"), PHONE);
  await asked(page, "bid");
  assert.equal(await page.locator(".brand .wide").textContent(), "Dou Dizhu");
  assert.match(await page.title(), /Dou Dizhu$/);
  await shows(page, ".facts", "deal 1");
  await answer(page, '.option:text-is("Bid 3")');
  await asked(page, "play");
  const hand = await labels(page, HAND);
  assert.equal(hand.length, 20);

  const pick = (index) =>
    page
      .locator(HAND)
      .nth(index)
      .click({ position: { x: 10, y: 20 } });
  await pick(0);
  await pick(10);
  await page.locator(".guidance.wrong").waitFor();
  assert.ok(await page.locator(".confirm").isDisabled());
  const field = page.locator(".question input");
  await field.fill(`${hand[0]} ${hand[10]}`);
  await field.press("Enter");
  await page.locator(".guidance.remark").waitFor();
  assert.deepEqual(await labels(page, HAND), hand);
  await field.fill(hand[10]);
  await answer(page, ".question form button");
  await shows(page, ".own .held", "19");

  await playOn(page);
  const scores = (await page.locator(".score").allTextContents()).map((text) => Number(text.split(" ")[1]));
  assert.equal(
    scores.reduce((sum, score) => sum + score),
    0,
  );
  assert.ok(scores.every((score) => score !== 0));
});
