"""The editor definitions, the JSON Schemas and the API reference, all written from the declarations."""
