"""PyTorch with PEFT, as a side of the benchmark: pytorch.py <model> <first LoRA> <learning rate> <threads>.

It writes a line of JSON when it is ready. Then it takes a training step for each line that it reads, and answers it.
"""

import json
import sys
import time
from itertools import groupby

import peft
import torch
import transformers

folder, lora, rate, threads = sys.argv[1:]
torch.set_flush_denormal(True)
torch.set_num_threads(int(threads))
transformers.logging.disable_progress_bar()

base = transformers.AutoModelForCausalLM.from_pretrained(folder, dtype=torch.float32, attn_implementation="sdpa")
model = peft.PeftModel.from_pretrained(base, lora, is_trainable=True).train()
trained = [each for each in model.parameters() if each.requires_grad]
first = [each.detach().clone() for each in trained]

# A step of more tokens is taken in parts, whose activations stay nearer the processor's cache.
TOKENS_PER_PASS = 1024


def passes(lessons):
    """Lessons of one shape go together, so nothing is padded."""

    def shape(lesson):
        return len(lesson["tokens"]), len(lesson["targets"])

    for (length, _), group in groupby(sorted(lessons, key=shape), key=shape):
        alike = list(group)
        count = -(-len(alike) * length // TOKENS_PER_PASS)
        for part in (alike[i::count] for i in range(min(count, len(alike)))):
            targets = {
                key: torch.tensor([[target[key] for target in lesson["targets"]] for lesson in part])
                for key in ("allowed", "probabilities", "massWeight")
            }
            yield torch.tensor([lesson["tokens"] for lesson in part]), targets


def summed_loss(tokens, targets):
    """The engine's loss. With one allowed token and a mass weight of 1 it is ordinary cross-entropy."""
    allowed = targets["allowed"]
    logits = model(input_ids=tokens, logits_to_keep=allowed.shape[1], use_cache=False).logits
    own = logits.log_softmax(-1).gather(-1, allowed)
    among = -(targets["probabilities"] * own.log_softmax(-1)).sum(-1)
    return (among - targets["massWeight"] * own.logsumexp(-1)).mean(1).sum()


def say(value):
    print(json.dumps(value), flush=True)


say({"name": f"PyTorch {torch.__version__} with PEFT {peft.__version__}"})
for line in sys.stdin:
    lessons, fresh = json.loads(line)
    if fresh:
        for each, value in zip(trained, first):
            each.data.copy_(value)
        optimizer = torch.optim.Adam(trained, lr=float(rate), betas=(0.9, 0.98), eps=1e-8, fused=True)
    batches = list(passes(lessons))

    started = time.perf_counter()
    total = 0.0
    for batch in batches:
        loss = summed_loss(*batch) / len(lessons)
        loss.backward()
        total += loss.item()
    torch.nn.utils.clip_grad_norm_(trained, 1.0, foreach=True)
    optimizer.step()
    optimizer.zero_grad()
    say({"seconds": time.perf_counter() - started, "answers": [total]})
