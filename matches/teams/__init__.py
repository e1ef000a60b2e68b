"""Team pages and calendars. docs/teams.md says what they show and what they cost."""
