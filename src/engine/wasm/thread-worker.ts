import { Board } from './board';
import { Performer } from './tasks';

export interface ThreadStart {
  module: WebAssembly.Module;
  memory: WebAssembly.Memory;
  scratch: number;
  board: SharedArrayBuffer;
}

addEventListener('message', ({ data: { module, memory, scratch, board } }: MessageEvent<ThreadStart>) => {
  const performer = new Performer(module, memory, scratch);
  postMessage('ready');
  new Board(board).serve(performer);
});
