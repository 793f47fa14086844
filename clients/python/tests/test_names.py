"""Folders of modules, classes by their last names, and misspelt federations."""

import shutil

import pytest

import wshla
from wshla.exceptions import FederationExecutionDoesNotExist, NameNotFound


def test_a_folder_gives_its_modules_and_a_class_goes_by_its_last_name(server, modules, tmp_path):
    for module in modules:
        shutil.copy(module, tmp_path)
    (tmp_path / "old.fed").write_text(
        "(FED (objects (class ObjectRoot (class Car (class Old)) (class Bus (class Old)))))"
    )
    with wshla.join("road", server.url, modules=[tmp_path]) as federate:
        federate.register("Truck", "big")
        rti = federate.rti
        assert rti.get_known_object_class_handle(rti.get_object_instance_handle("big")) == rti.get_object_class_handle(
            "Truck"
        )
        with pytest.raises(NameNotFound, match=r'give one of "Car\.Old", "Bus\.Old"'):
            federate.register("Old")
        with pytest.raises(FederationExecutionDoesNotExist, match='did you mean "road"'):
            wshla.join("raod", server.url)
