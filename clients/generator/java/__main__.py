from generator.catalogue import EDITIONS
from generator.java import exceptions

for edition in EDITIONS:
    exceptions.generate(edition)
