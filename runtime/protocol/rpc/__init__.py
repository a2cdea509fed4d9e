"""JSON-RPC 2.0 over a pair of byte streams, for hosts in other languages."""
