/** A browser behind its WebDriver server. Playwright drives only its own builds of Firefox and WebKit. */
import { spawn } from 'node:child_process';
import { expect, vi } from 'vitest';
import { listen } from '../support/listen';

export interface Driver {
  /** The server's command line. */
  command(port: number): string[];
  capabilities?: object;
}

const ELEMENT = 'element-6066-11e4-a52e-4f735466cecf';
const PATIENCE = { timeout: 180_000, interval: 500 };

async function send(url: string, body?: object, method = body ? 'POST' : 'GET') {
  const response = await fetch(url, {
    method,
    headers: { 'Content-Type': 'application/json' },
    body: JSON.stringify(body),
  });
  const { value } = await response.json();
  if (!response.ok) throw new Error(`${value.error}: ${value.message}`);
  return value;
}

export class Session {
  private constructor(
    private readonly url: string,
    /** The browser's name and version. */
    readonly browser: string,
    private readonly stopServer: () => void,
  ) {}

  /** A new browser, with empty storage. */
  static async start({ command, capabilities }: Driver): Promise<Session> {
    const { origin, port, close } = await listen(() => {});
    await close();
    const [program, ...args] = command(port);
    // A group of its own, so that the display and the browser end with it.
    const server = spawn(program, args, { detached: true, stdio: 'ignore' });
    const stop = () => void (server.pid && server.exitCode === null && process.kill(-server.pid));
    const ended = new Promise<never>((_, reject) => {
      const fail = () => reject(new Error(`\`${command(port).join(' ')}\` did not start. Is it installed?`));
      server.once('error', fail).once('exit', fail);
    });
    try {
      await Promise.race([ended, vi.waitFor(() => send(`${origin}/status`), { timeout: 60_000, interval: 250 })]);
      const alwaysMatch = { ...capabilities, timeouts: { script: PATIENCE.timeout } };
      const { sessionId, capabilities: given } = await send(`${origin}/session`, { capabilities: { alwaysMatch } });
      return new Session(`${origin}/session/${sessionId}`, `${given.browserName} ${given.browserVersion}`, stop);
    } catch (error) {
      stop();
      throw error;
    }
  }

  end = (): Promise<void> => send(this.url, undefined, 'DELETE').finally(this.stopServer);
  visit = (url: string): Promise<void> => send(`${this.url}/url`, { url });
  screenshot = async (): Promise<Buffer> => Buffer.from(await send(`${this.url}/screenshot`), 'base64');

  /** Runs a function's body in the page, and awaits what it returns. */
  run = (script: string) => send(`${this.url}/execute/sync`, { script, args: [] });

  text = (): Promise<string> => this.run('return document.body.innerText');

  /** WebDriver's own command is a forced reload in Firefox, which passes the service worker by. */
  async reload(): Promise<void> {
    await this.run('window.old = true; setTimeout(() => location.reload())');
    await vi.waitFor(
      async () => expect(await this.run(`return !window.old && document.readyState`)).toBe('complete'),
      PATIENCE,
    );
  }

  /** Waits for some text. A message of the app's ends the wait, unless it is what was wanted. */
  async sees(wanted: RegExp): Promise<void> {
    const alert = () => this.run(`return document.querySelector('[role=alert]')?.innerText`);
    const settled = async () => wanted.test(await this.text()) || (await alert());
    await vi.waitFor(async () => expect(await settled(), `Waiting for ${wanted}`).toBeTruthy(), PATIENCE);
    expect(wanted.test(await this.text()), await alert()).toBe(true);
  }

  private act(path: string, action: string, body: object): Promise<void> {
    return vi.waitFor(async () => {
      const found = await send(`${this.url}/element`, { using: 'xpath', value: path });
      await send(`${this.url}/element/${found[ELEMENT]}/${action}`, body);
    }, PATIENCE);
  }

  /** Presses the first button, link or label that begins so. */
  press(name: string): Promise<void> {
    const named = `starts-with(normalize-space(), "${name}") or starts-with(@aria-label, "${name}")`;
    return this.act(`(//button[not(@disabled)] | //a | //label)[${named}]`, 'click', {});
  }

  type(label: string, text: string): Promise<void> {
    const labelled = `//label[starts-with(normalize-space(), "${label}")]`;
    return this.act(`${labelled}//input | //input[@id = ${labelled}/@for]`, 'value', { text });
  }
}
