"""Start a policy network from a rule, by imitation."""

import gymnasium as gym
import numpy as np
import torch
from sb3_contrib.common.maskable.policies import MaskableActorCriticPolicy
from scipy.special import softmax

from fairmetrics.envs.warehouse import Rule
from fairmetrics.envs.warehouse.features import Observation, Values
from fairmetrics.rewards.sb3.vec_env import stack

# A location that costs this much more is e times less likely, which leaves room to explore.
_TEMPERATURE = 3.0
_BATCH = 128


def chances(rule: Rule, observations: Observation) -> Values:
    """Return how likely a soft version of the rule is to choose each row."""
    scores = -rule.cost(observations).astype(float) / _TEMPERATURE
    return softmax(np.where(observations["available"], scores, -np.inf), axis=-1)


def imitate(
    policy: MaskableActorCriticPolicy, rule: Rule, env: gym.Env, steps: int, updates: int
) -> None:
    """Fit the policy to a soft version of the rule, on `steps` states that the rule visits."""
    seen, done = [], True
    while len(seen) < steps:
        if done:
            observation, _ = env.reset(seed=int(torch.randint(2**30, 2**31, ())))
        seen.append(observation)
        observation, _, terminated, truncated, _ = env.step(rule(observation))
        done = terminated or truncated
    states = stack(seen)
    masks, targets = states["available"].astype(bool), torch.tensor(chances(rule, states))
    tensors, _ = policy.obs_to_tensor(states)

    optimizer = torch.optim.Adam(policy.parameters())
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimizer, 0.02, total_steps=updates)
    for batch in torch.randint(steps, (updates, _BATCH)):
        observations = {key: value[batch] for key, value in tensors.items()}
        choice = policy.get_distribution(observations, masks[batch.numpy()]).distribution
        optimizer.zero_grad()
        (-(targets[batch] * choice.logits).sum(1).mean()).backward()
        optimizer.step()
        schedule.step()
