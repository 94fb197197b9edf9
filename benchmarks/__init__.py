"""The product beside its peers, on the same books and situations. Run with `make bench`."""
