"""A policy network with a target return as a second input.

The target is one of the network's parameters, so a policy on the front is an ordinary
Stable-Baselines3 policy, which needs nothing but the observation.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import torch
from gymnasium import spaces
from numpy.typing import ArrayLike
from stable_baselines3.common.preprocessing import is_image_space
from stable_baselines3.common.torch_layers import (
    BaseFeaturesExtractor,
    CombinedExtractor,
    FlattenExtractor,
    NatureCNN,
)
from torch import Tensor, nn

_WIDTH, _FREQUENCY = 128, 4.0


def conditioned_network(observations: spaces.Space[Any], objectives: int) -> dict[str, Any]:
    """Return the arguments with which PPO builds the network."""
    return {
        "policy": "MultiInputPolicy" if isinstance(observations, spaces.Dict) else "MlpPolicy",
        "policy_kwargs": {
            "features_extractor_class": Conditioning,
            "features_extractor_kwargs": {"objectives": objectives},
            "net_arch": {"pi": [_WIDTH], "vf": []},
            "activation_fn": nn.ReLU,
            "ortho_init": False,
        },
    }


class Conditioning(BaseFeaturesExtractor):
    """Join the features of the observation with those of the target."""

    target: Tensor

    def __init__(self, observation_space: spaces.Space[Any], objectives: int) -> None:
        super().__init__(observation_space, features_dim=_WIDTH)
        self.reader: BaseFeaturesExtractor
        if isinstance(observation_space, spaces.Dict):
            self.reader = CombinedExtractor(observation_space)
        else:
            kind = NatureCNN if is_image_space(observation_space) else FlattenExtractor
            self.reader = kind(observation_space)
        # Random filters tell images apart, and training them would upset the units of `_Waves`.
        self.reader.requires_grad_(False)
        self.state, self.aim = _Waves(self.reader.features_dim), _Waves(objectives)
        self.register_buffer("target", torch.zeros(objectives, dtype=torch.float64))

    def forward(self, observations: Any) -> Tensor:
        joined: Tensor = self.state(self.reader(observations)) * (1 + self.aim(self.target))
        return joined

    @contextmanager
    def aiming_at(self, targets: ArrayLike) -> Iterator[None]:
        """Use one target, or one for each row of a batch, for a while."""
        usual, self.target = self.target, torch.as_tensor(targets, device=self.target.device)
        try:
            yield
        finally:
            self.target = usual


class _Waves(nn.Module):
    """Sines of a linear layer, which tell close inputs apart far sooner than ramps do."""

    low: Tensor
    span: Tensor

    def __init__(self, inputs: int) -> None:
        super().__init__()
        self.linear = nn.Linear(inputs, _WIDTH)
        nn.init.normal_(self.linear.weight, std=_FREQUENCY / inputs**0.5)
        nn.init.uniform_(self.linear.bias, -torch.pi, torch.pi)
        self.register_buffer("low", torch.zeros(inputs))
        self.register_buffer("span", torch.ones(inputs))

    def fit_units(self, sample: Tensor) -> None:
        """Take the range of each input in a sample as its unit, or its size if it has no range."""
        low, high = sample.detach().aminmax(dim=0)
        self.low.copy_(low)
        self.span.copy_(torch.where(high > low, high - low, torch.where(low == 0, 1, low.abs())))

    def forward(self, values: Tensor) -> Tensor:
        return torch.sin(self.linear(((values - self.low) / self.span).float()))
