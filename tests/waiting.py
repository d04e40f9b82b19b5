from time import monotonic, sleep

PATIENCE = 60


def wait_until(condition):
    deadline = monotonic() + PATIENCE
    while not condition():
        assert monotonic() < deadline
        sleep(0.02)
