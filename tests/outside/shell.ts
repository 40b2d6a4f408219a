/** Commands as a user would type them, with none of the settings that npm and vitest give to this process. */
import { execFile, spawn } from 'node:child_process';
import { delimiter } from 'node:path';
import { promisify, stripVTControlCharacters } from 'node:util';

const OURS = /^(npm_|VITEST|NODE_ENV$|NODE_PATH$|INIT_CWD$|TEST$)/;

const path = process.env.PATH!.split(delimiter).filter((folder) => !/node_modules[\\/]\.bin$/.test(folder));
const USERS = {
  ...Object.fromEntries(Object.entries(process.env).filter(([name]) => !OURS.test(name))),
  PATH: path.join(delimiter),
  BROWSER: 'none',
  npm_config_audit: 'false',
  npm_config_prefer_offline: 'true',
  npm_config_update_notifier: 'false',
};

export interface Serving {
  url: string;
  stop(): void;
}

export class Shell {
  constructor(
    readonly folder: string,
    private readonly env: Record<string, string> = {},
  ) {}

  private get options() {
    return { cwd: this.folder, env: { ...USERS, ...this.env } };
  }

  /** Rejects, with the command's stderr, unless its status is 0. */
  run(command: string): Promise<{ stdout: string; stderr: string }> {
    return promisify(execFile)('sh', ['-c', command], { ...this.options, maxBuffer: 2 ** 26 });
  }

  async json(command: string) {
    return JSON.parse((await this.run(command)).stdout);
  }

  /** Starts a server, and waits for it to print its address. */
  serve(command: string): Promise<Serving> {
    // A group of its own, because npm does not pass a signal on to every child.
    const server = spawn('sh', ['-c', command], { ...this.options, detached: true });
    return new Promise((resolve, reject) => {
      let output = '';
      for (const stream of [server.stdout, server.stderr]) {
        stream.on('data', (chunk) => {
          const url = /http:\/\/localhost:\d+\//.exec(stripVTControlCharacters((output += chunk)))?.[0];
          if (url) resolve({ url, stop: () => void process.kill(-server.pid!) });
        });
      }
      server.on('exit', () => reject(new Error(`\`${command}\` ended:\n${output}`)));
    });
  }
}
