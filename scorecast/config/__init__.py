"""What the settings file needs to turn environment variables into settings."""
