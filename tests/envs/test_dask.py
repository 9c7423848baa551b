from distributed import Client, LocalCluster

from machikoro import arena, bots


def test_a_match_on_a_dask_cluster_gives_the_same_result():
    seated = ["greedy", bots.BuyList.parse("ranch 6, train_station, cheese_factory 3")]
    cluster = LocalCluster(
        n_workers=2, threads_per_worker=1, host="127.0.0.1", dashboard_address=None
    )
    with cluster, Client(cluster) as client:
        result = arena.match(seated, games=35, seed=4, executor=client.get_executor())
    assert result == arena.match(seated, games=35, seed=4)
