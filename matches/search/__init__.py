"""Finding a team or a league by name, among those that the site has cached."""
