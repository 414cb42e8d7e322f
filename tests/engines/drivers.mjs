// Firefox and WebKit as a system installs them, behind the few calls that the journeys need.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:net";
import { setTimeout as pause } from "node:timers/promises";
import puppeteer from "puppeteer-core";
import { which } from "../../scripts/setup.mjs";

const SIZE = { width: 1200, height: 760 };

async function firefox() {
  const browser = await puppeteer.launch({
    browser: "firefox",
    executablePath: which("firefox-esr"),
    defaultViewport: SIZE,
  });
  const page = await browser.newPage();
  return {
    goTo: (address) => page.goto(address),
    reload: () => page.reload(),
    run: (script, argument) => page.evaluate(script, argument),
    press: (key) => page.keyboard.press(key),
    clickAt: (x, y) => page.mouse.click(x, y),
    close: () => browser.close(),
  };
}

async function freePort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address();
  await once(server.close(), "close");
  return port;
}

/** As the WebDriver standard names them. */
const KEY_CODES = { ArrowLeft: "\ue012", ArrowUp: "\ue013", ArrowRight: "\ue014", ArrowDown: "\ue015" };

async function webKit() {
  const port = await freePort();
  // WebKitGTK cannot run without a display, nor its sandbox in a container.
  const env = { ...process.env, WEBKIT_DISABLE_SANDBOX_THIS_IS_DANGEROUS: "1", WEBKIT_DISABLE_COMPOSITING_MODE: "1" };
  const screen = ["-a", "-s", "-screen 0 1400x1000x24"];
  const driver = spawn("xvfb-run", [...screen, "WebKitWebDriver", `--port=${port}`], {
    env,
    detached: true,
    stdio: "ignore",
  });
  const send = async (path, body, method = "POST") => {
    const response = await fetch(`http://127.0.0.1:${port}${path}`, { method, body: body && JSON.stringify(body) });
    const { value } = await response.json();
    if (!response.ok) throw new Error(`${path}: ${value.error} ${value.message}`);
    return value;
  };
  for (let tries = 0; tries < 100 && !(await send("/status", undefined, "GET").catch(() => false)); tries++)
    await pause(200);
  const stop = () => process.kill(-driver.pid);
  const { sessionId } = await send("/session", { capabilities: {} }).catch((error) => {
    stop();
    throw error;
  });
  const ask = (path, body = {}) => send(`/session/${sessionId}/${path}`, body);
  await ask("window/rect", SIZE);
  return {
    goTo: (url) => ask("url", { url }),
    reload: () => ask("refresh"),
    run: (script, argument = null) =>
      ask("execute/sync", { script: `return (${script})(arguments[0])`, args: [argument] }),
    press(key) {
      const actions = ["keyDown", "keyUp"].map((type) => ({ type, value: KEY_CODES[key] ?? key }));
      return ask("actions", { actions: [{ type: "key", id: "keys", actions }] });
    },
    clickAt(x, y) {
      const click = ["pointerDown", "pointerUp"].map((type) => ({ type, button: 0 }));
      const actions = [{ type: "pointerMove", x: Math.round(x), y: Math.round(y) }, ...click];
      return ask("actions", { actions: [{ type: "pointer", id: "mouse", actions }] });
    },
    close: () => send(`/session/${sessionId}`, undefined, "DELETE").finally(stop),
  };
}

export const ENGINES = [
  { name: "Firefox", needs: ["firefox-esr"], start: firefox },
  { name: "WebKit", needs: ["WebKitWebDriver", "xvfb-run"], start: webKit },
];
