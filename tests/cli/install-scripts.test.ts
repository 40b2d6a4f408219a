import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';

// An older npm does not know `allowScripts`, but it runs only the scripts that the lock file announces.
test('the lock file announces no install script, as that of onnxruntime-node fails behind a firewall', () => {
  const { packages } = JSON.parse(readFileSync('package-lock.json', 'utf8'));
  const scripted = Object.keys(packages).filter((path) => packages[path].hasInstallScript);
  expect(scripted, 'Deny each under "allowScripts" in package.json, and delete its "hasInstallScript"').toEqual([]);
});
