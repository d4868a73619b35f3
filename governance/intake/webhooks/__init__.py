"""Takes signed events from GitHub and Slack."""
