"""The protocol's messages. scripts/python --generate writes the other files here from proto/."""
