"""From an evaluated situation to proofs and nearest misses: why and why-not provenance."""
