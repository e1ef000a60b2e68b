"""A full Saturday: 30 leagues, 130 live games, 30 zones and 10,000 sockets."""
