"""AG-UI and CopilotKit, as a translation onto the accept path and out of the event model."""
