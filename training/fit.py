"""The training loop. The networks take turns, each on a pool of its latest examples."""

import time
from collections.abc import Mapping
from contextlib import AbstractContextManager, closing, nullcontext
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any

import numpy as np
import torch
from torch import Tensor, nn

from training.augment import tinted
from training.optimizer import Optimizer
from training.supply import SCENES_A_DELIVERY, Supply
from training.tasks import TASKS, Task
from vision.arrays import Floats, Pixels

DEVICE = torch.device("cuda" if torch.cuda.is_available() else "cpu")
_ON_GPU = DEVICE.type == "cuda"
#: A task's batch and pool are those of a large GPU. A processor takes these shares of them, and a lower rate.
_BATCH_SHARE, _POOL_SHARE = (1, 1) if _ON_GPU else (1 / 8, 1 / 10)
_SECONDS_BETWEEN_SAVES = 30
#: The shares of a run over which the rate rises at its start, and falls at its end.
_WARM_UP, _COOL_DOWN = 0.02, 0.7
_STEPS_BEFORE_RECORDING = 3
#: A run that goes on has empty pools, so its rate comes back over so many steps.
_STEPS_AFTER_A_STOP = 100
#: A longer turn was a GPU warming up, or a sleeping computer.
_LONGEST_TURN = 5


@dataclass
class Progress:
    """How far one network's training has come. `share` is 1 at its end. A resumed run has several `stretches`."""

    share: float = 0
    steps: int = 0
    scenes: int = 0
    stretches: list[dict[str, Any]] = field(default_factory=list)


def load_progress(checkpoint: Path) -> Progress:
    return Progress(**torch.load(checkpoint, "cpu")["progress"]) if checkpoint.exists() else Progress()


class _Pool:
    """The latest examples. New ones take the place of the oldest."""

    def __init__(self, capacity: int) -> None:
        self._capacity, self.added, self._parts = capacity, 0, list[Tensor]()

    def add(self, *arrays: Pixels | Floats) -> None:
        parts = [torch.from_numpy(array).to(DEVICE) for array in arrays]
        self._parts = self._parts or [part.new_empty(self._capacity, *part.shape[1:]) for part in parts]
        rows = torch.arange(self.added, self.added + len(parts[0]), device=DEVICE) % self._capacity
        for kept, part in zip(self._parts, parts, strict=True):
            kept[rows] = part
        self.added += len(rows)

    def sample(self, count: int) -> list[Tensor]:
        rows = torch.randint(min(self.added, self._capacity), (count,), device=DEVICE)
        return [kept.index_select(0, rows) for kept in self._parts]


