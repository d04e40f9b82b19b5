"""What `mus deploy` finds and plans on a machine, whose systemd, packages and name service are stand-ins."""

import os
import socket
from ipaddress import ip_address
from time import time

import pytest
from django.core.management import CommandError

from mus_site.operating.deploying import network, plan, program, system
from mus_site.operating.deploying.configuration import Configuration
from mus_site.operating.deploying.site import Nat

UNITS = ("mus.service", "mus-caddy.service", "mus-relay.service", "mus-backup.timer")
OFF = system.Unit(enabled=False, active=False, started=0)
NAT = Nat.parse("192.0.2.1/10.0.0.5")


class Machine:
    """Until it is `set_up`, it has the packages and the user, and nothing else."""

    def __init__(self, folder, patch):
        self.files, self.marker = Configuration(folder), folder / ".enabled"
        self.units, self.answers, self.behind_nat, self.source = {}, ["203.0.113.1"], False, None
        (command := folder / "program").touch()
        patch(program, "COMMAND", command)
        patch(program, "to_install", lambda: self.source)
        patch(plan, "BACKUPS", folder)
        patch(plan, "_ENABLED_ONCE", self.marker)
        patch(system, "unit", lambda name: self.units.get(name, OFF))
        patch(system, "is_installed", lambda package: True)
        patch(system, "succeeds", lambda *command: True)
        patch(system, "run", lambda *command: pytest.fail(f"Planning ran {command}"))
        patch(socket, "getaddrinfo", lambda *_: [(0, 0, 0, "", (one, 0)) for one in self.answers])
        patch(network, "check_port", lambda *_: None)
        patch(network, "_own_addresses", lambda: {ip_address("203.0.113.1"), NAT.private})
        patch(network, "_arrives_at", lambda public: NAT.private if self.behind_nat else None)

    def steps(self):
        return plan.for_machine(self.files, self.files.site("mus.test", None), again=pytest.fail)

    def planned(self):
        return [step.words for step in self.steps() if step.do]

    def set_up(self):
        for step in self.steps():
            if step.words.startswith("write"):
                step.do()
        self.marker.touch()
        self.units = dict.fromkeys(UNITS, system.Unit(enabled=True, active=True, started=int(time()) + 1))


@pytest.fixture
def machine(tmp_path, monkeypatch):
    return Machine(tmp_path, monkeypatch.setattr)


def test_the_first_run_starts_every_unit_and_the_second_has_nothing_to_do(machine):
    assert [words.split()[1] for words in machine.planned() if words.startswith("start")] == [
        f"{unit}," for unit in UNITS
    ]
    machine.set_up()
    assert machine.planned() == []


def test_an_upgrade_restarts_the_game_but_not_the_calls(machine):
    machine.set_up()
    machine.source = program.Source("file:///clone", "new")
    assert machine.planned() == ["install Mus in /opt/mus, from file:///clone", "restart mus.service"]


def test_a_file_newer_than_its_process_restarts_that_alone(machine):
    machine.set_up()
    os.utime(machine.files.path("Caddyfile"), (time() + 60,) * 2)
    assert machine.planned() == ["restart mus-caddy.service"]


def test_a_proxy_that_the_operator_replaced_stays_off_wherever_the_name_points(machine):
    machine.set_up()
    machine.units["mus-caddy.service"], machine.answers = OFF, ["198.51.100.9"]
    assert machine.planned() == []


def test_another_sites_caddy_stops_it_even_while_that_is_not_running(machine):
    machine.units["caddy.service"] = system.Unit(enabled=True, active=False, started=0)
    with pytest.raises(CommandError, match=r"caddy\.service would take port 80"):
        machine.steps()


@pytest.mark.parametrize(
    ("answers", "cause"),
    [
        (["198.51.100.9"], "198.51.100.9, which is not this machine"),
        (["203.0.113.1", "2001:db8::9"], "delete its AAAA record"),
        (["10.0.0.5"], "a private address"),
        (["127.0.1.1"], "out of /etc/hosts"),
    ],
)
def test_a_name_that_does_not_lead_here_stops_it_with_the_cause(machine, answers, cause):
    machine.answers = answers
    with pytest.raises(CommandError, match=cause):
        machine.steps()


def test_a_nat_is_found_and_is_remembered_once_caddy_holds_the_port(machine):
    machine.answers, machine.behind_nat = [str(NAT.public)], True
    machine.set_up()
    assert "external-ip=192.0.2.1/10.0.0.5" in machine.files.path("turnserver.conf").read_text()
    machine.behind_nat = False
    assert machine.planned() == []


@pytest.mark.parametrize(("protocol", "kind"), [("TCP", socket.SOCK_STREAM), ("UDP", socket.SOCK_DGRAM)])
def test_a_taken_port_is_named_with_its_holder(protocol, kind):
    with socket.socket(type=kind) as holder:
        holder.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        holder.bind(("127.0.0.1", 0))
        if protocol == "TCP":
            holder.listen()
        port = holder.getsockname()[1]
        with pytest.raises(CommandError, match=rf"{protocol} port {port} is taken by .*{os.getpid()}"):
            network.check_port(protocol, port, "")
