from .errors import Failure, NotFound, Outage, Unavailable


class Gate:
    def __init__(self, name, budget="", *, in_flight=8, deadline=4.0): ...
