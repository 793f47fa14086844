"""Writes the standard's Java APIs, and the classes that implement them, under `clients/java/src/generated`."""
