from generator.catalogue import EDITIONS
from generator.java_values import encoding, time

for edition in EDITIONS:
    time.generate(edition)
    encoding.generate(edition)
