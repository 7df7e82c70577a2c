import json
import shutil
from pathlib import Path

import numpy as np
import pytest
import torch

from fairmetrics.envs.warehouse import Warehouse
from fairmetrics.errors import InputError
from fairmetrics.learn import Front, pareto_search, storage
from fairmetrics.learn.search.archive import Archive
from tests.learn.search.problems import ARC, Alternation, Menu

SAMPLES = Path(__file__).parent / "samples"
TINY = {
    "total_steps": 72,
    "population": 3,
    "generations": 3,
    "n_envs": 2,
    "n_epochs": 1,
    "learning_rate": 0.05,
    "eval_episodes": 1,
    "progress": False,
}


def small_warehouse():
    return Warehouse(picks=12)


def search(path, **options):
    pareto_search(small_warehouse, checkpoint=path, **TINY | options)
    return contents(path)


def contents(path):
    archive = Archive.read(path)
    arrays = [
        values for _, policy in sorted(archive.parameters.items()) for values in policy.values()
    ]
    return repr(archive.trials), b"".join(values.tobytes() for values in arrays)


@pytest.fixture(scope="module")
def finished(tmp_path_factory):
    path = tmp_path_factory.mktemp("search") / "search.zip"
    search(path)
    return path


def test_an_interrupted_search_ends_exactly_where_an_unbroken_one_does(
    finished, tmp_path, monkeypatch
):
    write, path = Archive.write, tmp_path / "search.zip"

    def write_then_stop(archive, target):
        write(archive, target)
        if len(archive.trials) in (2, 4, 7, 10):
            raise KeyboardInterrupt

    monkeypatch.setattr(Archive, "write", write_then_stop)
    for _ in range(4):
        with pytest.raises(KeyboardInterrupt):
            search(path)
    assert search(path) == contents(finished)


def test_another_seed_gives_another_search(finished, tmp_path):
    assert search(tmp_path / "search.zip", seed=1) != contents(finished)


@pytest.mark.parametrize(
    ("options", "key"),
    [({"seed": 1}, "seed"), ({"gamma": 0.5}, "gamma"), ({"total_steps": 144}, "total_steps")],
)
def test_another_searchs_checkpoint_is_refused_and_kept(finished, options, key):
    before = finished.read_bytes()
    with pytest.raises(InputError, match=f"holds a search with {key}="):
        search(finished, **options)
    assert finished.read_bytes() == before


def test_a_checkpoint_opens_as_a_front_on_a_larger_warehouse(finished):
    front = Front.load(finished, Warehouse("M"))
    assert front[0].evaluate(lambda: Warehouse("M", picks=30), [0, 1])[:, 0].max() < 0


def test_a_saved_front_acts_as_it_did(tmp_path):
    network = {"net_arch": [5], "activation_fn": torch.nn.ReLU}
    front = pareto_search(lambda: Menu(ARC), policy_kwargs=network, **TINY)
    front.save(tmp_path / "front.zip")
    loaded = Front.load(tmp_path / "front.zip", Menu(ARC))
    assert np.array_equal(loaded.returns, front.returns)
    for old, new in zip(front, loaded, strict=True):
        assert repr(new.network) == repr(old.network)
        assert np.array_equal(
            new.network.parameters_to_vector(), old.network.parameters_to_vector()
        )


def test_saving_a_front_over_its_checkpoint_leaves_a_finished_search(tmp_path):
    path = tmp_path / "search.zip"
    front = pareto_search(lambda: Menu(ARC), checkpoint=path, **TINY)
    front.save(path)
    again = pareto_search(lambda: Menu(ARC), checkpoint=path, **TINY)
    assert np.array_equal(again.returns, front.returns)


def test_a_stored_front_of_version_1_opens():
    front = Front.load(SAMPLES / "menu-v1.zip", Menu(ARC))
    assert front.returns.tolist() == [[10, 0], [8, 7], [5, 9], [0, 10]]
    assert [ARC[policy.predict(0)[0]].tolist() for policy in front] == front.returns.tolist()


def test_a_stored_checkpoint_of_version_1_resumes(tmp_path):
    path = Path(shutil.copy(SAMPLES / "menu-v1.zip", tmp_path))
    front = pareto_search(
        lambda: Menu(ARC),
        128,
        population=4,
        scale=[1, 1],
        warm_start=lambda policy, weights: pytest.fail("The starts are stored."),
        eval_episodes=1,
        checkpoint=path,
        progress=False,
        policy_kwargs={"net_arch": [2]},
    )
    assert front.returns.tolist() == [[10, 0], [8, 7], [5, 9], [0, 10]]
    assert repr(Archive.read(path).trials) == repr(Archive.read(SAMPLES / "menu-v1.zip").trials)


def test_a_stored_front_of_version_2_opens_and_samples():
    front = Front.load(SAMPLES / "sampling-v2.zip", Alternation())
    (policy,) = front
    assert not policy.deterministic
    assert policy.returns == pytest.approx(policy.evaluate(Alternation, range(200)).mean(0), abs=1)


def test_a_stored_warehouse_front_of_version_1_acts_as_it_did():
    recorded = json.loads((SAMPLES / "warehouse-v1.json").read_text())
    front = Front.load(SAMPLES / "warehouse-v1.zip", small_warehouse())
    assert front.returns.tolist() == recorded["returns"]
    played = [policy.evaluate(small_warehouse, [0, 1]) for policy in front]
    np.testing.assert_allclose(played, recorded["played"], rtol=1e-6)


def test_a_stored_front_opens_after_its_policy_class_has_moved():
    def make_env():
        return Warehouse(aisles=2, depth=2, pickers=3, robots=2, picks=6)

    (policy,) = Front.load(SAMPLES / "policy-class-v1.zip", make_env())
    recorded = [[-52.312403, -14.808327], [-59.986649, -9.929982]]
    np.testing.assert_allclose(policy.evaluate(make_env, [0, 1]), recorded, rtol=1e-6)


def test_a_front_does_not_open_on_another_environment(finished):
    with pytest.raises(InputError, match="do not fit this environment"):
        Front.load(finished, Menu(ARC))


@pytest.mark.parametrize("damage", ["text", "cut", "no policies", "no trials"])
def test_a_damaged_file_is_refused_and_kept(finished, tmp_path, damage):
    path = tmp_path / "front.zip"
    path.write_bytes(b"notes" if damage == "text" else finished.read_bytes()[:-100])
    if damage.startswith("no"):
        gap = {"parameters": {}} if damage == "no policies" else {"trials": None}
        storage.write(path, "Pareto front", storage.read(finished, "Pareto front", 2) | gap, 2)
    before = path.read_bytes()
    for attempt in (lambda: Front.load(path, small_warehouse()), lambda: search(path)):
        with pytest.raises(InputError, match="damaged"):
            attempt()
    assert path.read_bytes() == before


def test_a_reference_needs_one_number_for_each_objective(finished):
    with pytest.raises(InputError, match="2 finite numbers"):
        Front.load(finished, small_warehouse()).hypervolume([0])
