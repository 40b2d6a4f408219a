/** Times each back end that this browser has. */
import { formatCount } from '../../charts/format';
import { describeGpu } from '../../runs/browser/backend-choice';
import { measureSpeed } from '../../runs/browser/device-speed';
import { nextBackend } from '../../runs/browser/time-estimate';
import { counted } from '../quantities';
import { BACKENDS } from '../subjects';
import { passed, warning, type Checking } from './checking.svelte';

const NOT_TIMED = {
  'no-api': 'This browser has no WebGPU.',
  'no-adapter': 'This browser offers no GPU.',
  software: 'The only GPU here is emulated in software.',
};

const rate = (each: number): string => formatCount(Number(each.toPrecision(2)));

async function speedOn(id: 'wasm' | 'webgpu', signal: AbortSignal): Promise<string> {
  const { scoring, reading, generating, writing, training } = await measureSpeed(signal, { ...nextBackend(), id });
  return (
    `SmolLM2-135M would score about ${rate(scoring)} choices a second. It would read about ${rate(reading)} tokens a second, ` +
    `generate ${rate(generating)} (${rate(writing)} in eight replies at once) and train on ${rate(training)}, ` +
    'judged from a model a tenth of its size.'
  );
}

export async function checkSpeeds(list: Checking): Promise<void> {
  await list.check(`Speed on ${BACKENDS.wasm}`, async () =>
    passed(`With ${counted(nextBackend().threads, 'thread')}, ${await speedOn('wasm', list.signal)}`),
  );
  await list.check(`Speed on ${BACKENDS.webgpu}`, async () => {
    const { gpu, name } = await describeGpu();
    if (gpu === 'hardware') return passed(`On ${name || 'this GPU'}, ${await speedOn('webgpu', list.signal)}`);
    // Software takes minutes, which are worth it only to someone who has chosen it for their runs.
    if (nextBackend().id !== 'webgpu') return warning(`Not timed. ${NOT_TIMED[gpu]}`);
    return warning(`${NOT_TIMED[gpu]} On it, ${await speedOn('webgpu', list.signal)}`);
  });
}
