"""Writes the encoders and logical time types of both Java editions."""
