"""Files that people attach to messages. `service` is the way in."""
