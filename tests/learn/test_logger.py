import numpy as np
import pandas as pd
import pytest
from gymnasium.wrappers import MaxAndSkipObservation
from mo_gymnasium.wrappers.vector import MOSyncVectorEnv
from stable_baselines3 import DQN, PPO
from stable_baselines3.common.callbacks import EveryNTimesteps
from stable_baselines3.common.env_util import make_vec_env
from stable_baselines3.common.logger import configure
from stable_baselines3.common.vec_env import DummyVecEnv, VecNormalize
from supersuit import concat_vec_envs_v1, pettingzoo_env_to_vec_env_v1

import fairmetrics as fm
from fairmetrics import learn
from fairmetrics.errors import InputError
from fairmetrics.rewards import FairReward, ParallelFairReward, VectorFairReward, evaluate
from tests.learn.quick import SMOKE, tiny
from tests.rewards.worlds import GAINS, Harvest, Script

RETURNS = [5, 4, 5]


def plain(env, algorithm=PPO):
    return algorithm("MlpPolicy", env, **SMOKE[f"Fair{algorithm.__name__}"])


def episodes(path):
    """Return the step at which each episode ended, having checked that all are whole."""
    table = pd.read_csv(path)
    assert list(table.columns) == ["step", "episode", "agent", "return"]
    expected = [[k, *each] for k in range(len(table) // 3) for each in enumerate(RETURNS)]
    assert table[["episode", "agent", "return"]].to_numpy().tolist() == expected
    return table["step"][::3].tolist()


@pytest.fixture
def path(tmp_path):
    return tmp_path / "runs" / "ppo" / "0.csv"


@pytest.mark.parametrize(
    "make",
    [
        lambda: plain(FairReward(Script(), "maxmin", gamma=0.5)),
        lambda: plain(FairReward(Script(), "maxmin"), DQN),
        lambda: plain(VecNormalize(make_vec_env(lambda: FairReward(Script(), "maxmin")))),
        lambda: plain(learn.as_vec_env(VectorFairReward(MOSyncVectorEnv([Script]), "maxmin"))),
        *(lambda name=name: tiny(name, Script(), notion="maxmin") for name in SMOKE),
    ],
)
def test_returns_reach_the_file_and_scores_the_logger(make, path, tmp_path):
    model = make()
    model.set_logger(configure(str(tmp_path), ["csv"]))
    model.learn(16, learn.FairnessLogger(path), log_interval=1)
    assert episodes(path) == [4, 8, 12, 16]
    logged = pd.read_csv(tmp_path / "progress.csv")
    assert logged["fairness/gini"].tolist() == pytest.approx([fm.gini(RETURNS)] * len(logged))
    assert logged["fairness/maxmin_of_mean"].tolist() == [4] * len(logged)
    assert len(model.logger.output_formats) == 1


def test_long_episodes_of_several_copies(path):
    envs = MOSyncVectorEnv([lambda n=n: Script([[1, 0.5]] * n) for n in (300, 140)])
    tiny("FairA2C", envs).learn(608, learn.FairnessLogger(path))
    assert pd.read_csv(path)["return"].tolist() == [140, 70, 140, 70, 300, 150]


def test_costs_keep_their_sign_in_the_file(path):
    model = tiny("FairPPO", Script(-np.array(GAINS)), notion="maxmin", negate=True)
    model.learn(16, learn.FairnessLogger(path))
    assert pd.read_csv(path)["return"][:3].tolist() == [-5, -4, -5]
    assert model.logger.name_to_value["fairness/maxmin"] == 5


def test_the_two_objectives_have_their_own_keys(path):
    model = plain(learn.as_vec_env("fruit-tree-v0"))
    model.learn(64, learn.FairnessLogger(path, "nash"))
    returns = pd.read_csv(path)["return"].to_numpy().reshape(-1, 6)
    logged = model.logger.name_to_value
    assert logged["fairness/nash"] == pytest.approx(fm.nash(returns).mean())
    assert logged["fairness/nash_of_mean"] == pytest.approx(fm.nash(returns.mean(axis=0)))


@pytest.mark.parametrize("adapt", [lambda envs: envs, learn.as_vec_env])
def test_supersuits_agents_share_one_episode(adapt, path):
    agents = pettingzoo_env_to_vec_env_v1(ParallelFairReward(Harvest(), "nash"))
    envs = adapt(concat_vec_envs_v1(agents, 2, base_class="stable_baselines3"))
    model = plain(envs).learn(16, learn.FairnessLogger(path))
    assert episodes(path) == [24, 24, 48, 48, 72, 72, 96, 96]
    assert "fairness/nash" in model.logger.name_to_value


@pytest.mark.parametrize("name", ["FairPPO", "FairDQN"])
def test_a_crash_loses_nothing_and_a_resumed_run_repeats_nothing(name, path, tmp_path):
    def run(steps, *others):
        callbacks = [learn.FairnessLogger(path), *others]
        tiny(name, Script()).learn(steps, callbacks, checkpoint=tmp_path / "run.zip")

    class Crash(learn.FairnessLogger):
        def _on_step(self):
            return 1 / (25 - self.num_timesteps) != 0

    run(16)
    with pytest.raises(ZeroDivisionError):
        run(32, Crash())
    assert episodes(path) == [4, 8, 12, 16, 20, 24]
    with pytest.warns(UserWarning, match="after step 16"):
        run(32)
    assert episodes(path) == list(range(4, 33, 4))
    assert episodes(f"{path}.1") == [4, 8, 12, 16, 20, 24]


@pytest.mark.parametrize(
    "torn", [b"16,4,0,5.0\n16,4,1,4.0\n", b"16,4,0,5.0\n16,4,1,4.0\n16,4,2,", b"1"]
)
def test_a_torn_episode_is_dropped(torn, path):
    model = plain(FairReward(Script())).learn(16, learn.FairnessLogger(path))
    path.write_bytes(path.read_bytes() + torn)
    model.learn(16, learn.FairnessLogger(path), reset_num_timesteps=False)
    assert episodes(path) == list(range(4, 33, 4))


def test_a_trained_model_that_counts_from_zero_continues_the_file(path):
    model = plain(FairReward(Script()))
    for _ in range(2):
        model.learn(16, learn.FairnessLogger(path))
    assert episodes(path) == list(range(4, 33, 4))


def by_sixes(name):
    return tiny(name, Script(), **{"n_steps" if name == "FairA2C" else "train_freq": 6})


@pytest.mark.parametrize("is_same", [True, False])
@pytest.mark.parametrize("name", ["FairA2C", "FairDQN"])
def test_an_episode_runs_on_into_the_next_call(name, is_same, path):
    model = by_sixes(name).learn(6, first := learn.FairnessLogger(path))
    second = first if is_same else learn.FairnessLogger(path)
    model.learn(6, [second, learn.FairnessLogger()], reset_num_timesteps=False)
    assert episodes(path) == [4, 8, 12]


@pytest.mark.parametrize("name", ["FairA2C", "FairDQN"])
def test_an_episode_that_began_unseen_is_left_out(name, path):
    by_sixes(name).learn(6).learn(6, learn.FairnessLogger(path), reset_num_timesteps=False)
    assert episodes(path) == [12]


def test_an_episode_that_an_evaluation_broke_off_is_not_added_to_the_next(path):
    model = by_sixes("FairA2C").learn(6, logger := learn.FairnessLogger(path))
    evaluate(model.get_env(), model, episodes=1)
    model.learn(12, logger, reset_num_timesteps=False)
    assert episodes(path) == [4, 14, 18]


@pytest.mark.parametrize("is_fair", [True, False])
def test_a_loaded_dqn_without_monitors_logs_its_first_episode(is_fair, path, tmp_path):
    envs = DummyVecEnv([Script if is_fair else lambda: FairReward(Script())])
    model = tiny("FairDQN", envs) if is_fair else plain(envs, DQN)
    model.learn(8, learn.FairnessLogger(path)).save(
        tmp_path / "m.zip", include=["replay_buffer"] * is_fair
    )
    model = type(model).load(tmp_path / "m.zip", envs)
    model.learn(8, learn.FairnessLogger(path), reset_num_timesteps=False)
    assert episodes(path) == [4, 8, 12, 16]


def test_a_notion_out_of_sight_is_asked_for():
    agents = pettingzoo_env_to_vec_env_v1(ParallelFairReward(Harvest(), "nash"))
    envs = concat_vec_envs_v1(agents, 2, num_cpus=2, base_class="stable_baselines3")
    model = plain(learn.as_vec_env(envs))
    with pytest.raises(InputError, match="the wrapper's notion"):
        model.learn(16, learn.FairnessLogger())
    model.learn(16, learn.FairnessLogger(notion="nash"))
    envs.close()
    assert model.logger.name_to_value["fairness/nash"] == pytest.approx(fm.nash(RETURNS))


def test_another_file_is_left_alone(tmp_path):
    (path := tmp_path / "results.csv").write_text("a,b\n1,2\n")
    with pytest.raises(InputError, match="not a file that FairnessLogger wrote"):
        plain(FairReward(Script())).learn(16, learn.FairnessLogger(path))
    assert path.read_text() == "a,b\n1,2\n"


def test_an_environment_without_gains_is_refused():
    with pytest.raises(InputError, match="FairReward"):
        plain("CartPole-v1").learn(16, learn.FairnessLogger())


def test_steps_that_a_wrapper_hides_are_refused():
    with pytest.raises(InputError, match="several steps at once"):
        plain(MaxAndSkipObservation(FairReward(Script()), 2)).learn(16, learn.FairnessLogger())


def test_a_logger_that_would_miss_steps_is_refused(path):
    with pytest.raises(InputError, match="not inside a callback"):
        plain(FairReward(Script())).learn(16, EveryNTimesteps(3, learn.FairnessLogger(path)))
