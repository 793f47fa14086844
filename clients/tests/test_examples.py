import math
import os
import struct
import subprocess
import sys
from itertools import pairwise
from pathlib import Path

import pytest

import wshla

ROOT = Path(__file__).parents[2]


def built(path):
    library = ROOT / "target/libraries" / path
    return library if library.exists() else pytest.skip("run clients/build-libraries")


def compile_cpp(folder, monkeypatch):
    libraries = built("cpp/lib")
    monkeypatch.setenv("PKG_CONFIG_PATH", str(libraries / "pkgconfig"))
    monkeypatch.setenv("LD_LIBRARY_PATH", str(libraries))
    command = "c++ -Wall -Wextra -Werror follow.cpp $(pkg-config --cflags --libs rti1516e) -o follow"
    subprocess.run(command, shell=True, cwd=folder / "platoon", check=True)


@pytest.mark.parametrize("names", ["python typescript soap curl", "python typescript cpp java soap curl"])
def test_each_car_of_the_platoon_is_one_step_and_ten_metres_behind_the_next(
    names, folder, start, url, check_types, monkeypatch
):
    names = ["rust", *names.split()]
    cars = str(len(names))
    commands = {
        "python": lambda ahead: [sys.executable, "platoon/follow.py", ahead, cars],
        "typescript": lambda ahead: ["tsx", "platoon/follow.mts", ahead, cars],
        "cpp": lambda ahead: ["platoon/follow", ahead],
        "java": lambda ahead: ["java", "-cp", built("java/wshla.jar"), "platoon/Follow.java", ahead],
        "soap": lambda ahead: [sys.executable, "platoon/follow_soap.py", ahead],
        "curl": lambda ahead: ["platoon/follow.sh", ahead],
    }
    if "cpp" in names:
        compile_cpp(folder, monkeypatch)
    else:
        check_types("platoon/follow.mts")
    processes = [start(ROOT / "target/debug/examples/lead", cars)]
    assert processes[0].stdout.readline() == f"waiting for {cars} cars\n"
    processes += [start(*commands[name](ahead)) for ahead, name in pairwise(names)]
    for place, (name, process) in enumerate(zip(names, processes, strict=True)):
        assert f"{name} is at {270 - 40 * place} m\n" in process.communicate()[0]
        assert process.returncode == 0


def test_the_orbiter_publishes_a_physical_entity_in_the_space_foms_encoding(start, url):
    modules = Path(os.environ.get("WSHLA_TEST_DATA", "absent"), "foms/spacefom")
    if not modules.is_dir():
        pytest.skip("WSHLA_TEST_DATA has no foms/spacefom")
    settings = {"modules": sorted(modules.glob("*.xml")), "time_implementation": "HLAinteger64Time"}
    with wshla.join("SpaceFederation", url, **settings) as watcher:
        watcher.subscribe_objects("PhysicalEntity")
        orbiter = start(sys.executable, "spacefom/orbiter.py", modules, "5")
        states = {}
        for event in watcher.events():
            if isinstance(event, wshla.Removed):
                break
            if isinstance(event, wshla.Updated) and "state" in event.raw:
                states[event.time] = struct.unpack("<14d", event.raw["state"])
    assert (event.object["name"], event.object["parent_reference_frame"]) == ("Orbiter", "MoonCentricInertial")
    assert list(states) == [second * 1_000_000 for second in range(1, 6)]
    for time, state in states.items():
        assert math.hypot(*state[0:3]) == pytest.approx(1_837_400)
        assert math.hypot(*state[3:6]) == pytest.approx(1633.5, abs=0.1)
        assert state[13] == 997_444_800 + time / 1e6
    assert orbiter.communicate()[0] == "after 5 s the orbiter is at (1837.4, 8.2) km\n"
