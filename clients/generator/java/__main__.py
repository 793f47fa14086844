from generator.catalogue import EDITIONS
from generator.java import callbacks, containers, exceptions, handles, records, services
from generator.java.source import write_template

for edition in EDITIONS:
    for part in callbacks, containers, exceptions, handles, records, services:
        part.generate(edition)
    write_template(edition, "$api", "RtiFactory")
    write_template(edition, "$api", "RtiFactoryFactory")
    write_template(edition, "$wshla", "Factory")
    write_template(edition, "$wshla", "Arguments")
