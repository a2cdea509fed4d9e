"""A play session, and the requests and replies that a host exchanges with it. HTTP and stdio are adapters over it."""
