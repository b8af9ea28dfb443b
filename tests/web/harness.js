// Real servers, one browser, and a player who clicks.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { cpSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { chromium } from "playwright-core";

const here = fileURLToPath(new URL(".", import.meta.url));
const binary = resolve(process.env.SGS ?? join(here, "../../target/debug/sgs"));
const PATIENCE_MS = 60_000;
/** The browser itself logs each try at a server that is down. */
const REFUSED = /^WebSocket connection to .* failed: .*ERR_CONNECTION_(REFUSED|RESET)/;

export const DESKTOP = { viewport: { width: 1440, height: 900 } };
export const PHONE = { viewport: { width: 390, height: 844 }, hasTouch: true, isMobile: true };

export function launch() {
  const executablePath = execFileSync("sh", ["-c", "command -v chromium"], { encoding: "utf8" }).trim();
  return chromium.launch({ executablePath });
}

/** A test's own folder, processes and pages. When it ends, no page may have logged an error. */
export function stage(test, browser) {
  const folder = mkdtempSync(join(tmpdir(), "sgs-web-"));
  const [children, contexts, errors] = [[], [], []];
  const mod = join(folder, "exam");
  cpSync(join(here, "exam"), mod, { recursive: true });
  test.after(async () => {
    await Promise.all(contexts.map((context) => context.close()));
    await kill();
    rmSync(folder, { recursive: true, force: true });
    assert.deepEqual(
      errors.filter((error) => !REFUSED.test(error)),
      [],
    );
  });

  /** Every process, with no chance to tidy up. */
  const kill = () => Promise.all(children.filter((child) => child.kill("SIGKILL")).map((child) => once(child, "exit")));

  function run(...words) {
    const child = spawn(binary, [...words, "--lang", "en"], {
      cwd: folder,
      env: { ...process.env, SGS_DATA_DIR: folder, SGS_PASSWORD: "" },
    });
    children.push(child);
    let output = "";
    for (const stream of [child.stdout, child.stderr])
      stream.setEncoding("utf8").on("data", (text) => (output += text));
    child.until = async (pattern) => {
      const end = Date.now() + PATIENCE_MS;
      while (!pattern.test(output)) {
        assert.ok(Date.now() < end && child.stdout.readable, `no ${pattern} in:\n${output.slice(-3000)}`);
        await new Promise((resume) => setTimeout(resume, 20));
      }
      return output.match(pattern)[0];
    };
    return child;
  }

  const address = (...words) => run(...words, "--mod", mod).until(/^http:\S+(?=\n)/m);

  async function open(url, options = DESKTOP) {
    const context = await browser.newContext({ locale: "en-US", reducedMotion: "reduce", ...options });
    contexts.push(context);
    context.setDefaultTimeout(PATIENCE_MS);
    if (process.env.SGS_CLIENT_FROM_DISK) {
      const onDisk = (route) => join(here, "../../src/frontend/web", new URL(route.request().url()).pathname);
      await context.route("**/client/**", (route) => route.fulfill({ path: onDisk(route) }));
    }
    const page = await context.newPage();
    page.on("console", (message) => message.type() === "error" && errors.push(message.text()));
    page.on("pageerror", (error) => errors.push(error.stack));
    await page.goto(url);
    return page;
  }

  return {
    mod,
    run,
    open,
    kill,
    serve: (...flags) =>
      address("serve", "--pace", "0", ...(flags.includes("--port") ? [] : ["--port", "0"]), ...flags),
    play: (...flags) => address(...flags, "--web", "--no-open", "--bot", "random"),
  };
}

export const press = (page, name) => page.getByRole("button", { name, exact: true }).first().click();
export const labels = (page, selector) => page.locator(selector).evaluateAll((all) => all.map((it) => it.ariaLabel));

const SETTLED = '.question[aria-busy="false"]';

export const asked = (page, topic) => page.locator(`${SETTLED}[data-topic="${topic}"]`).waitFor();

/** Clicks what closes the open question, and waits until it has. */
export async function answer(page, selector = ".confirm") {
  const id = await page.locator(SETTLED).getAttribute("data-id");
  await page.locator(selector).first().click();
  await page.locator(`.question[data-id="${id}"]`).waitFor({ state: "detached" });
}

/** In the page: the place to click next, by what is lit alone; or "over". */
function nextClick(settled) {
  if (document.querySelector(".result")) return "over";
  if (!document.querySelector(settled)) return null;
  const isWhole = document.querySelector(".question form") && document.querySelector(".hand .lit");
  const order = isWhole
    ? [".confirm:enabled", ".question:has(.remark) .decline", ".hint"]
    : [".confirm:enabled", ".face.lit", ".options:not(:has(.picked)) .lit", ".table .card.lit", ".decline", ".offer"];
  const element = order.map((selector) => document.querySelector(selector)).find(Boolean);
  element.scrollIntoView({ block: "nearest", inline: "nearest" });
  const { x, y, width, height } = element.getBoundingClientRect();
  const at = { x: x + Math.min(width / 2, 14), y: y + Math.min(height / 2, 40) };
  return element.contains(document.elementFromPoint(at.x, at.y)) && at;
}

/** Plays with the mouse until the game is over or the clicks are spent. Returns how many it made. */
export async function playOn(page, most = 3000) {
  for (let clicks = 0; clicks < most; clicks++) {
    const at = await (await page.waitForFunction(nextClick, SETTLED, { polling: 20 })).jsonValue();
    if (at === "over") return clicks;
    await page.mouse.click(at.x, at.y);
  }
  return most;
}