class _Trainer:
    def __init__(self, task: Task, network: Any, checkpoint: Path) -> None:
        self.task, self.checkpoint, self.progress = task, checkpoint, load_progress(checkpoint)
        self.batch_size = round(task.batch_size * _BATCH_SHARE)
        device = torch.cuda.get_device_name() if _ON_GPU else "CPU"
        self.progress.stretches.append({"from_step": self.progress.steps, "device": device, "batch": self.batch_size})
        self.pool = _Pool(round(task.pool_size * _POOL_SHARE))
        self._network = network.to(DEVICE, memory_format=torch.channels_last).train()
        self._optimizer, self._rng = Optimizer(network), np.random.default_rng(self.progress.steps)
        self._ramp = _STEPS_AFTER_A_STOP if checkpoint.exists() else 1
        if checkpoint.exists():
            saved = torch.load(checkpoint, DEVICE)
            network.load_state_dict(saved["network"])
            if saved["optimizer"]:
                self._optimizer.load_state_dict(saved["optimizer"])
        self._stream: Any = torch.cuda.Stream() if _ON_GPU else None  # type: ignore[no-untyped-call]
        self._graph: torch.cuda.CUDAGraph | None = None
        self._batch, self._steps_here = list[Tensor](), 0
        self._losses = torch.zeros(2, device=DEVICE)  # their sum and their count

    def own_stream(self) -> AbstractContextManager[Any]:
        """On a GPU the networks learn side by side."""
        return torch.cuda.stream(self._stream) if _ON_GPU else nullcontext()

    def turn(self, rate_share: float) -> None:
        with self.own_stream():
            rate = self.task.rate * rate_share * _BATCH_SHARE**0.5
            self._optimizer.rate.fill_(rate * min(1, (1 + self._steps_here) / self._ramp))
            for _ in range(self.task.steps_a_turn):
                batch = self.task.turned(self._rng, *self.pool.sample(self.batch_size))
                self._batch = self._batch or [part.contiguous().clone() for part in batch]
                for fixed, part in zip(self._batch, batch, strict=True):
                    fixed.copy_(part)
                self._step()

    def _step(self) -> None:
        """These networks are so small that a GPU would mostly wait for Python, so it replays a recorded step."""
        if _ON_GPU and self.task.recordable and self._steps_here == _STEPS_BEFORE_RECORDING:
            self._graph = torch.cuda.CUDAGraph()
            with torch.cuda.graph(self._graph, stream=self._stream):
                self._learn()
        self._graph.replay() if self._graph else self._learn()
        self._steps_here += 1
        self.progress.steps += 1

    def _learn(self) -> None:
        crops, targets = self._batch
        levels, bfloat16 = tinted(crops, self.task.any_hue), _ON_GPU or torch.cpu._is_avx512_bf16_supported()
        self._network.zero_grad()
        with torch.autocast(DEVICE.type, torch.bfloat16, enabled=bfloat16, cache_enabled=False):
            outputs = getattr(self._network, "with_hints", self._network)(levels)
        loss = self.task.loss(self._network, outputs, targets)
        torch.autograd.backward(loss)
        nn.utils.clip_grad_norm_(self._network.parameters(), 10)
        self._optimizer.step()
        self._losses += torch.stack([loss.detach(), torch.ones_like(loss)])

    def save(self) -> None:
        with self.own_stream():
            optimizer = self._optimizer.state_dict() if self.progress.share < 1 else None
            content = {"network": self._network.state_dict(), "optimizer": optimizer, "progress": asdict(self.progress)}
            torch.save(content, partial := self.checkpoint.with_suffix(".part"))
            partial.replace(self.checkpoint)
            loss, (share, steps, scenes, _) = self._losses[0] / self._losses[1], asdict(self.progress).values()
            print(f"{self.checkpoint.stem} {share:.0%}: loss {loss:.4f}, {steps} steps, {scenes} scenes", flush=True)
            self._losses.zero_()


def fit(
    networks: Mapping[str, nn.Module],
    supply: Supply,
    folder: Path,
    turns: int,
    minutes: float | None = None,
    rate_share: float = 1,
) -> None:
    """Trains for so many `turns`, or else `minutes`. It saves in `folder` as it goes, and goes on from there."""
    folder.mkdir(parents=True, exist_ok=True)
    torch.backends.cudnn.benchmark = True
    unfinished = [name for name in networks if load_progress(folder / f"{name}.pt").share < 1]
    with closing(supply):
        _take_turns(
            {name: _Trainer(TASKS[name], networks[name], folder / f"{name}.pt") for name in unfinished},
            supply,
            turns,
            minutes,
            rate_share,
        )
    for name, network in networks.items():
        network.cpu().load_state_dict(torch.load(folder / f"{name}.pt", "cpu")["network"])


def _take_turns(
    trainers: dict[str, _Trainer], supply: Supply, turns: int, minutes: float | None, rate_share: float
) -> None:
    last_turn = last_save = time.monotonic()
    while trainers:
        deliveries = next(supply)
        if _ON_GPU:
            torch.cuda.synchronize()
        for delivery in deliveries:
            for name, trainer in trainers.items():
                trainer.progress.scenes += SCENES_A_DELIVERY
                if name in delivery:
                    with trainer.own_stream():
                        trainer.pool.add(*delivery[name])
        seconds, last_turn = min(time.monotonic() - last_turn, _LONGEST_TURN), time.monotonic()
        if any(trainer.pool.added < trainer.batch_size for trainer in trainers.values()):
            continue
        saving = last_turn - last_save > _SECONDS_BETWEEN_SAVES
        last_save = last_turn if saving else last_save
        # The one that cannot be recorded goes last, since Python must wait for it.
        for name, trainer in sorted(trainers.items(), key=lambda item: not item[1].task.recordable):
            share = min(1, trainer.progress.share + (seconds / 60 / minutes if minutes else 1 / turns + 1e-9))
            trainer.turn(rate_share * min(share / _WARM_UP, 1, (1.005 - share) / _COOL_DOWN))
            trainer.progress.share = share
            if saving or share == 1:
                trainer.save()
            if share == 1:
                del trainers[name]
