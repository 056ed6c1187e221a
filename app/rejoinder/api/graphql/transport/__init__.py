"""From a request or a socket to an executed operation, within the limits on its size."""
