"""Writes each language's declarations and glue from the service catalogue. `clients/generate` runs these modules."""
